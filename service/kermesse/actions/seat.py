"""What every signed-in action works with."""

from dataclasses import dataclass
from typing import Any

from jeux.rules.house import HouseRules
from jeux.rules.pendu.game import Levels
from kermesse.clock import now_ms
from kermesse.errors import NotSignedIn
from kermesse.storage.database import Transaction
from kermesse.storage.queries import players
from kermesse.storage.queries.players import Player

Answer = dict[str, Any]
"""What an action gives back, ready to be written as JSON."""


@dataclass(frozen=True)
class House:
    rules: HouseRules
    levels: Levels


@dataclass(slots=True)
class Seat:
    tx: Transaction
    house: House
    player: Player
    token_hash: str
    now_ms: int


def take_seat(tx: Transaction, house: House, token_hash: str, *, lock: bool) -> Seat:
    """The token is checked in the action's own transaction, so an ended one fails at once."""
    now = now_ms()
    player = players.by_token(tx, token_hash, now, lock=lock)
    if player is None:
        raise NotSignedIn
    return Seat(tx, house, player, token_hash, now)
