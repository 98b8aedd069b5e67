"""The embedded database: one file, one writer at a time, every commit synced to disk."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.dialects import sqlite

from kermesse.errors import OperatorError
from kermesse.storage.database import (
    LOCK_TIMEOUT_SECONDS,
    Database,
    QueryFailed,
    StorageDown,
    Transaction,
)

# SQLite's own wait backs off to 100 ms, and so would starve beside a busy server.
LOCK_POLL_SECONDS = 0.001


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
        self._watcher: sqlite3.Connection | None = None

    def begin(self, *, writing: bool) -> Transaction:
        deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
        while not (tx := self.try_begin(writing=writing, deadline=deadline)):
            time.sleep(LOCK_POLL_SECONDS)
        return tx

    def try_begin(self, *, writing: bool, deadline: float) -> Transaction | None:
        """Never waits: gives None while the lock is taken, and fails once past the deadline."""
        tx = self._take(writing=writing)
        try:
            tx.sql("BEGIN IMMEDIATE" if writing else "BEGIN")
        except StorageDown as error:
            tx.close()
            if isinstance(error, Locked) and time.monotonic() < deadline:
                return None
            raise
        return tx

    def change_marker(self) -> object:
        with self.explaining():
            self._watcher = self._watcher or self.connect(writing=False)
            return self._watcher.execute("PRAGMA data_version").fetchall()

    def lock_names(self, tx: Transaction) -> None:
        """A writer is alone already."""

    def lock_schema(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {LOCK_TIMEOUT_SECONDS * 1000}")
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def connect(self, *, writing: bool) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
        )
        if not writing:
            return connection
        try:
            connection.executescript(
                """
                PRAGMA journal_mode = WAL;
                PRAGMA synchronous = FULL;
                PRAGMA fullfsync = ON;
                PRAGMA foreign_keys = ON;
                PRAGMA journal_size_limit = 16777216;
                PRAGMA busy_timeout = 0;
                """
            )
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def explain(self, error: sqlite3.Error) -> Exception:
        text = f"{self.path}: {error}"
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            return Locked(text)
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
            return StorageDown(text)
        return QueryFailed(text)

    def is_open_elsewhere(self) -> bool:
        """In WAL mode, even an idle connection stands in the way of an exclusive lock."""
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
        super().close()
