"""Games that last several moves, each with its state as JSON."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, case, func, select, update

from jeux.rules.status import Status
from kermesse.storage.bulk import among_rows, packed
from kermesse.storage.database import Transaction
from kermesse.storage.queries import hands
from kermesse.storage.query import Query, matching, newest_first, unindexed
from kermesse.storage.registry import Closer, Stored, StoredStatus
from kermesse.storage.schema import games, players

COLUMNS = games.c[*Stored._fields]
IS_PLAYING = games.c.status == "playing"


class Numbered(NamedTuple):
    number: int
    game: Stored[str]


class Owned(NamedTuple):
    number: int
    player_id: int
    player_name: str
    game: Stored[str]


class Tally(NamedTuple):
    played: int
    won: int
    lost: int
    """Those given up too, but not those that were closed for their player."""


_own = select(games.c.number, *COLUMNS).where(*matching(games, "player_id", "kind"))
_FIND = Query(
    select(games.c.number, *COLUMNS)
    .where(*matching(games, "id"))
    .where(*(unindexed(games.c[name]) == bindparam(name) for name in ("player_id", "kind")))
)
_PAGE = newest_first(_own, games.c.number)
_PAGE_BY_STATUS = newest_first(_own.where(*matching(games, "status")), games.c.number)
_IN_SEASONS = Query(
    lambda dialect: _own.where(among_rows(dialect, games.c.season)).order_by(games.c.number)
)
_of_season = matching(games, "room_id", "season", "kind")
_SEASON_PAGE = newest_first(
    select(games.c.number, players.c.id, players.c.name, *COLUMNS)
    .join_from(games, players)
    .where(*_of_season, unindexed(players.c.room_id).is_not(None)),
    games.c.number,
)
_SEASON_STATES = newest_first(
    select(*games.c["number", "player_id", "id", "status", "closed_by", "state"]).where(
        *_of_season
    ),
    games.c.number,
)
_is_lost = games.c.status.in_(["lost", "abandoned"]) & games.c.closed_by.is_(None)
_TALLIES = Query(
    select(games.c.player_id, func.count())
    .add_columns(func.count().filter(games.c.status == "won"), func.count().filter(_is_lost))
    .where(*_of_season)
    .group_by(games.c.player_id)
)
_COUNT_IN_PLAY = Query(
    select(func.count()).where(*matching(games, "player_id", "kind"), IS_PLAYING)
)
_is_a_hand = games.c.kind.startswith(hands.KIND_PREFIX)
_CLOSE_ALL = Query(
    lambda dialect: (
        update(games)
        .where(among_rows(dialect, games.c.player_id), IS_PLAYING)
        .values(status="abandoned", closed_by=bindparam("closer"), version=games.c.version + 1)
        .returning(*games.c["player_id", "id", "kind"], case((_is_a_hand, games.c.state)))
    )
)


def find(tx: Transaction, player_id: int, kind: str, game_id: str) -> Stored[str] | None:
    row = tx.row(_FIND, player_id=player_id, kind=kind, id=game_id)
    return Stored(*row[1:]) if row else None


def page(
    tx: Transaction, player_id: int, kind: str, status: Status | None, before: int, limit: int
) -> list[Numbered]:
    query = _PAGE_BY_STATUS if status else _PAGE
    rows = tx.rows(query, player_id=player_id, kind=kind, status=status, before=before, limit=limit)
    return [Numbered(number, Stored(*game)) for number, *game in rows]


def in_seasons(
    tx: Transaction, player_id: int, kind: str, seasons: Sequence[int]
) -> list[Stored[str]]:
    """Read a player's games of these seasons, oldest first."""
    numbers = packed([[number] for number in seasons])
    rows = tx.rows(_IN_SEASONS, player_id=player_id, kind=kind, rows=numbers)
    return [Stored(*game) for _, *game in rows]


def season_page(
    tx: Transaction, room_id: int, season: int, kind: str, before: int, limit: int
) -> list[Owned]:
    """Read a page of a season's games, whoever played them."""
    rows = tx.rows(
        _SEASON_PAGE, room_id=room_id, season=season, kind=kind, before=before, limit=limit
    )
    return [Owned(number, owner, name, Stored(*game)) for number, owner, name, *game in rows]


def season_states(
    tx: Transaction, room_id: int, season: int, kind: str, before: int, limit: int
) -> list[tuple[int, int, str, StoredStatus, Closer | None, str]]:
    """Read a page as bare rows, for those who read them all.

    Each has the game's number, player, id, status, closer and state.
    """
    return tx.rows(
        _SEASON_STATES, room_id=room_id, season=season, kind=kind, before=before, limit=limit
    )


def tallies(tx: Transaction, room_id: int, season: int, kind: str) -> dict[int, Tally]:
    """Count a season's games, by player id."""
    rows = tx.rows(_TALLIES, room_id=room_id, season=season, kind=kind)
    return {player_id: Tally(*counts) for player_id, *counts in rows}


def count_in_play(tx: Transaction, player_id: int, kind: str) -> int:
    return int(tx.value(_COUNT_IN_PLAY, player_id=player_id, kind=kind))


def close_all(tx: Transaction, player_ids: Sequence[int], closer: Closer, now_ms: int) -> int:
    """Close these locked players' games in play, with no loss counted and their stakes returned.

    A state follows its row's status when it is read.
    """
    closed = tx.rows(_CLOSE_ALL, closer=closer, rows=packed([[each] for each in player_ids]))
    if closed_hands := [game for game in closed if game[-1]]:
        hands.give_back(tx, closed_hands, now_ms)
    return len(closed)
