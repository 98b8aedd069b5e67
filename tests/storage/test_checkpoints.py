"""Older SQLite can lose commits if a write meets a checkpoint, so the two must never meet."""

import sqlite3
from contextlib import closing

import pytest

from kermesse.storage.sqlite import MAX_LOG_BYTES, Sqlite

MIB = 1024 * 1024


def can_write(file):
    with closing(sqlite3.connect(file, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
        return True


class Watched(Sqlite):
    """Notes, as each checkpoint starts, whether another connection could write."""

    def __init__(self, path):
        super().__init__(path)
        self.checkpoints = []

    def connect(self, **options):
        connection = super().connect(**options)
        connection.set_trace_callback(self._note)
        return connection

    def _note(self, statement):
        if "wal_checkpoint" in statement:
            self.checkpoints.append(can_write(self.path))


@pytest.mark.parametrize("name", ["real.db", "link.db"])
def test_the_log_is_copied_only_while_nobody_can_write_and_stays_small(tmp_path, name):
    file, log = tmp_path / "real.db", tmp_path / "real.db-wal"
    (tmp_path / "link.db").symlink_to(file)
    with closing(Watched(tmp_path / name)) as database:
        with database.write() as tx:
            tx.sql("CREATE TABLE blobs (data)")

        for _ in range(9):
            size, checkpoints = file.stat().st_size, len(database.checkpoints)
            with database.write() as tx:
                tx.sql(f"INSERT INTO blobs VALUES (zeroblob({4 * MIB}))")
            assert (file.stat().st_size > size) == (len(database.checkpoints) > checkpoints)
            assert log.stat().st_size < MAX_LOG_BYTES + 5 * MIB

        assert database.checkpoints == [False, False]


def test_a_long_read_puts_off_the_checkpoint_but_no_write(tmp_path):
    log = tmp_path / "kermesse.db-wal"
    with closing(Sqlite(tmp_path / "kermesse.db")) as database:

        def write(statement):
            with database.write() as tx:
                tx.sql(statement)

        write("CREATE TABLE blobs (data)")
        with database.read() as reader:
            reader.sql("SELECT * FROM blobs")
            write(f"INSERT INTO blobs VALUES (zeroblob({MAX_LOG_BYTES}))")
            write("INSERT INTO blobs VALUES (1)")
            assert log.stat().st_size > MAX_LOG_BYTES

        write("INSERT INTO blobs VALUES (2)")
        assert log.stat().st_size == MAX_LOG_BYTES
