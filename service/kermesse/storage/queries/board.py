"""The boards: a room's players by score, highest first, ties by name."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, count, pairwise
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Dialect,
    Select,
    Table,
    Text,
    bindparam,
    case,
    cast,
    column,
    func,
    select,
)

from kermesse.storage.bulk import Fetch, packed, unpacked
from kermesse.storage.database import Transaction
from kermesse.storage.queries import board_sizes
from kermesse.storage.queries.players import Player
from kermesse.storage.queries.rooms import MAIN_ID
from kermesse.storage.query import AFTER_EVERY_NUMBER, Query, among, matching
from kermesse.storage.schema import players, scores

MOST_ROWS_SHARED = 2000
"""How far down a board a read may go while others wait for it."""

_LINES_PER_CHUNK = 50_000


class Score(NamedTuple):
    board: board_sizes.BoardId
    score: int
    is_first: bool
    """The player was not on this board yet."""


class _Queries:
    """The queries of one table's boards. `which` tells them apart, the room's id first."""

    def __init__(self, table: Table, player_id: Column[int], score: Column[int], *which: str):
        on_board, name_key = matching(table, *which), table.c.name_key
        counted = select(func.count()).select_from(table).where(*on_board)
        self.higher = Query(counted.where(score > bindparam("score")))
        self.tied_ahead = Query(
            counted.where(score == bindparam("score"), name_key < bindparam("name_key"))
        )
        best = select(score).where(*on_board).order_by(score.desc()).limit(bindparam("limit"))
        self.best = Fetch(lambda dialect: best)
        self.score = Query(select(score).where(*on_board, player_id == bindparam("player_id")))

        def count_between(dialect: Dialect) -> Select[int, int]:
            span = unpacked(dialect, column("low", BigInteger), column("high", BigInteger)).c
            between = counted.where(score > span.low, score <= span.high)
            return select(span.low, between.scalar_subquery())

        self.between = Query(count_between)
        rows = select(player_id.label("player_id"), score.label("score"), name_key)
        rows = rows.order_by(score.desc(), name_key)
        self.page = Query(_page_of(rows.where(*on_board)))
        self._player_id = player_id
        self._by_player = rows.where(*matching(table, *which[1:]))
        self.search = cache(self._search)

    def _search(self, words: int) -> tuple[Query, Query]:
        """Build the count, and a page, of the rows whose name holds so many words."""
        named = players.alias().c
        found = select(named.id).where(
            named.room_id == bindparam("room_id"),
            *(
                named.search_key.like(bindparam(f"word_{n}", type_=Text), escape="/")
                for n in range(words)
            ),
        )

        def rows(dialect: Dialect) -> Select[int, int, str]:
            # Names first, then rows by id: in the board's order, each would be on another page.
            return self._by_player.where(among(dialect, self._player_id, found))

        def total(dialect: Dialect) -> Select[int]:
            return (
                rows(dialect)
                .order_by(None)
                .with_only_columns(func.count(), maintain_column_froms=True)
            )

        return Query(total), Query(lambda dialect: _page_of(rows(dialect)))


def _page_of(ordered: Select[int, int, str]) -> Select[str, int]:
    # Names are fetched for the page alone, and not for the rows that it skips.
    rows = ordered.limit(bindparam("limit")).offset(bindparam("offset")).subquery()
    return (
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
        if self._tx.sharing:
            best = self._tx.once(self._id, self._best_scores)
            if (higher := len(best) - bisect_right(best, score)) < MOST_ROWS_SHARED:
                return 1 + higher
        self._tx.require_unshared()
        return 1 + int(self._value(self._queries.higher, score=score))

    def ranks(self, scores: Iterable[int]) -> dict[int, int]:
        """Give the rank of each score, for the cost of the lowest: no row is counted twice."""
        falling = sorted(set(scores), reverse=True)
        spans = packed([(low, high) for high, low in pairwise([AFTER_EVERY_NUMBER, *falling])])
        counts = self._tx.rows(self._queries.between, **self._id._asdict(), rows=spans)
        between: dict[int, int] = dict(counts)
        ahead = accumulate(between[score] for score in falling)
        return {score: 1 + others for score, others in zip(falling, ahead, strict=True)}

    def score_of(self, player: Player) -> int | None:
        score: int | None = self._value(self._queries.score, player_id=player.id)
        return score

    def position(self, player: Player) -> int | None:
        """Give a player's place from 0, which no other shares, or None if they have none."""
        if (score := self.score_of(player)) is None:
            return None
        tied_ahead = self._value(self._queries.tied_ahead, score=score, name_key=player.name_key)
        return self.rank(score) - 1 + int(tied_ahead)

    def page(self, offset: int, limit: int) -> list[tuple[str, int]]:
        return self._tx.rows(self._queries.page, **self._id._asdict(), offset=offset, limit=limit)

    def search(
        self, words: Sequence[str], offset: int, limit: int
    ) -> tuple[int, list[tuple[str, int]]]:
        """Give how many rows have all these words in their name, and a page of them."""
        total, page = self._queries.search(len(words))
        literal = (re.sub("[%_/]", r"/\g<0>", word) for word in words)
        asked = self._id._asdict() | {f"word_{n}": f"%{word}%" for n, word in enumerate(literal)}
        rows = self._tx.rows(page, **asked, offset=offset, limit=limit)
        return self._tx.value(total, **asked), rows

    def _best_scores(self) -> list[int]:
        rows = self._queries.best.rows(self._tx, **self._id._asdict(), limit=MOST_ROWS_SHARED)
        return sorted(score for (score,) in rows)

    def _value(self, query: Query, **parameters: Any) -> Any:
        return self._tx.value(query, **self._id._asdict(), **parameters)


def wealth(tx: Transaction, room_id: int) -> Board:
    """Give the board of all the room's players, by their present balance."""
    return Board(tx, _BALANCES, board_sizes.of_balances(room_id))


def scored(tx: Transaction, room_id: int, season: int, board: str) -> Board:
    return Board(tx, _SCORES, board_sizes.BoardId(room_id, season, board))


def all_scores(tx: Transaction, room_id: int, season: int) -> dict[str, dict[int, int]]:
    """Read a season's scores, by board and then by player id."""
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
    """Give the text of score.txt, in chunks."""
    for offset in count(step=_LINES_PER_CHUNK):
        text = tx.value(_SCORE_LINES, offset=offset, limit=_LINES_PER_CHUNK)
        if text is None:
            return
        yield text.encode()
