"""Files that pass between the web process and workers, which need share no disk."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage


def store_file(content: IO[bytes], folder: str, suffix: str = "") -> str:
    """Store a seekable file under its content's hash, and return the name."""
    content.seek(0)
    digest = hashlib.sha256()
    while chunk := content.read(1 << 20):
        digest.update(chunk)
    name = f"{folder}/{digest.hexdigest()}{suffix}"
    if default_storage.exists(name):
        if default_storage.size(name) == content.tell():
            return name
        default_storage.delete(name)  # cut short by a crash or a full disk
    content.seek(0)
    return default_storage.save(name, File(content))


@contextmanager
def local_copy(name: str) -> Iterator[Path]:
    """A stored file on this machine's disk, for as long as the block runs."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / Path(name).name
        with default_storage.open(name) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
        yield path
