"""A backup is a plain SQLite file, with a checksum in its header's `user_version`.

SQLite's own check sees broken pages, but not a changed byte inside a name or a hash.
"""

import shutil
import sqlite3
import tempfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import select

from kermesse.errors import OperatorError
from kermesse.storage.database import QueryFailed, StorageDown
from kermesse.storage.folder import DataFolder, draft_of, os_errors, publish
from kermesse.storage.migrate import known_revision
from kermesse.storage.queries.rooms import MAIN_ID
from kermesse.storage.query import Query
from kermesse.storage.schema import seasons
from kermesse.storage.sqlite import Sqlite
from kermesse.system.clock import file_stamp

_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100
_FORMAT_VERSIONS = slice(18, 20)
_WAL_MODE = b"\2\2"
_USER_VERSION = slice(60, 64)
_BIRTH = Query(
    select(seasons.c.started_at_ms).where(seasons.c.room_id == MAIN_ID, seasons.c.number == 1)
)


def write_backup(database: Sqlite, target: Path) -> None:
    with os_errors(f"cannot write {target}"):
        if target.exists():
            _require_own_backup(database, target)
        with draft_of(target) as draft, database.explaining():
            with closing(database.connect(writing=False)) as connection:
                connection.execute("VACUUM INTO ?", [str(draft)])
            _record_checksum(draft, _checksum(draft))
            publish(draft, target)


def unpack_backup(backup: Path, draft: Path) -> None:
    """Copy a backup to a draft database, unless it is damaged or from a newer version."""
    with os_errors(f"cannot restore {backup}"):
        shutil.copyfile(backup, draft)
        log = backup.with_name(f"{backup.name}-wal")
        if log.exists() and log.stat().st_size:
            raise OperatorError(f"{backup} is not whole: its last changes are still in {log}")
    try:
        if known_revision(Sqlite(draft)) is None:
            raise OperatorError(f"{backup} is not a Kermesse backup")
        with closing(sqlite3.connect(draft)) as connection:
            sound = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except (StorageDown, QueryFailed, sqlite3.Error, UnicodeError):
        sound = False
    # A copy of a stopped server's own file has no checksum, and is welcome too.
    if not sound or _recorded_checksum(draft) not in (0, _checksum(draft)):
        raise OperatorError(f"{backup} is damaged, or is not a Kermesse backup")


def replace_database(folder: DataFolder, draft: Path) -> Path | None:
    """Put the draft in the database's place. Give the folder that keeps the old one, if any."""
    kept = None
    with os_errors(f"cannot replace {folder.sqlite_file}"):
        if files := sorted(folder.private.glob(f"{folder.sqlite_file.name}*")):
            kept = Path(tempfile.mkdtemp(prefix=f"replaced-{file_stamp()}-", dir=folder.private))
            for file in files:
                file.rename(kept / file.name)
        publish(draft, folder.sqlite_file)
    return kept


def _require_own_backup(database: Sqlite, file: Path) -> None:
    if not _recorded_checksum(file):
        raise OperatorError(f"{file} exists and is not a backup, so it is left alone")
    birth = _birth_of(file)
    if birth is None or birth != _birth_of(database.path):
        raise OperatorError(
            f"{file} is not a backup of {database.path}, so it is left alone: "
            "name another file, or see KERMESSE_DATA_DIR"
        )


def _birth_of(file: Path) -> int | None:
    """Give the millisecond at which a database's first season began, which its backups share."""
    with (
        suppress(StorageDown, QueryFailed),
        closing(Sqlite(file)) as database,
        database.read() as tx,
    ):
        return int(tx.value(_BIRTH))
    return None


def _checksum(path: Path) -> int:
    """Give the CRC of all but the header: never 0, and below 2**31 as `user_version` is signed."""
    crc = 0
    with path.open("rb") as file:
        file.seek(_HEADER_BYTES)
        while block := file.read(2**20):
            crc = zlib.crc32(block, crc)
    return 1 + crc % (2**31 - 1)


def _recorded_checksum(path: Path) -> int:
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
    # A backup that was put in place by hand and served has changed, and is now in WAL mode.
    is_backup = header.startswith(_MAGIC) and header[_FORMAT_VERSIONS] != _WAL_MODE
    return int.from_bytes(header[_USER_VERSION]) if is_backup else 0


def _record_checksum(path: Path, checksum: int) -> None:
    with path.open("r+b") as file:
        file.seek(_USER_VERSION.start)
        file.write(checksum.to_bytes(4))
