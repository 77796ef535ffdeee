"""Files that are written whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A path to write, which then takes the file's place. A failure leaves the old file."""
    file = file.resolve()
    if file.exists() and not (file.is_file() and os.access(file, os.W_OK)):
        # A pipe or a device cannot be replaced, and a folder or a read-only file must refuse.
        yield file
        return
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        yield draft
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
