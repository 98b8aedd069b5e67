"""What a read, or a rare write, works with: a transaction, a room, and perhaps a player."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from jeux.rules.errors import Malformed
from jeux.rules.house import HouseRules
from kermesse.actions.house import House
from kermesse.errors import NotFound, NotSignedIn
from kermesse.names import to_name
from kermesse.storage.database import Busy, Transaction
from kermesse.storage.queries import players, rooms
from kermesse.storage.queries.players import Player
from kermesse.storage.queries.rooms import StoredRoom
from kermesse.system.clock import now_ms

ROOM_ID = re.compile("[a-z0-9-]{1,40}")

_NOBODY = "Personne ne porte ce nom."


@dataclass(slots=True)
class InRoom:
    tx: Transaction
    house: House
    room: StoredRoom
    now_ms: int
    journal: list[str] = field(default_factory=list, kw_only=True)
    """What a host has changed, to be logged once committed. It holds no secret."""
    may_claim: Callable[[], bool] = field(default=lambda: False, kw_only=True)
    """Tells whether whoever asks may take over a name that was imported with no password."""

    @property
    def rules(self) -> HouseRules:
        return self.house.rules_of(self.room)

    def player_named(self, name: str, *, lock: bool = False) -> Player:
        try:
            player = players.by_name(self.tx, self.room.id, to_name(name), lock=lock)
        except Malformed as refusal:
            raise NotFound(f"No player has this name. {refusal.detail}", _NOBODY) from None
        if player is None:
            raise NotFound(f"In the room {self.room.slug}, no player is named {name}.", _NOBODY)
        return player


@dataclass(slots=True)
class AsPlayer(InRoom):
    player: Player
    token_hash: str


def find_room(tx: Transaction, slug: str) -> StoredRoom:
    room = rooms.find(tx, slug) if ROOM_ID.fullmatch(slug) else None
    if room is None:
        raise NotFound("There is no room with this id.", "Cette salle n'existe pas.")
    return room


def in_room(tx: Transaction, house: House, slug: str, *, lock: bool = False) -> InRoom:
    """Find a room to work in. Lock it to change the room, or the names in it."""
    if lock and ROOM_ID.fullmatch(slug):
        rooms.lock(tx, slug)
    return InRoom(tx, house, require_ready(find_room(tx, slug)), now_ms())


def as_player(tx: Transaction, house: House, token_hash: str, *, lock: bool = False) -> AsPlayer:
    """Find a token's player in the action's own transaction, so an ended one fails at once."""
    now = now_ms()
    found = players.by_token(tx, token_hash, now, lock=lock)
    if found is None:
        raise NotSignedIn
    player, room = found
    return AsPlayer(tx, house, require_ready(room), now, player, token_hash)


def require_ready(room: StoredRoom) -> StoredRoom:
    """Give the room, unless a new season has yet to reach all its players."""
    if room.resetting_after is not None:
        raise Busy(f"the room {room.slug} is starting a new season")
    return room
