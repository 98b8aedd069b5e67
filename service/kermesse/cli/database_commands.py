"""The commands that work on the whole database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from kermesse.actions.maintenance import relocation, renewal, upkeep
from kermesse.actions.maintenance.audit import audit as audit_ledgers
from kermesse.errors import OperatorError
from kermesse.settings import Settings, load_settings
from kermesse.storage.backups import write_backup
from kermesse.storage.copies import DAYS_KEPT, migrate_with_a_copy
from kermesse.storage.database import Database
from kermesse.storage.folder import DataFolder, database_for
from kermesse.storage.host_key import HostKey
from kermesse.storage.migrate import known_revision
from kermesse.storage.sqlite import Sqlite
from kermesse.system.program import command_line

_FILE = click.argument("file", type=click.Path(path_type=Path))
_ONLY_SQLITE = "this command is for SQLite. For PostgreSQL, use pg_dump and pg_restore"


@click.command("audit")
def audit() -> None:
    """Check every balance against its ledger. Exit 1 on a mismatch."""
    settings = load_settings()
    with _existing_database(settings) as database:
        migrate_with_a_copy(DataFolder(settings.data_dir), database)
        upkeep.finish_seasons(database)
        with database.read() as tx:
            report = audit_ledgers(tx)
    for mismatch in report.mismatches:
        click.echo(mismatch)
    click.echo(
        f"Players: {report.players}. Ledger entries: {report.entries}. "
        f"Mismatches: {len(report.mismatches)}."
    )
    if report.mismatches:
        raise SystemExit(1)


@click.command("backup")
@_FILE
def backup(file: Path) -> None:
    """Copy the whole SQLite database to FILE, even while serving."""
    with _existing_database(load_settings()) as database:
        if not isinstance(database, Sqlite):
            raise OperatorError(_ONLY_SQLITE)
        write_backup(database, file)
    click.echo(f"Backed up to {file}")


@click.command("restore")
@_FILE
def restore(file: Path) -> None:
    """Replace the SQLite database with a backup. Stop the server first."""
    settings = load_settings()
    if settings.database_url:
        raise OperatorError(f"{_ONLY_SQLITE}, then {command_line('renew-secrets')}")
    kept = relocation.restore(DataFolder(settings.data_dir), file)
    click.echo(f"Restored from {file}. All tokens have ended, and games in play are closed.")
    click.echo(f"The rooms' keys have ended too. {_how_to_make_keys()}")
    _renew_host_key(settings)
    if kept:
        click.echo(f"The database that it replaces is kept for {DAYS_KEPT} days in {kept}")


@click.command("renew-secrets")
def renew_secrets() -> None:
    """After a restore: end tokens and keys, replace casino seeds, close games in play."""
    settings = load_settings()
    with _existing_database(settings) as database:
        migrate_with_a_copy(DataFolder(settings.data_dir), database)
        renewed = renewal.renew_secrets(database)
    click.echo(f"Rooms' keys ended: {renewed.keys_ended}. {_how_to_make_keys()}")
    _renew_host_key(settings)
    click.echo(f"All tokens have ended and all seeds are new. Games closed: {renewed.games_closed}")


@click.command("copy-to-postgres")
def copy_to_postgres() -> None:
    """Copy the data folder's SQLite database into KERMESSE_DATABASE_URL. Stop the server first."""
    settings = load_settings()
    if not settings.database_url:
        raise OperatorError("set KERMESSE_DATABASE_URL to the empty PostgreSQL database to fill")
    with closing(database_for(settings)) as target:
        target.patient = True
        copied = relocation.copy_to_postgres(DataFolder(settings.data_dir), target)
    click.echo("Rows copied: " + ", ".join(f"{table} {rows}" for table, rows in copied.items()))


def _how_to_make_keys() -> str:
    return f"Make new ones with: {command_line('room', 'key', 'ID')}"


def _renew_host_key(settings: Settings) -> None:
    if HostKey(settings).renew():
        click.echo(
            f"The server's key is new. For the host's page, run: {command_line('host-link')}"
        )
    elif settings.host_key:
        click.echo("The server's key is KERMESSE_HOST_KEY. To end it, change that setting.")
    else:
        click.echo(
            "This folder has no server's key yet. "
            f"Once the server has started here, see {command_line('host-link')}"
        )


@contextmanager
def _existing_database(settings: Settings) -> Iterator[Database]:
    """Open the database, and refuse a missing or empty one.

    In the wrong folder, a clean audit or a backup of nothing would be false comfort.
    """
    with closing(database_for(settings)) as database:
        database.patient = True
        if isinstance(database, Sqlite) and not database.path.exists():
            raise OperatorError(f"there is no database at {database.path}: see KERMESSE_DATA_DIR")
        if known_revision(database) is None:
            raise OperatorError("the database is empty: Kermesse has never run on it")
        yield database
