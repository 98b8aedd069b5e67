"""The boards, which all page and share ranks alike."""

from typing import Annotated, NamedTuple

from jeux.rules.money import as_text
from jeux.rules.shapes import Doc, Money, TypedDict
from kermesse.actions.context import InRoom
from kermesse.errors import NotFound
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


class ScoreBoard(TypedDict):
    items: Annotated[list[ScoreRow], Doc("Those who have won a game: best first, ties by name.")]
    total: int


class Window(NamedTuple):
    limit: int
    offset: int = 0
    around: str | None = None
    season: int | None = None


def read_casino_board(here: InRoom, window: Window) -> Board:
    shown = read_board(here, CASINO, window)
    items: list[BoardRow] = [
        {"rank": row["rank"], "name": row["name"], "balance": as_text(row["score"])}
        for row in shown["items"]
    ]
    return {"items": items, "total": shown["total"]}


def read_board(here: InRoom, name: str, window: Window) -> ScoreBoard:
    season = chosen_season(here, window.season)
    if name == CASINO and season == here.room.season:
        standings = board.wealth(here.tx, here.room.id)
    else:
        standings = board.scored(here.tx, here.room.id, season, name)
    total, offset = standings.size(), window.offset
    if window.around is not None:
        position = standings.position(here.player_named(window.around))
        if position is None:
            raise NotFound("This player is not on this board.", "Ce nom n'est pas à ce classement.")
        offset = max(0, min(position - window.limit // 2, total - window.limit))
    items: list[ScoreRow] = []
    rank, previous_score = 0, None
    for position, (player_name, score) in enumerate(standings.page(offset, window.limit), offset):
        if score != previous_score:
            # Only the first row can be tied with players who are not on this page.
            rank = position + 1 if items else standings.rank(score)
        previous_score = score
        items.append({"rank": rank, "name": player_name, "score": score})
    return {"items": items, "total": total}


def chosen_season(here: InRoom, season: int | None) -> int:
    if season is not None and not 1 <= season <= here.room.season:
        raise NotFound(
            f"There is no season {season}: the current one is {here.room.season}.",
            "Cette saison n'existe pas.",
        )
    return season or here.room.season
