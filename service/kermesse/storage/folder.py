"""The data folder: score.txt, and everything else under .kermesse/."""

import os
import secrets
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from kermesse.errors import OperatorError
from kermesse.settings import Settings
from kermesse.storage.database import Database
from kermesse.storage.ownership import hand_over_file, hand_over_tree
from kermesse.storage.sqlite import Sqlite

_PRIVATE = ".kermesse"


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.score_file = path / "score.txt"
        self.private = path / _PRIVATE
        self.sqlite_file = self.private / "kermesse.db"
        self._lock = FileLock(self.private / "lock")

    @property
    def lock(self) -> AbstractContextManager[None]:
        """Held to set the folder up and to write score.txt. A thread may take it twice."""
        return self._locked()

    def create(self) -> None:
        with os_errors(f"cannot write in the data folder {self.path}"):
            self.private.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.private).close()
            hand_over_tree(self.private)

    def identity(self) -> str:
        """Replicas with folders of their own share a database, which must tell them apart."""
        file = self.private / "id"
        with self.lock:
            if not file.exists():
                write_atomically(file, [secrets.token_hex(8).encode()])
            return file.read_text("ascii", "replace")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Whatever is made under .kermesse/ is made under the lock, a new database included."""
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
    """An empty file, for its owner's eyes only, that can be renamed over the target."""
    descriptor, name = tempfile.mkstemp(prefix=f".{target.name}.draft-", dir=target.parent)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def publish(draft: Path, target: Path) -> None:
    """After a crash the target is whole: either the old one or the new."""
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
            hand_over_file(file.fileno(), like=[target, target.parent / _PRIVATE, target.parent])
        publish(draft, target)
