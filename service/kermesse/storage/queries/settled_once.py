"""What a room has settled for good. Only a digest is kept, since a `once` may name a player."""

from sqlalchemy import ClauseElement, Dialect

from kermesse.storage.bulk import insert_into
from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, given
from kermesse.storage.schema import settled_once


def _adding(dialect: Dialect) -> ClauseElement:
    insert = insert_into(dialect, settled_once).values(given("room_id", "digest"))
    return insert.on_conflict_do_nothing()


_ADD = Query(_adding)


def add(tx: Transaction, room_id: int, digest: str) -> bool:
    """Note a settlement, and tell whether it is new."""
    return bool(tx.run(_ADD, room_id=room_id, digest=digest))
