"""The boards: a room's players by score, highest first, ties by name."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Column, Table, Text, bindparam, case, cast, func, select

from kermesse.storage.database import Transaction
from kermesse.storage.queries import board_sizes
from kermesse.storage.queries.players import Player
from kermesse.storage.queries.rooms import MAIN_ID
from kermesse.storage.query import Query, matching
from kermesse.storage.schema import players, scores

_LINES_PER_CHUNK = 50_000


class Score(NamedTuple):
    board: board_sizes.BoardId
    score: int
    is_first: bool
    """The player was not on this board yet."""


class _Queries:
    """Those of the boards that one table holds. `which` names the columns that tell them apart."""

    def __init__(self, table: Table, player_id: Column[int], score: Column[int], *which: str):
        on_board, name_key = matching(table, *which), table.c.name_key
        counted = select(func.count()).select_from(table).where(*on_board)
        self.higher = Query(counted.where(score > bindparam("score")))
        self.tied_ahead = Query(
            counted.where(score == bindparam("score"), name_key < bindparam("name_key"))
        )
        self.score = Query(select(score).where(*on_board, player_id == bindparam("player_id")))
        # Names are fetched for the page alone, and not for the rows that it skips.
        rows = (
            select(player_id.label("player_id"), score.label("score"), name_key)
            .where(*on_board)
            .order_by(score.desc(), name_key)
            .limit(bindparam("limit"))
            .offset(bindparam("offset"))
            .subquery()
        )
        self.page = Query(
            select(players.c.name, rows.c.score)
            .join_from(rows, players, players.c.id == rows.c.player_id)
            .order_by(rows.c.score.desc(), rows.c.name_key)
        )


_BALANCES = _Queries(players, players.c.id, players.c.balance_cents, "room_id")
_SCORES = _Queries(scores, scores.c.player_id, scores.c.score, "room_id", "season", "board")
_ALL_SCORES = Query(
    select(*scores.c["board", "player_id", "score"]).where(*matching(scores, "room_id", "season"))
)


@dataclass(frozen=True, slots=True)
class Board:
    _tx: Transaction
    _queries: _Queries
    _id: board_sizes.BoardId

    def size(self) -> int:
        return board_sizes.size(self._tx, self._id)

    def rank(self, score: int) -> int:
        return 1 + int(self._value(self._queries.higher, score=score))

    def position(self, player: Player) -> int | None:
        """Counts from 0, and unlike a rank is never shared. None if the player is not on it."""
        score = self._value(self._queries.score, player_id=player.id)
        if score is None:
            return None
        tied_ahead = self._value(self._queries.tied_ahead, score=score, name_key=player.name_key)
        return self.rank(score) - 1 + int(tied_ahead)

    def page(self, offset: int, limit: int) -> list[tuple[str, int]]:
        return self._tx.rows(self._queries.page, **self._id._asdict(), offset=offset, limit=limit)

    def _value(self, query: Query, **parameters: Any) -> Any:
        return self._tx.value(query, **self._id._asdict(), **parameters)


def wealth(tx: Transaction, room_id: int) -> Board:
    """Every player of the room, by their present balance."""
    return Board(tx, _BALANCES, board_sizes.of_balances(room_id))


def scored(tx: Transaction, room_id: int, season: int, board: str) -> Board:
    return Board(tx, _SCORES, board_sizes.BoardId(room_id, season, board))


def all_scores(tx: Transaction, room_id: int, season: int) -> dict[str, dict[int, int]]:
    """By board, then by player id."""
    boards: dict[str, dict[int, int]] = {}
    for board, player_id, score in tx.rows(_ALL_SCORES, room_id=room_id, season=season):
        boards.setdefault(board, {})[player_id] = score
    return boards


# The database writes the lines of score.txt itself. Fetched row by row, they would take the
# GIL from the event loop once for each player.
_chunk = (
    select(*players.c["name", "balance_cents", "password_hash"])
    .where(players.c.room_id == MAIN_ID)
    .order_by(players.c.balance_cents.desc(), players.c.name_key)
    .limit(bindparam("limit"))
    .offset(bindparam("offset"))
    .subquery()
)
_cents = _chunk.c.balance_cents % 100
_line = (
    _chunk.c.name
    + ";"
    + cast(_chunk.c.balance_cents // 100, Text)
    + case(
        (_cents == 0, ""), (_cents < 10, ".0" + cast(_cents, Text)), else_="." + cast(_cents, Text)
    )
    + func.coalesce(";" + _chunk.c.password_hash, "")
    + "\n"
)
_SCORE_LINES = Query(select(func.aggregate_strings(_line, "")))


def score_lines(tx: Transaction) -> Iterator[bytes]:
    """The text of score.txt, in chunks."""
    for offset in count(step=_LINES_PER_CHUNK):
        text = tx.value(_SCORE_LINES, offset=offset, limit=_LINES_PER_CHUNK)
        if text is None:
            return
        yield text.encode()
