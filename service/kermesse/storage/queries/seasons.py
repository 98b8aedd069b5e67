"""Seasons, and how a new one reaches a room's players.

One row says that it has begun. The players follow a step at a time, and the room serves nobody
until the last. Any process can take the next step, so a crash only delays it.
"""

from typing import NamedTuple

from sqlalchemy import BigInteger, Text, bindparam, insert, literal, null, select, update

from kermesse.storage.database import Transaction
from kermesse.storage.queries import board_sizes, games
from kermesse.storage.queries.board_sizes import CASINO, BoardId
from kermesse.storage.queries.rooms import CURRENT_SEASON, IS_LIVE, THE_ROOM
from kermesse.storage.query import Query, given, insertion, matching, newest_first
from kermesse.storage.schema import ledger, players, rooms, scores, seasons
from kermesse.storage.steps import PLAYERS_PER_STEP


class Season(NamedTuple):
    number: int
    started_at_ms: int
    ends_at_ms: int | None
    games_each: int | None


_ADD = insertion(seasons)
_PAGE = newest_first(
    select(*seasons.c[*Season._fields]).where(*matching(seasons, "room_id")), seasons.c.number
)
_SET_PROGRESS = Query(update(rooms).where(THE_ROOM).values(given("season", "resetting_after")))
_LOCK_ROOM = Query(select(rooms.c.id).where(THE_ROOM).with_for_update(key_share=True))
_PROGRESS = Query(
    select(rooms.c.resetting_after, *seasons.c["number", "started_at_ms", "reset_to_cents"])
    .join_from(rooms, seasons, CURRENT_SEASON)
    .where(THE_ROOM, IS_LIVE, rooms.c.resetting_after.is_not(None))
)

_not_reached = (players.c.room_id == bindparam("room"), players.c.id > bindparam("after"))
_in_step = (*_not_reached, players.c.id <= bindparam("last"))
_cents = bindparam("cents", type_=BigInteger)
_LOCK_PLAYERS = Query(
    select(players.c.id)
    .where(*_not_reached)
    .order_by(players.c.id)
    .limit(bindparam("limit"))
    .with_for_update()
)
_KEEP_STANDINGS = Query(
    insert(scores).from_select(
        ["player_id", "score", "room_id", "name_key", "season", "board"],
        select(
            *players.c["id", "balance_cents", "room_id", "name_key"],
            bindparam("ended", type_=BigInteger),
            literal(CASINO),
        ).where(*_in_step),
    )
)
_ADD_ENTRIES = Query(
    insert(ledger).from_select(
        ["player_id", "at_ms", "kind", "change_cents", "balance_cents", "reason"],
        select(
            players.c.id,
            bindparam("at", type_=BigInteger),
            literal("adjustment"),
            _cents - players.c.balance_cents,
            _cents,
            bindparam("why", type_=Text),
        ).where(*_in_step, players.c.balance_cents != _cents),
    )
)
_RESET = Query(
    update(players)
    .where(*_in_step)
    .values(balance_cents=_cents, season_stats="{}", refilled_at_ms=null())
)


def page(tx: Transaction, room_id: int, before: int, limit: int) -> list[Season]:
    return list(map(Season._make, tx.rows(_PAGE, room_id=room_id, before=before, limit=limit)))


def add_first(tx: Transaction, room_id: int, now_ms: int) -> None:
    tx.run(_ADD, room_id=room_id, reset_to_cents=None, **Season(1, now_ms, None, None)._asdict())


def begin(tx: Transaction, room_id: int, season: Season, reset_to_cents: int) -> None:
    """A room that takes one step is done with in this same transaction."""
    tx.run(_ADD, room_id=room_id, reset_to_cents=reset_to_cents, **season._asdict())
    tx.run(_SET_PROGRESS, room_id=room_id, season=season.number, resetting_after=0)
    reset_some_players(tx, room_id)


def reset_some_players(tx: Transaction, room_id: int) -> bool:
    """True if more are left."""
    tx.rows(_LOCK_ROOM, room_id=room_id)
    progress = tx.row(_PROGRESS, room_id=room_id)
    if progress is None:
        return False
    after, number, at_ms, cents = progress
    # A move that holds one of them ends first, and so falls in the old season.
    locked = tx.rows(_LOCK_PLAYERS, room=room_id, after=after, limit=PLAYERS_PER_STEP)
    if locked:
        step = {"room": room_id, "after": after, "last": locked[-1][0]}
        tx.run(_KEEP_STANDINGS, **step, ended=number - 1)
        board_sizes.grow(tx, [BoardId(room_id, number - 1, CASINO)], by=len(locked))
        tx.run(_ADD_ENTRIES, **step, cents=cents, at=at_ms, why=f"Début de la saison {number}")
        tx.run(_RESET, **step, cents=cents)
        games.close_all(tx, [player_id for (player_id,) in locked])
    reached = locked[-1][0] if len(locked) == PLAYERS_PER_STEP else None
    tx.run(_SET_PROGRESS, room_id=room_id, season=number, resetting_after=reached)
    return reached is not None
