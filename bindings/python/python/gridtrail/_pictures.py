"""Pictures, in a notebook or in a file."""

from abc import ABC, abstractmethod
from pathlib import Path

from . import _native
from ._types import FilePath
from ._writing import replacing


class Drawn(ABC):
    """Something that draws itself."""

    __slots__ = ()

    @abstractmethod
    def _scene(self) -> _native.Scene: ...

    def _repr_png_(self) -> bytes:
        return self._scene().png()

    def save_picture(self, path: FilePath) -> None:
        """Writes a picture to a ``.png`` or an ``.svg`` file, whole or not at all."""
        file = Path(path)
        match file.suffix.lower():
            case ".png":
                content = self._scene().png()
            case ".svg":
                content = self._scene().svg(file.stem)
            case _:
                raise ValueError(f"a picture's name ends in .png or .svg, unlike {file.name!r}")
        with replacing(file) as draft:
            draft.write_bytes(content)
