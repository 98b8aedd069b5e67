"""The feed. A room's events are committed in the order of their ids, so an id is a safe cursor."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ClauseElement, Dialect, bindparam, delete, func, null, or_, select, update

from kermesse.storage.bulk import among_rows, insert_into, packed, unpacked
from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, matching
from kermesse.storage.schema import events, players, purged_events, rooms
from kermesse.storage.steps import ROWS_PER_STEP

# Advisory locks are named by numbers. These spell "KERF", then a room's id.
_FEED_LOCKS = 0x4B455246_00000000


BLANK = ""
"""The kind of an event that only keeps its place, for the cursors that have reached it."""


class NewEvent(NamedTuple):
    room_id: int
    player_id: int | None
    at_ms: int
    kind: str
    facts: str


class Event(NamedTuple):
    id: int
    at_ms: int
    kind: str
    facts: str
    player_name: str | None
    external_id: str | None


def _adding(dialect: Dialect) -> ClauseElement:
    """On PostgreSQL, lock the rooms' feeds before an id is drawn, with no round trip between."""
    new = select(unpacked(dialect, *events.c[*NewEvent._fields]))
    if dialect.name != "sqlite":
        room_id = unpacked(dialect, events.c.room_id).c.room_id
        # Always in the same order, so that no two transactions wait for each other.
        in_order = select(room_id).distinct().order_by(room_id).subquery()
        lock = func.pg_advisory_xact_lock(_FEED_LOCKS + in_order.c.room_id)
        new = new.where(select(func.count(lock)).scalar_subquery() > 0)
    return insert_into(dialect, events).from_select(NewEvent._fields, new)


def _last_ids(dialect: Dialect) -> ClauseElement:
    room_id = unpacked(dialect, events.c.room_id).c.room_id
    last = select(func.max(events.c.id)).where(events.c.room_id == room_id)
    return select(room_id, func.coalesce(last.scalar_subquery(), 0))


def _noting_the_purge(dialect: Dialect) -> ClauseElement:
    gone = unpacked(dialect, *purged_events.c)
    of_rooms = select(gone).where(gone.c.room_id == rooms.c.id).order_by(gone.c.room_id)
    insert = insert_into(dialect, purged_events).from_select(list(purged_events.c), of_rooms)
    return insert.on_conflict_do_update(
        index_elements=purged_events.primary_key,
        set_={"last_id": insert.excluded.last_id},
        where=insert.excluded.last_id > purged_events.c.last_id,
    )


_ADD = Query(_adding)
_AFTER = Query(
    select(*events.c["id", "at_ms", "kind", "facts"], players.c.name, players.c.external_id)
    .outerjoin_from(events, players)
    .where(*matching(events, "room_id"), events.c.id > bindparam("after"))
    .where(or_(events.c.player_id.is_(None), players.c.room_id.is_not(None)))
    .order_by(events.c.id)
    .limit(bindparam("limit"))
)
_LAST_IDS = Query(_last_ids)
_LAST_PURGED = Query(select(purged_events.c.last_id).where(*matching(purged_events, "room_id")))
_OLD = Query(
    select(*events.c["id", "room_id"])
    .where(events.c.at_ms <= bindparam("until_ms"))
    .order_by(events.c.at_ms)
    .limit(bindparam("limit"))
)
_newest_own = select(func.max(events.c.id)).where(events.c.player_id == bindparam("player"))
_BLANK_NEWEST = Query(
    update(events)
    .where(events.c.id == _newest_own.correlate(None).scalar_subquery())
    .values(player_id=null(), kind=BLANK, facts="{}")
)
_DELETE = Query(lambda dialect: delete(events).where(among_rows(dialect, events.c.id)))
_NOTE_THE_PURGE = Query(_noting_the_purge)


def add(tx: Transaction, new_events: Sequence[NewEvent]) -> None:
    """Add events. Do it last: on PostgreSQL, their rooms' next events wait for this commit."""
    tx.run(_ADD, rows=packed(new_events))


def after(tx: Transaction, room_id: int, event_id: int, limit: int) -> list[Event]:
    """Read the next events of a room, oldest first, but for those of deleted players."""
    return list(map(Event._make, tx.rows(_AFTER, room_id=room_id, after=event_id, limit=limit)))


def last_ids(tx: Transaction, room_ids: Collection[int]) -> dict[int, int]:
    """Give the id of each room's newest event, or 0."""
    return dict(tx.rows(_LAST_IDS, rows=packed([[room_id] for room_id in room_ids])))


def outlive(tx: Transaction, player_id: int) -> None:
    """Blank a player's newest event, so that the feed's end does not go back when they go."""
    tx.run(_BLANK_NEWEST, player=player_id)


def last_purged_id(tx: Transaction, room_id: int) -> int:
    return int(tx.value(_LAST_PURGED, room_id=room_id) or 0)


def purge_some(tx: Transaction, until_ms: int) -> bool:
    """Delete some events up to this time, and note each room's last. True if more may be left."""
    old = sorted(tx.rows(_OLD, until_ms=until_ms, limit=ROWS_PER_STEP))
    if old:
        tx.run(_DELETE, rows=packed([[event_id] for event_id, _ in old]))
        last_of_room = {room_id: event_id for event_id, room_id in old}
        tx.run(_NOTE_THE_PURGE, rows=packed(list(last_of_room.items())))
    return len(old) == ROWS_PER_STEP
