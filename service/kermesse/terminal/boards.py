"""The boards, as `kermesse play` shows them."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from jeux._terminal.console import euros, say
from jeux._terminal.table import Answer
from jeux.rules.french import counted
from kermesse.catalogue import SCORED_GAMES, ScoredGame
from kermesse.client.calls import Client
from kermesse.errors import Forbidden, NotFound, NotSignedIn
from kermesse.terminal.room import RoomView


class _Board(NamedTuple):
    path: str
    title: str
    rows: int
    score: Callable[[Answer], str]


_CASINO = _Board("/players", "Tableau des scores", 20, lambda row: euros(row["balance"]))


def _board_of(game: ScoredGame) -> _Board:
    def score(row: Answer) -> str:
        if "penalties" in row:
            return f"{counted(row['score'], 'mot')}, {counted(row['penalties'], 'pénalité')}"
        return counted(row["score"], game.score_unit)

    return _Board(game.board_path, game.board_title, 5, score)


def show_boards(client: Client, room: RoomView, name: str | None = None) -> None:
    """Print the best of each open stall's board, and this player wherever they stand."""
    # A room may keep its boards for its players, or for its hosts.
    with suppress(NotSignedIn, Forbidden):
        for board in (_board_of(game) for game in SCORED_GAMES if game in room.games):
            if (top := client.get(board.path, limit=board.rows))["items"]:
                _show(client, board, top, name)
        if room.has_money:
            _show(client, _CASINO, client.get(_CASINO.path, limit=_CASINO.rows), name)
    say()


def _show(client: Client, board: _Board, top: Answer, name: str | None) -> None:
    rows = top["items"]
    if name and len(rows) < top["total"] and all(row["name"] != name for row in rows):
        # They may have won no game.
        with suppress(NotFound):
            rows += client.get(board.path, around=name, limit=1)["items"]
    say("", f"{board.title} ({counted(top['total'], 'joueur')})")
    name_width = max((len(row["name"]) for row in rows), default=0)
    score_width = max((len(board.score(row)) for row in rows), default=0)
    for row in rows:
        say(f"{row['rank']:>4}  {row['name']:<{name_width}}  {board.score(row):>{score_width}}")
