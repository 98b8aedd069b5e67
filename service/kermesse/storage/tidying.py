"""Keeps SQLite's files whole when idle, short under long reads, and free of erased names.

`secure_delete` wipes a deleted row, but not the copies that SQLite left in its pages' unused space
as it moved the row about. So after an erasure the tables that hold names are written afresh, and
then the write-ahead log is emptied. The header's `user_version` says how far that has come, for
every process and across a crash: it is the tally of erasures at the last rewriting, and negative
until the log has been emptied.
"""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from sqlalchemy import text

from kermesse.storage import schema
from kermesse.storage.database import LOCK_TIMEOUT_SECONDS, Database, Transaction
from kermesse.storage.query import Query
from kermesse.storage.sqlite import MAX_LOG_BYTES, Locked, Sqlite
from kermesse.threads.chores import repeating

_TABLES_WITH_NAMES = (schema.players, schema.scores, schema.host_replies)

# With its header, a log of one page is shorter than this.
_TWO_PAGES_BYTES = 2 * 4096
_POLL_SECONDS = 0.02
_IDLE_SECONDS = 0.5
_LONGEST_REST_SECONDS = 40

_TIDIERS_SETTINGS = """
    PRAGMA foreign_keys = OFF;
    PRAGMA journal_size_limit = 0;
    PRAGMA temp_store = FILE;
    ATTACH '' AS aside;
    PRAGMA aside.secure_delete = ON;
"""
_PROGRESS = Query(text("PRAGMA user_version"))
_DEFINITIONS = Query(
    text(
        "SELECT sql FROM sqlite_master WHERE tbl_name = :table AND sql NOT NULL ORDER BY type DESC"
    )
)
# No id is given twice, so the ids given less those left are the erasures, whoever made them. The
# players of a deleted room count all at once, when it has been swept away with its boards.
_TALLY = Query(
    text(
        """
        SELECT 1 + (SELECT sum(seq) FROM sqlite_sequence WHERE name IN ('rooms', 'players'))
            - (SELECT count(*) FROM rooms)
            - (SELECT coalesce(sum(size), 0) FROM board_sizes WHERE season = 0)
        """
    )
)


class _Tidier(Sqlite):
    """The database, through connections that may empty a table or the log. For one thread only."""

    _last_marker: object = None
    _rests_until = 0.0

    def connect(self, *, writing: bool, patient: bool = False) -> sqlite3.Connection:
        connection = super().connect(writing=writing)
        connection.executescript(_TIDIERS_SETTINGS)
        return connection

    def tidy(self) -> float:
        """Do what is due, and give the seconds to wait until the next call."""
        if (started := time.monotonic()) >= self._rests_until:
            self._rewrite_after_erasures()
            rest_seconds = min(100 * (time.monotonic() - started), _LONGEST_REST_SECONDS)
            self._rests_until = started + rest_seconds
        if _is_log_to_be_emptied(self):
            self._try_to_empty_the_log()
            return _POLL_SECONDS
        marker = self.change_marker()
        if marker == self._last_marker:
            with suppress(Locked):
                self.checkpoint(patience_seconds=0)
        self._last_marker = marker
        return _IDLE_SECONDS

    def _rewrite_after_erasures(self) -> None:
        with self.read() as tx:
            if not _has_new_erasures(tx):
                return
        with self.write() as tx:
            # Another process may have done it while this one waited for the lock.
            if _has_new_erasures(tx):
                for table in _TABLES_WITH_NAMES:
                    _rewrite(tx, table.name)
                _note(tx, -tx.value(_TALLY))

    def _try_to_empty_the_log(self) -> None:
        """Cut the log, which takes a whole checkpoint, then a write that finds no read in it."""
        if not self.checkpoint():
            return
        with self.write() as tx:
            _note(tx, progress := tx.value(_PROGRESS))
        if progress < 0 and self.log_bytes() < _TWO_PAGES_BYTES:
            with self.write() as tx:
                if tx.value(_PROGRESS) == progress:
                    _note(tx, -progress)


@contextmanager
def keeping_tidy(database: Database) -> Iterator[None]:
    """Tidy in the background while the block runs, and once more at its end."""
    if not isinstance(database, Sqlite):
        yield
        return
    with closing(_Tidier(database.path)) as tidier, repeating("The tidying", tidier.tidy, 1):
        yield
    tidy(database)


def tidy(database: Database) -> None:
    """Wipe what erasures have left, as far as others' reads allow. A server does the rest."""
    if isinstance(database, Sqlite):
        database.require_lasting()
        with closing(_Tidier(database.path)) as tidier:
            tidier.tidy()


def compact(database: Database) -> None:
    """Wipe the free pages too, in which an older release may have left deleted rows."""
    if isinstance(database, Sqlite):
        with database.explaining(), closing(database.connect(writing=True)) as connection:
            connection.execute(f"PRAGMA busy_timeout = {LOCK_TIMEOUT_SECONDS * 1000}")
            connection.executescript("PRAGMA temp_store = FILE; VACUUM")


def make_way(database: Database, most_seconds: float) -> None:
    """Wait after a long read, if the log needs a moment with none: they may overlap for ever."""
    if isinstance(database, Sqlite):
        deadline = time.monotonic() + most_seconds - _POLL_SECONDS
        while time.monotonic() < deadline and _is_log_to_be_emptied(database):
            time.sleep(_POLL_SECONDS)


def _is_log_to_be_emptied(database: Sqlite) -> bool:
    with database.read() as tx:
        return bool(tx.value(_PROGRESS) < 0) or database.log_bytes() > MAX_LOG_BYTES


def _has_new_erasures(tx: Transaction) -> bool:
    return tx.value(_TALLY) not in (1, abs(tx.value(_PROGRESS)))


def _rewrite(tx: Transaction, table: str) -> None:
    """Pass a table through its twin. Between twins, SQLite copies indexes without sorting them."""
    for (definition,) in tx.rows(_DEFINITIONS, table=table):
        tx.sql(re.sub("(TABLE|INDEX) ", r"\1 aside.", definition, count=1))
    tx.sql(f"INSERT INTO aside.{table} SELECT * FROM main.{table}")
    tx.sql(f"DELETE FROM main.{table}")
    tx.sql(f"INSERT INTO main.{table} SELECT * FROM aside.{table}")
    tx.sql(f"DROP TABLE aside.{table}")


def _note(tx: Transaction, progress: int) -> None:
    tx.sql(f"PRAGMA user_version = {progress}")
