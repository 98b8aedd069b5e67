"""The boards, which all page and share ranks alike."""

from typing import Annotated, NamedTuple, NotRequired

from jeux.rules.money import as_text
from jeux.rules.shapes import Doc, Money, TypedDict
from kermesse.actions.context import InRoom
from kermesse.actions.hosting import seasons
from kermesse.actions.play import word_contests
from kermesse.errors import NotFound
from kermesse.names import search_words
from kermesse.storage.queries import board
from kermesse.storage.queries.board_sizes import CASINO

Rank = Annotated[int, Doc("1 plus the number of players ahead.", minimum=1)]


class BoardRow(TypedDict):
    rank: Rank
    name: str
    balance: Money


class Board(TypedDict):
    items: Annotated[list[BoardRow], Doc("Richest first, ties by name.")]
    total: int


class ScoreRow(TypedDict):
    rank: Rank
    name: str
    score: int
    penalties: NotRequired[
        Annotated[
            int, Doc("For pendu in a word contest: those of the words found, which are `score`.")
        ]
    ]


class ScoreBoard(TypedDict):
    items: Annotated[list[ScoreRow], Doc("Those who have won a game: best first, ties by name.")]
    total: int


class Window(NamedTuple):
    limit: int
    offset: int = 0
    around: str | None = None
    season: int | None = None
    search: str | None = None


def read_casino_board(here: InRoom, window: Window) -> Board:
    shown = read_board(here, window, CASINO)
    items: list[BoardRow] = [
        {"rank": row["rank"], "name": row["name"], "balance": as_text(row["score"])}
        for row in shown["items"]
    ]
    return {"items": items, "total": shown["total"]}


def read_board(here: InRoom, window: Window, name: str) -> ScoreBoard:
    season = seasons.chosen(here, window.season)
    if name == CASINO and seasons.has_live_board(here, season):
        standings = board.wealth(here.tx, here.room.id)
    else:
        standings = board.scored(here.tx, here.room.id, season.number, name)
    if words := search_words(window.search or ""):
        total, rows = standings.search(words, window.offset, window.limit)
        ranks = standings.ranks(score for _, score in rows)
    else:
        total = standings.size()
        rows, ranks = _page(here, standings, window, total)

    def show(player_name: str, stored_score: int) -> ScoreRow:
        score, penalties = word_contests.read_score(name, season, stored_score)
        row: ScoreRow = {"rank": ranks[stored_score], "name": player_name, "score": score}
        return row if penalties is None else {**row, "penalties": penalties}

    return {"items": [show(*row) for row in rows], "total": total}


def _page(
    here: InRoom, standings: board.Board, window: Window, total: int
) -> tuple[list[tuple[str, int]], dict[int, int]]:
    """Give rows that follow each other, and the rank of each score among them."""
    offset = window.offset
    if (offset if window.around is None else total) > board.MOST_ROWS_SHARED:
        here.tx.require_unshared()
    if window.around is not None:
        position = standings.position(here.player_named(window.around))
        if position is None:
            raise NotFound("This player is not on this board.", "Ce nom n'est pas à ce classement.")
        offset = max(0, min(position - window.limit // 2, total - window.limit))
    rows = standings.page(offset, window.limit)
    # Only the first row can be tied with players who are not on this page.
    ranks = {score: standings.rank(score) for _, score in rows[:1] if offset}
    for place, (_, score) in enumerate(rows, offset + 1):
        ranks.setdefault(score, place)
    return rows, ranks
