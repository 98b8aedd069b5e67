"""The boards, as `kermesse play` shows them."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from jeux._terminal.console import euros, say
from jeux._terminal.table import Answer
from jeux.rules.french import counted
from kermesse.cli.client import Client
from kermesse.errors import NotFound


class _Board(NamedTuple):
    path: str
    title: str
    rows: int
    score: Callable[[Answer], str]


_CASINO = _Board("/players", "Tableau des scores", 20, lambda row: euros(row["balance"]))
_OF_WINNERS = (
    _Board("/pendu/board", "Classement du pendu", 5, lambda row: counted(row["score"], "point")),
    _Board("/rpg/board", "Classement du duel", 5, lambda row: counted(row["score"], "victoire")),
)


def show_boards(client: Client, name: str | None = None) -> None:
    """The best of each board, and this player wherever they stand. The casino's comes last."""
    for board in _OF_WINNERS:
        # An older server has no such board.
        with suppress(NotFound):
            if (top := client.get(board.path, limit=board.rows))["items"]:
                _show(client, board, top, name)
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
