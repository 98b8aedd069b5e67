"""The one way out for a game's state: it keeps the word and the seed until the end."""

from typing import Annotated, Any, Literal, get_type_hints

from jeux.rules.draws import sha256_hex
from jeux.rules.house import PenduRules
from jeux.rules.pendu.gallows import drawing
from jeux.rules.pendu.game import LAST_LEVEL, Move, PenduState
from jeux.rules.pendu.letters import bare
from jeux.rules.pendu.moves import Payment, hint_refusal
from jeux.rules.shapes import Doc, Hex64, Keys, Named, Open, TypedDict
from jeux.rules.status import Status

GameStatus = Annotated[Status, Named("GameStatus")]
PenduAction = Annotated[
    Literal["letter", "word", "hint_penalty", "hint_points", "next"],
    Named("GameActionsItem"),
    Open(),
]
MoveJson = Annotated[dict[str, Any], Keys("PenduMove", get_type_hints(Move, include_extras=True))]

_HINTS: dict[PenduAction, Payment] = {"hint_penalty": "penalty", "hint_points": "points"}


class PenduView(TypedDict):
    status: GameStatus
    level: Annotated[int, Doc(minimum=1, maximum=LAST_LEVEL)]
    mask: Annotated[
        str,
        Doc(
            "`_` is a hidden letter, and `/` a space. Empty until a word to spell has a move.",
            examples=["g _ g _ e"],
        ),
    ]
    tried: Annotated[list[str], Doc("Letters typed or hinted, in order, with no accent.")]
    penalties: int
    allowed_penalties: Annotated[int, Doc("One more than this loses the game.")]
    points: int
    starting_points: Annotated[int, Doc("Those kept from the level before.")]
    drawing: Annotated[str, Doc("The gallows, for a fixed-width font.")]
    word: Annotated[str | None, Doc("Null while playing.")]
    moves: Annotated[list[MoveJson], Doc("Each move that changed the game, in order.")]
    typed: Annotated[list[str], Doc("The whole words tried, in order, with their accents.")]
    spelling: Annotated[bool, Doc("In a spelling contest: the word comes first, as it is written.")]
    actions: Annotated[list[PenduAction], Doc("The moves that would be accepted now.")]
    rules: Annotated[dict[str, Any], PenduRules.shape(), Doc("As they were when the game began.")]
    commitment: Annotated[Hex64, Doc("The SHA-256 of `SEED:WORD`.")]
    seed: Annotated[Hex64 | None, Doc("Null while playing.")]


def view(game: PenduState) -> PenduView:
    playing = game.status == "playing"
    return {
        "status": game.status,
        "level": game.level,
        "mask": mask(game) if game.takes_letters or not playing else "",
        "tried": list(game.tried),
        "penalties": game.penalties,
        "allowed_penalties": game.rules.allowed_penalties,
        "points": game.points,
        "starting_points": game.starting_points,
        "drawing": drawing(game.penalties, game.rules.allowed_penalties),
        "word": None if playing else game.word,
        "moves": [dict(vars(move)) for move in game.moves],
        "typed": game.whole_words,
        "spelling": game.spelling_counts,
        "actions": _actions(game),
        "rules": game.rules.as_json(),
        "commitment": sha256_hex(f"{game.seed}:{game.word}"),
        "seed": None if playing else game.seed,
    }


def mask(game: PenduState) -> str:
    hidden, places = game.hidden_letters, game.word.replace(" ", "/")
    return " ".join(["_" if bare(place) in hidden else place for place in places])


def _actions(game: PenduState) -> list[PenduAction]:
    if game.status != "playing":
        return ["next"] if game.status == "won" and not game.continued else []
    hints = [hint for hint, payment in _HINTS.items() if not hint_refusal(game, payment)]
    return ["letter", "word", *hints] if game.takes_letters else ["word", *hints]
