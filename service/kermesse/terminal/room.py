"""What `kermesse play` knows of its room."""

from typing import NamedTuple

from jeux._terminal.table import Answer
from kermesse.catalogue import GAMES, BuiltInGame, CasinoGame
from kermesse.client.calls import Client

PLAIN_TITLE = "Kermesse"


class RoomView(NamedTuple):
    title: str
    is_closed: bool
    season: Answer
    games: tuple[BuiltInGame, ...]
    """Those whose stall is open."""
    hides_boards: bool

    @property
    def has_money(self) -> bool:
        return any(isinstance(game, CasinoGame) for game in self.games)


def read_room(client: Client) -> RoomView:
    room = client.get("/room")
    games = tuple(game for game in GAMES if game.name in room["stalls"])
    return RoomView(room["title"], room["closed"], room["season"], games, room["boards"] == "hosts")
