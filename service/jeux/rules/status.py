"""The life of a game that lasts several moves: pendu and the duel."""

from typing import Literal

from jeux.rules.errors import GameOver

Status = Literal["playing", "won", "lost", "abandoned"]


def require_playing(status: Status) -> None:
    if status != "playing":
        raise GameOver
