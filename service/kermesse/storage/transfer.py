"""Copy a whole SQLite database into an empty PostgreSQL one, in one transaction."""

from sqlalchemy import column, func, select, table

from kermesse.errors import OperatorError
from kermesse.storage import schema
from kermesse.storage.database import Transaction
from kermesse.storage.migrate import sqlalchemy_connection
from kermesse.storage.queries import rooms
from kermesse.storage.query import Query, insertion
from kermesse.storage.schema import metadata
from kermesse.storage.sqlite import Sqlite

_ROWS_PER_BATCH = 5000
_LAST_NUMBERS = select(table("sqlite_sequence", column("name"), column("seq")))


def copy_all(source: Sqlite, target: Transaction) -> dict[str, int]:
    """Copy every table, both being at today's schema, and give the number of rows of each."""
    _require_empty(target)
    copied = dict.fromkeys(metadata.tables, 0)
    with sqlalchemy_connection(source, writing=False) as connection:
        connection.exec_driver_sql("BEGIN")
        for each in metadata.sorted_tables:
            add = insertion(each)
            for rows in connection.execute(select(each)).mappings().partitions(_ROWS_PER_BATCH):
                target.run_many(add, list(map(dict, rows)))
                copied[each.name] += len(rows)
        # Numbering goes on where it stopped, so that no deleted player's id comes back.
        for name, last_number in connection.execute(_LAST_NUMBERS):
            key = metadata.tables[name].primary_key.columns[0].name
            sequence = func.pg_get_serial_sequence(name, key)
            target.run(Query(select(func.setval(sequence, max(1, last_number)))))
    return copied


def _require_empty(tx: Transaction) -> None:
    rooms.lock(tx, rooms.MAIN)
    if tx.value(Query(select(schema.players.c.id).limit(1))) or rooms.count(tx) > 1:
        raise OperatorError("the PostgreSQL database has players or rooms: use an empty one")
    # A server that was merely started on it has left these, which would clash with the copy's.
    for left in (schema.exports, schema.events, schema.rooms):
        tx.run(Query(left.delete()))
