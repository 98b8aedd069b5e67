"""The data folder: score.txt, and everything else under .kermesse/."""

import os
import secrets
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, lock_descriptor, unlock_descriptor

from kermesse.errors import OperatorError
from kermesse.settings import PRIVATE_FOLDER, Settings
from kermesse.storage.database import Database
from kermesse.storage.ownership import hand_over_file, hand_over_tree
from kermesse.storage.sqlite import Sqlite


class ChoreLock:
    """A lock that one process at a time holds, and that the others do not wait for.

    Its file stays open: a FileLock would make its folder again, where one has been moved away.
    """

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    @contextmanager
    def attempt(self) -> Iterator[bool]:
        """Hold the lock if it is free, and tell whether it was."""
        is_held = lock_descriptor(self._descriptor, blocking=False)
        try:
            yield is_held
        finally:
            if is_held:
                unlock_descriptor(self._descriptor)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.score_file = path / "score.txt"
        self.private = path / PRIVATE_FOLDER
        self.sqlite_file = self.private / "kermesse.db"
        self._id_file = self.private / "id"
        self._lock = FileLock(self.private / "lock")

    @property
    def lock(self) -> AbstractContextManager[None]:
        """The lock held to set the folder up and to write score.txt. A thread may take it twice."""
        return self._locked()

    def create(self) -> None:
        with os_errors(f"cannot write in the data folder {self.path}"):
            self.private.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.private).close()
            hand_over_tree(self.private)

    def identity(self) -> str:
        """Give this folder's id, by which a database tells its replicas' folders apart."""
        with self.lock:
            if not self._id_file.exists():
                write_atomically(self._id_file, [secrets.token_hex(8).encode()])
            return self._id_file.read_text("ascii", "replace")

    def is_among(self, identities: set[str]) -> bool:
        with os_errors(f"cannot read {self._id_file}"):
            return self._id_file.exists() and self.identity() in identities

    @contextmanager
    def lock_for(self, chore: str) -> Iterator[ChoreLock]:
        file = self.private / f"{chore}.lock"
        with os_errors(f"cannot write {file}"), self.lock:
            descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            yield ChoreLock(descriptor)
        finally:
            os.close(descriptor)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Hold the lock, then give the folder's owner whatever root has made under it."""
        with self._lock:
            try:
                yield
            finally:
                hand_over_tree(self.private)


def database_for(settings: Settings) -> Database:
    if settings.database_url is None:
        return Sqlite(DataFolder(settings.data_dir).sqlite_file)
    try:
        from kermesse.storage.postgres import Postgres
    except ImportError:
        raise OperatorError(
            'KERMESSE_DATABASE_URL needs the PostgreSQL driver: pip install ".[postgres]"'
        ) from None
    return Postgres(settings.database_url)


@contextmanager
def os_errors(what_failed: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OperatorError(f"{what_failed}: {error.strerror or error}") from None


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Make an empty file, for its owner's eyes only, that can be renamed over the target."""
    descriptor, name = tempfile.mkstemp(prefix=f".{target.name}.draft-", dir=target.parent)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def publish(draft: Path, target: Path) -> None:
    """Rename a draft over its target. After a crash the target is whole, old or new."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    # Windows and some network file systems cannot sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_atomically(target: Path, chunks: Iterable[bytes]) -> None:
    with draft_of(target) as draft:
        with draft.open("wb") as file:
            file.writelines(chunks)
            hand_over_file(
                file.fileno(), like=[target, target.parent / PRIVATE_FOLDER, target.parent]
            )
        publish(draft, target)
