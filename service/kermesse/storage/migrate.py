"""Bring a database to today's schema, or refuse one that comes from a later version."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from kermesse.errors import OperatorError
from kermesse.storage.database import Database
from kermesse.storage.schema import metadata

_SCRIPTS = Path(__file__).with_name("migrations")
_TABLES_OF_EVERY_VERSION = {"players", "ledger", "revealed_seeds"}


def migrate(database: Database, to: str = "head") -> str | None:
    """Upgrade the schema, and give the revision that it had."""
    if (revision := known_revision(database)) == newest_revision():
        return revision
    with sqlalchemy_connection(database, writing=True) as connection:
        database.lock_schema(connection)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
        command.upgrade(config, to)
        connection.commit()
    return revision


def newest_revision() -> str:
    return _revisions()[0]


@cache
def _revisions() -> list[str]:
    """Give those that this version knows, newest first. Alembic runs each script to find out."""
    return [script.revision for script in ScriptDirectory(_SCRIPTS).walk_revisions()]


def known_revision(database: Database) -> str | None:
    """Give the schema's revision, or None if empty. A database that is refused stays as it was."""
    with sqlalchemy_connection(database, writing=False) as connection:
        database.require_suitable(connection)
        # Tables first: another process may create them, with their revision, at any moment.
        tables = set(inspect(connection).get_table_names())
        revisions = MigrationContext.configure(connection).get_current_heads()
        if revisions and not tables >= _TABLES_OF_EVERY_VERSION:
            tables = set(inspect(connection).get_table_names())
    if not revisions:
        if clashes := tables.intersection(metadata.tables):
            raise OperatorError(f"the database has a table {min(clashes)!r} that is not Kermesse's")
        return None
    if len(revisions) > 1 or not tables >= _TABLES_OF_EVERY_VERSION:
        raise OperatorError(
            "the database has another application's alembic_version table: "
            "give Kermesse a database or a schema of its own"
        )
    (revision,) = revisions
    if revision not in _revisions():
        raise OperatorError(
            f"the database comes from a newer version of Kermesse (schema {revision!r}): "
            "upgrade Kermesse to open it"
        )
    return revision


@contextmanager
def sqlalchemy_connection(database: Database, *, writing: bool) -> Iterator[Connection]:
    engine = create_engine(
        f"{database.dialect.name}+{database.dialect.driver}://",
        creator=lambda: database.connect(writing=writing, patient=True),
        poolclass=NullPool,
    )
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        raise database.explain(error.orig) from None
