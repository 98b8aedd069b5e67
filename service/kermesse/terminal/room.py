"""What `kermesse play` knows of its room. An older server leaves some of it unsaid."""

from typing import NamedTuple

from jeux._terminal.table import Answer
from kermesse.catalogue import GAMES, BuiltInGame, CasinoGame
from kermesse.client.calls import Client
from kermesse.errors import NotFound

PLAIN_TITLE = "Kermesse"


class RoomView(NamedTuple):
    title: str = PLAIN_TITLE
    is_closed: bool = False
    season: Answer | None = None
    games: tuple[BuiltInGame, ...] = GAMES
    """Those whose stall is open."""
    hides_boards: bool = False

    @property
    def has_money(self) -> bool:
        return any(isinstance(game, CasinoGame) for game in self.games)


def read_room(client: Client) -> RoomView:
    try:
        room = client.get("/room")
    except NotFound:
        # An older server has no rooms. If it is the room that is missing, its board will say so.
        return RoomView()
    games = tuple(game for game in GAMES if game.name in room.get("stalls", [game.name]))
    return RoomView(
        room["title"], room["closed"], room["season"], games, room.get("boards") == "hosts"
    )
