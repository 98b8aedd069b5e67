"""The one way out for a game's state: it keeps the word and the seed until the end."""

from typing import Any, get_args

from jeux.rules.draws import sha256_hex
from jeux.rules.pendu.gallows import drawing
from jeux.rules.pendu.game import Game
from jeux.rules.pendu.letters import bare
from jeux.rules.pendu.moves import Payment, hint_refusal

_PAYMENTS = get_args(Payment)


def view(game: Game) -> dict[str, Any]:
    playing, hidden = game.status == "playing", game.hidden_letters
    return {
        "status": game.status,
        "level": game.level,
        "mask": " ".join("_" if bare(place) in hidden else place for place in game.word),
        "tried": list(game.tried),
        "penalties": game.penalties,
        "allowed_penalties": game.rules.allowed_penalties,
        "points": game.points,
        "starting_points": game.starting_points,
        "drawing": drawing(game.penalties, game.rules.allowed_penalties),
        "word": None if playing else game.word,
        "moves": [dict(vars(move)) for move in game.moves],
        "actions": _actions(game),
        "rules": game.rules.as_json(),
        "commitment": sha256_hex(f"{game.seed}:{game.word}"),
        "seed": None if playing else game.seed,
    }


def _actions(game: Game) -> list[str]:
    if game.status != "playing":
        return ["next"] if game.status == "won" and not game.continued else []
    hints = [f"hint_{payment}" for payment in _PAYMENTS if not hint_refusal(game, payment)]
    return ["letter", "word", *hints]
