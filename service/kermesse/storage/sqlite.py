"""The embedded database: one file, one writer at a time, every commit synced to disk.

Before 3.51.3, SQLite can lose commits if one connection starts the write-ahead log afresh while
another begins a checkpoint (https://sqlite.org/wal.html#walresetbug). Its automatic checkpoints
leave writers free to do so, as do its TRUNCATE ones when they cannot get the lock. So ours are
passive, and run under the write lock. The last connection's, as it closes, locks the whole file.
"""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, text
from sqlalchemy.dialects import sqlite

from kermesse.errors import OperatorError
from kermesse.storage.database import (
    LOCK_TIMEOUT_SECONDS,
    Database,
    FileGone,
    QueryFailed,
    StorageDown,
    Transaction,
)
from kermesse.storage.query import Query

# SQLite's own wait backs off to 100 ms, and so would starve beside a busy server.
LOCK_POLL_SECONDS = 0.001
MAX_LOG_BYTES = 16 * 1024 * 1024

_SETTINGS = "PRAGMA cache_size = -8192; PRAGMA temp_store = MEMORY;"
_WRITERS_SETTINGS = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = {MAX_LOG_BYTES};
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA busy_timeout = 0;
"""
_CHECKPOINT = Query(text("PRAGMA wal_checkpoint(PASSIVE)"))

_OUTAGES = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOLFS,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class Locked(StorageDown):
    """Another connection holds the write lock."""


class Sqlite(Database):
    dialect = sqlite.dialect(paramstyle="named")
    driver_error = sqlite3.Error

    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < (3, 35):
            raise OperatorError(f"SQLite 3.35 or later is needed, not {sqlite3.sqlite_version}")
        super().__init__()
        self.path = path
        self._log_file = Path(f"{path.resolve()}-wal")
        self._watcher: sqlite3.Connection | None = None
        self._file = self._file_now()

    def begin(self, *, writing: bool, by_keys: bool = True) -> Transaction:
        self.require_lasting()
        if writing and self.log_bytes() > MAX_LOG_BYTES:
            # The log starts afresh only with a transaction that began after the checkpoint.
            self.checkpoint()
        return self._begin_when_free(writing, LOCK_TIMEOUT_SECONDS)

    def checkpoint(self, patience_seconds: float = LOCK_TIMEOUT_SECONDS) -> bool:
        """Copy the log into the database's file, and tell whether older reads let all of it go."""
        # The transaction only keeps other writers out, since a checkpoint cannot run in one.
        with self._begin_when_free(True, patience_seconds), self._take(writing=True) as beside:
            ((is_busy, pages, copied),) = beside.rows(_CHECKPOINT)
        return not is_busy and copied == pages

    def log_bytes(self) -> int:
        """Give the size of the log's file, which is cut back to MAX_LOG_BYTES when it restarts."""
        try:
            return self._log_file.stat().st_size
        except OSError:
            return 0

    def change_marker(self) -> object:
        self.require_lasting()
        with self.explaining():
            self._watcher = self._watcher or self.connect(writing=False)
            return self._watcher.execute("PRAGMA data_version").fetchall()

    def require_suitable(self, connection: Connection) -> None:
        """Accept any file that opens."""

    def require_lasting(self) -> None:
        # An open file can be written for ever after it has been deleted.
        found = self._file_now()
        self._file = self._file or found
        if found != self._file:
            raise FileGone(
                f"{self.path} was deleted, moved or replaced while in use: "
                "put it back, or restart Kermesse"
            )

    def note_new_players(self, tx: Transaction) -> None:
        """Do nothing: SQLite's plans do not depend on the data."""

    def lock_schema(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {LOCK_TIMEOUT_SECONDS * 1000}")
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def connect(self, *, writing: bool, patient: bool = False) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            connection.executescript(_SETTINGS + (_WRITERS_SETTINGS if writing else ""))
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def explain(self, error: sqlite3.Error) -> Exception:
        cause = f"{self.path}: {error}"
        # The low byte is the kind of error, and the rest its detail.
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            return Locked(cause)
        return StorageDown(cause) if code in _OUTAGES else QueryFailed(cause)

    def is_open_elsewhere(self) -> bool:
        """Close, and try for an exclusive lock, which even an idle connection stands against."""
        self.close()
        if not self.path.exists():
            return False
        try:
            with closing(sqlite3.connect(self.path, timeout=0)) as connection:
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            return isinstance(self.explain(error), Locked)
        return False

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
            self._watcher = None
        self._file = None
        super().close()

    def _begin_when_free(self, writing: bool, patience_seconds: float) -> Transaction:
        deadline = time.monotonic() + patience_seconds
        while True:
            tx = self._take(writing=writing)
            try:
                tx.sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            except StorageDown as error:
                tx.close()
                if not isinstance(error, Locked) or time.monotonic() > deadline:
                    raise
                time.sleep(LOCK_POLL_SECONDS)
            else:
                return tx

    def _file_now(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_dev, status.st_ino
