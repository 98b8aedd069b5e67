"""The folders in which backups wait while they are downloaded. Each is locked by its process."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from kermesse.storage.folder import DataFolder

_PREFIX = "download-"


@contextmanager
def download_folder(folder: DataFolder) -> Iterator[Path]:
    """Give a folder that lasts as long as the block, on the disk that holds the database."""
    with TemporaryDirectory(prefix=_PREFIX, dir=folder.private) as name, _lock_of(Path(name)):
        yield Path(name)


def sweep_downloads(folder: DataFolder) -> None:
    """Delete those that a killed process has left."""
    for download in folder.private.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            with _lock_of(download).acquire(blocking=False):
                pass
            shutil.rmtree(download)


def _lock_of(download: Path) -> FileLock:
    return FileLock(download / "lock", thread_local=False)
