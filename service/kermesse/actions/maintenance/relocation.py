"""Whole databases on the move: into a backup, back from one, or on to PostgreSQL."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kermesse.actions.context import InRoom
from kermesse.actions.maintenance.audit import audit
from kermesse.actions.maintenance.renewal import renew_secrets
from kermesse.actions.maintenance.upkeep import finish_seasons
from kermesse.errors import BackupUnavailable, OperatorError
from kermesse.storage.backups import replace_database, unpack_backup, write_backup
from kermesse.storage.copies import migrate_with_a_copy
from kermesse.storage.database import Database
from kermesse.storage.folder import DataFolder, draft_of
from kermesse.storage.migrate import migrate
from kermesse.storage.score_file import ScoreMirror
from kermesse.storage.sqlite import Sqlite
from kermesse.storage.transfer import copy_all


def back_up(here: InRoom, file: Path) -> None:
    """Copy the whole database to a file, for a host to download."""
    database = here.tx.database
    if not isinstance(database, Sqlite):
        raise BackupUnavailable
    write_backup(database, file)


def restore(folder: DataFolder, backup: Path) -> Path | None:
    """Replace the database with a backup, and give where the replaced one is kept.

    All is checked and renewed on a draft first.
    """
    folder.create()
    with _stopped(folder) as database, draft_of(folder.sqlite_file) as draft:
        unpack_backup(backup, draft)
        with closing(Sqlite(draft)) as restored:
            migrate(restored)
            finish_seasons(restored)
            renew_secrets(restored)
        kept = replace_database(folder, draft)
        ScoreMirror(folder, database).save(even_if_unchanged=True)
    return kept


def copy_to_postgres(folder: DataFolder, target: Database) -> dict[str, int]:
    """Copy the SQLite database, which stays, and give the number of rows of each table."""
    if not folder.sqlite_file.exists():
        raise OperatorError(f"there is no SQLite database at {folder.sqlite_file}")
    with _stopped(folder) as source:
        migrate_with_a_copy(folder, source)
        migrate(target)
        with source.read() as original, target.write() as tx:
            copied = copy_all(source, tx)
            if audit(tx) != audit(original):
                raise OperatorError("the copy's audit differs from the original's: nothing copied")
    return copied


@contextmanager
def _stopped(folder: DataFolder) -> Iterator[Sqlite]:
    """Open a database that nobody serves, and keep a server from starting meanwhile."""
    with folder.lock, closing(Sqlite(folder.sqlite_file)) as database:
        if database.is_open_elsewhere():
            raise OperatorError(f"{database.path} is in use: stop the server first")
        yield database
