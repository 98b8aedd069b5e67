"""Pendu (hangman)."""

from typing import Annotated, Literal, Self

from fastapi import Response
from pydantic import AfterValidator, BaseModel, Field, model_validator

from jeux.rules import errors
from jeux.rules.pendu.game import LAST_LEVEL
from jeux.rules.pendu.letters import to_letter, to_word
from jeux.rules.pendu.moves import Outcome, Payment
from kermesse.actions import pendu
from kermesse.api.caller import Caller
from kermesse.api.fields import Body, Empty, Hex64, Listing, Message, Paged, Text, examples
from kermesse.api.routes.games import GameId, LastingGame, StatusFilter
from kermesse.api.routing import resource
from kermesse.api.spec import refusing
from kermesse.errors import TooManyGames

router = resource("pendu", "/pendu/games")


class NewGuess(Body):
    """Either a letter or a word. Case, accents, hyphens and apostrophes do not count."""

    model_config = examples({"letter": "e"}, {"word": "manège"})

    letter: Annotated[Text, AfterValidator(to_letter)] | None = None
    word: Annotated[Text, AfterValidator(to_word)] | None = None

    @model_validator(mode="after")
    def _has_exactly_one(self) -> Self:
        if (self.letter is None) == (self.word is None):
            raise errors.Malformed(
                "Give exactly one of `letter` and `word`.", "Proposez une lettre ou un mot."
            )
        return self


class NewHint(Body):
    model_config = examples({"pay_with": "penalty"})

    pay_with: Payment


class PenduRules(BaseModel):
    allowed_penalties: int
    points_per_hit: int
    points_per_miss: int
    hint_price: int
    repeated_miss_costs: bool


class PenduMove(BaseModel):
    action: Literal["letter", "word", "hint_penalty", "hint_points"]
    value: str = Field(description="The letter or word typed, or the letter hinted.")


class Game(LastingGame):
    level: int = Field(ge=1, le=LAST_LEVEL)
    mask: str = Field(examples=["g _ g _ e"])
    tried: list[str] = Field(description="Letters typed or hinted, in order, with no accent.")
    penalties: int
    allowed_penalties: int = Field(description="One more than this loses the game.")
    points: int
    starting_points: int = Field(description="Those kept from the level before.")
    drawing: str = Field(description="The gallows, for a fixed-width font.")
    word: str | None = Field(description="Null while playing.")
    moves: list[PenduMove] = Field(description="Each move that changed the game, in order.")
    actions: list[Literal["letter", "word", "hint_penalty", "hint_points", "next"]] = Field(
        description="The moves that would be accepted now."
    )
    rules: PenduRules = Field(description="As they were when the game began.")
    commitment: Hex64 = Field(description="The SHA-256 of `SEED:WORD`.")


class Games(Listing[Game]):
    pass


class Guess(BaseModel):
    outcome: Outcome = Field(description="`repeat` is a letter typed again at no cost.")
    message: Message
    game: Game


class Hint(BaseModel):
    letter: str
    message: Message
    game: Game


@router.post("", status_code=201, response_model=Game, openapi_extra=refusing(TooManyGames))
async def start_game(caller: Caller, body: Empty | None = None) -> Response:
    """Start at level 1, with no points."""
    return caller.created(router.prefix, await caller.move("pendu", pendu.start))


@router.post("/{id}/guesses", response_model=Guess, openapi_extra=refusing(errors.GameOver))
async def make_guess(caller: Caller, game_id: GameId, body: NewGuess) -> Response:
    """Try a letter, or the whole word."""
    return await caller.move("pendu", pendu.guess, game_id, body.letter, body.word)


@router.post(
    "/{id}/hints",
    response_model=Hint,
    openapi_extra=refusing(errors.GameOver, errors.HintUnavailable, errors.NotEnoughPoints),
)
async def take_hint(caller: Caller, game_id: GameId, body: NewHint) -> Response:
    """Show one hidden letter, for a penalty or for points."""
    return await caller.move("pendu", pendu.hint, game_id, body.pay_with)


@router.post(
    "/{id}/next",
    status_code=201,
    response_model=Game,
    openapi_extra=refusing(errors.GameNotWon, errors.AlreadyContinued, TooManyGames),
)
async def next_level(caller: Caller, game_id: GameId, body: Empty | None = None) -> Response:
    """After a win, start the next level's game and keep the points."""
    return caller.created(router.prefix, await caller.move("pendu", pendu.next_level, game_id))


@router.post("/{id}/forfeit", response_model=Game, openapi_extra=refusing(errors.GameOver))
async def forfeit_game(caller: Caller, game_id: GameId, body: Empty | None = None) -> Response:
    """Give up, and learn the word. It counts as a loss."""
    return await caller.move("pendu", pendu.GAMES.forfeit, game_id)


@router.get("", response_model=Games)
async def list_games(caller: Caller, page: Paged, status: StatusFilter = None) -> Response:
    """Your own games."""
    return await caller.read(pendu.GAMES.read_list, status, page)


@router.get("/{id}", response_model=Game)
async def get_game(caller: Caller, game_id: GameId) -> Response:
    """One of your own games."""
    return await caller.read(pendu.GAMES.read, game_id)
