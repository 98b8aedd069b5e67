"""A room's stalls: the games that its host has left open."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Annotated, Literal

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Named
from kermesse.catalogue import GAMES, BuiltInGame
from kermesse.storage.queries.rooms import StoredRoom

NAMES = tuple(game.name for game in GAMES)

if TYPE_CHECKING:
    Stall = str
else:
    Stall = Annotated[Literal[*NAMES], Named("Stall")]


def to_stalls(chosen: Collection[object]) -> list[Stall]:
    if not all(name in NAMES for name in chosen):
        raise Malformed(
            f"The stalls are among {', '.join(NAMES)}.",
            "Choisissez les stands parmi ceux de la kermesse.",
        )
    return [name for name in NAMES if name in chosen]


def open_in(room: StoredRoom) -> list[Stall]:
    return list(NAMES) if room.stalls is None else room.stalls.replace(",", " ").split()


def is_open(room: StoredRoom, game: BuiltInGame) -> bool:
    return room.stalls is None or game.name in open_in(room)
