"""Seasons, and how a new one reaches a room's players.

One row says that it has begun. The players follow a step at a time, and the room serves nobody
until the last. Any process can take the next step, so a crash only delays it.
"""

import json
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Text,
    bindparam,
    delete,
    exists,
    insert,
    literal,
    null,
    select,
    update,
)

from kermesse.catalogue import PENDU
from kermesse.storage.database import Transaction
from kermesse.storage.queries import board_sizes, games
from kermesse.storage.queries.board_sizes import CASINO, BoardId
from kermesse.storage.queries.rooms import CURRENT_SEASON, IS_LIVE, THE_ROOM, StoredRoom
from kermesse.storage.query import (
    AFTER_EVERY_NUMBER,
    Query,
    given,
    insertion,
    matching,
    newest_first,
)
from kermesse.storage.schema import board_sizes as sizes
from kermesse.storage.schema import games as played
from kermesse.storage.schema import ledger, players, rooms, scores, seasons
from kermesse.storage.steps import PLAYERS_PER_STEP


class Season(NamedTuple):
    number: int
    started_at_ms: int
    ends_at_ms: int | None = None
    games_each: int | None = None
    word_count: int | None = None
    reset_to_cents: int | None = None
    season_title: str | None = None
    spelling: bool = False
    is_board_kept: bool = False
    """Its casino board was stored after its end, and before the next season began."""
    first_ended_at_ms: int | None = None
    """When it had ended, if it was then reopened."""
    is_deleted: bool = False


_season_fields_of = attrgetter(*(field for field in Season._fields if field in StoredRoom._fields))
_the_season = (seasons.c.room_id == bindparam("room"), seasons.c.number == bindparam("season"))
_select = select(*seasons.c[*Season._fields])
_ADD = insertion(seasons, "room_id", "words", *Season._fields)
_FIND = Query(_select.where(*_the_season))
_of_room = _select.where(*matching(seasons, "room_id"), ~seasons.c.is_deleted)
_PAGE = newest_first(_of_room, seasons.c.number)
_is_played = exists().where(
    played.c.room_id == seasons.c.room_id,
    played.c.season == seasons.c.number,
    played.c.kind == PENDU.kind,
)
_PLAYED_CONTESTS = Query(
    _of_room.where(seasons.c.word_count.is_not(None), _is_played).order_by(seasons.c.number.desc())
)
_LEFT_OUT = Query(select(seasons.c.left_out).where(*_the_season))
_MEND = Query(update(seasons).where(*_the_season).values(given("season_title", "left_out")))
_MARK_DELETED = Query(
    update(seasons)
    .where(*_the_season)
    .values(is_deleted=True, season_title=null(), words=null(), left_out=null())
)
_WORDS = Query(select(seasons.c.words).where(*_the_season))
_SET_END = Query(
    update(seasons).where(*_the_season).values(given("ends_at_ms", "first_ended_at_ms"))
)
_SET_BOARD_KEPT = Query(update(seasons).where(*_the_season).values(given("is_board_kept")))
_FORGET_STANDINGS = [
    Query(delete(table).where(*matching(table, *BoardId._fields))) for table in (scores, sizes)
]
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
_reset_scores = update(players).where(*_in_step).values(season_stats="{}")
_RESET_SCORES = Query(_reset_scores)
_RESET_ALL = Query(_reset_scores.values(balance_cents=_cents, refilled_at_ms=null()))


def current(room: StoredRoom) -> Season:
    return Season(room.season, *_season_fields_of(room))


def find(tx: Transaction, room_id: int, number: int) -> Season | None:
    row = tx.row(_FIND, room=room_id, season=number)
    return Season._make(row) if row else None


def words(tx: Transaction, room_id: int, number: int) -> str:
    """Read what a word contest was begun with."""
    return str(tx.value(_WORDS, room=room_id, season=number))


def set_end(tx: Transaction, room: StoredRoom) -> None:
    tx.run(
        _SET_END,
        room=room.id,
        season=room.season,
        ends_at_ms=room.ends_at_ms,
        first_ended_at_ms=room.first_ended_at_ms,
    )


def keep_board(tx: Transaction, room: StoredRoom) -> None:
    """Store the casino's board as it stands, as the current season's final one."""
    locked = tx.rows(_LOCK_PLAYERS, room=room.id, after=0, limit=AFTER_EVERY_NUMBER)
    _keep_standings(tx, room.id, room.season, [player_id for (player_id,) in locked])
    tx.run(_SET_BOARD_KEPT, room=room.id, season=room.season, is_board_kept=True)


