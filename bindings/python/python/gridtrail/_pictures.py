"""Pictures, in a notebook or in a file."""

import os
import shutil
from abc import ABC, abstractmethod
from pathlib import Path
from tempfile import TemporaryDirectory

from . import _native
from ._types import FilePath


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
                _write_whole(file, self._scene().png())
            case ".svg":
                _write_whole(file, self._scene().svg(file.stem))
            case _:
                raise ValueError(f"a picture's name ends in .png or .svg, unlike {file.name!r}")


def _write_whole(file: Path, content: bytes) -> None:
    """Writes beside the file and renames, so that a full disk or Ctrl-C leaves the old one."""
    file = file.resolve()
    if file.exists() and not (file.is_file() and os.access(file, os.W_OK)):
        # A pipe or a device cannot be replaced, and a folder or a read-only file must refuse.
        file.write_bytes(content)
        return
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.write_bytes(content)
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
