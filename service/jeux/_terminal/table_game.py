"""What the games share: a dealer, a table, and the ways out of a dialogue."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import ClassVar

from jeux._offline.dealer import Dealer
from jeux._terminal.console import INTERRUPTIONS, say
from jeux._terminal.local_table import LocalTable
from jeux._terminal.table import Table
from jeux.jeu import Jeu
from jeux.rules.errors import GameOver, IllegalMove
from jeux.user import User


class TableGame(Jeu, ABC):
    _name: ClassVar[str]

    def __init__(self, *, seed: str | int | None = None, _table: Table | None = None) -> None:
        """Set the game up. With a seed, it deals what a room with that seed deals a newcomer."""
        super().__init__(self._name)
        self._dealer = Dealer(seed)
        self._table = _table

    def run(self, user: User) -> None:
        """Play in the terminal until the game ends or the player leaves."""
        try:
            self._play(self._table or LocalTable(self._dealer, user), user)
        except IllegalMove as refusal:
            say(refusal.message)
        except INTERRUPTIONS:
            # Whoever supplied the table has a menu of their own to quit.
            if self._table:
                raise

    @abstractmethod
    def _play(self, table: Table, user: User) -> None: ...


@contextmanager
def giving_up_if_interrupted(give_up: Callable[[], None]) -> Iterator[None]:
    try:
        yield
    except INTERRUPTIONS:
        # The move that was cut short may have ended the game.
        with suppress(GameOver):
            give_up()
        raise