def forget_board(tx: Transaction, room: StoredRoom) -> None:
    for query in _FORGET_STANDINGS:
        tx.run(query, **BoardId(room.id, room.season, CASINO)._asdict())
    tx.run(_SET_BOARD_KEPT, room=room.id, season=room.season, is_board_kept=False)


def page(tx: Transaction, room_id: int, before: int, limit: int) -> list[Season]:
    return list(map(Season._make, tx.rows(_PAGE, room_id=room_id, before=before, limit=limit)))


def played_contests(tx: Transaction, room_id: int) -> list[Season]:
    """Read the word contests in which somebody began a word, newest first."""
    return list(map(Season._make, tx.rows(_PLAYED_CONTESTS, room_id=room_id)))


def left_out(tx: Transaction, room_id: int, number: int) -> list[str]:
    return list(json.loads(tx.value(_LEFT_OUT, room=room_id, season=number) or "[]"))


def mend(tx: Transaction, room_id: int, number: int, title: str | None, words: list[str]) -> None:
    tx.run(_MEND, room=room_id, season=number, season_title=title, left_out=json.dumps(words))


def mark_deleted(tx: Transaction, room_id: int, number: int) -> None:
    tx.run(_MARK_DELETED, room=room_id, season=number)


def add_first(tx: Transaction, room_id: int, now_ms: int) -> None:
    tx.run(_ADD, room_id=room_id, words=None, **Season(1, now_ms)._asdict())


def begin(tx: Transaction, room_id: int, season: Season, words: str | None) -> None:
    """Begin a season. A room that takes one step is done with in this same transaction."""
    tx.run(_ADD, room_id=room_id, words=words, **season._asdict())
    tx.run(_SET_PROGRESS, room_id=room_id, season=season.number, resetting_after=0)
    reset_some_players(tx, room_id)


def reset_some_players(tx: Transaction, room_id: int) -> bool:
    """Bring the next players into the room's new season. True if more are left."""
    tx.rows(_LOCK_ROOM, room_id=room_id)
    progress = tx.row(_PROGRESS, room_id=room_id)
    if progress is None:
        return False
    after, number, at_ms, cents = progress
    # A move that holds one of them ends first, and so falls in the old season.
    rows = tx.rows(_LOCK_PLAYERS, room=room_id, after=after, limit=PLAYERS_PER_STEP)
    if locked := [player_id for (player_id,) in rows]:
        step = {"room": room_id, "after": after, "last": locked[-1]}
        _close_the_season_before(tx, room_id, number, at_ms, locked)
        if cents is None:
            tx.run(_RESET_SCORES, **step)
        else:
            tx.run(_ADD_ENTRIES, **step, cents=cents, at=at_ms, why=f"Début de la saison {number}")
            tx.run(_RESET_ALL, **step, cents=cents)
    reached = locked[-1] if len(locked) == PLAYERS_PER_STEP else None
    tx.run(_SET_PROGRESS, room_id=room_id, season=number, resetting_after=reached)
    return reached is not None


def _close_the_season_before(
    tx: Transaction, room_id: int, number: int, at_ms: int, player_ids: list[int]
) -> None:
    """Close these players' games, and keep their standings as they were when play stopped."""
    ended = find(tx, room_id, number - 1)
    assert ended
    had_stopped = ended.ends_at_ms is not None and ended.ends_at_ms <= at_ms
    if had_stopped and not ended.is_board_kept:
        _keep_standings(tx, room_id, ended.number, player_ids)
    games.close_all(tx, player_ids, "new_season", at_ms)
    if not (had_stopped or ended.is_board_kept):
        _keep_standings(tx, room_id, ended.number, player_ids)


def _keep_standings(tx: Transaction, room_id: int, season: int, player_ids: list[int]) -> None:
    """Put these players, who follow each other in the room, on a season's final casino board."""
    if player_ids:
        step = {"room": room_id, "after": player_ids[0] - 1, "last": player_ids[-1]}
        tx.run(_KEEP_STANDINGS, **step, ended=season)
        board_sizes.grow(tx, [BoardId(room_id, season, CASINO)], by=len(player_ids))
