"""Pendu (hangman)."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from jeux.rules import errors
from jeux.rules.pendu.game import LAST_LEVEL
from jeux.rules.pendu.letters import to_letter, to_word
from jeux.rules.pendu.moves import Payment
from kermesse.actions.play import pendu
from kermesse.actions.play.pendu import PENDU_GAMES, Game
from kermesse.api.callers.roles import SignedIn
from kermesse.api.http.fields import Body, Text
from kermesse.api.http.idempotency import Replayable, Started
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.moves import play, start
from kermesse.api.routes import games
from kermesse.api.routes.games import AtVersion, GameId, Version
from kermesse.catalogue import PENDU
from kermesse.errors import StaleGame

router = Router(tags=[PENDU.tag])


class NewGame(Body):
    """This route needs no body."""

    # openapi-typescript would require a field whose schema has a `default`.
    level: int = Field(default_factory=lambda: 1, ge=1, le=LAST_LEVEL, description="1 if left out.")


class NewGuess(Body):
    """Either a letter or a word.

    Case never counts. Accents, spaces, hyphens and apostrophes do in a spelling contest's words.
    """

    letter: Annotated[Text, AfterValidator(to_letter)] | None = None
    word: Annotated[Text, AfterValidator(to_word)] | None = None
    version: Version = None

    @model_validator(mode="after")
    def _has_exactly_one(self) -> Self:
        if (self.letter is None) == (self.word is None):
            raise errors.Malformed(
                "Give exactly one of `letter` and `word`.", "Proposez une lettre ou un mot."
            )
        return self


class NewHint(Body):
    pay_with: Literal[Payment, "hint_penalty", "hint_points"] = Field(
        description="Either as `actions` spells it, or without `hint_`."
    )
    version: Version = None

    @property
    def payment(self) -> Payment:
        return "penalty" if self.pay_with.endswith("penalty") else "points"


@router.post("/pendu/games", status_code=201, responses=refusals(*games.START_REFUSALS))
async def start_game(caller: SignedIn, body: NewGame | None = None) -> Started[Game]:
    """Start with no points, at level 1 unless you choose another.

    In a word contest, it deals your next word.
    """
    level = body.level if body else 1
    return await start(caller, PENDU_GAMES.needs(words=True), pendu.start, level)


@router.post(
    "/pendu/games/{id}/guesses", responses=refusals(*games.MOVE_REFUSALS, errors.WordFirst)
)
async def make_guess(caller: SignedIn, game_id: GameId, body: NewGuess) -> Replayable[pendu.Guess]:
    """Try a letter, or the whole word."""
    needs = PENDU_GAMES.needs(game_id)
    return await play(caller, needs, pendu.guess, body.version, body.letter, body.word)


@router.post(
    "/pendu/games/{id}/hints",
    responses=refusals(*games.MOVE_REFUSALS, errors.HintUnavailable, errors.NotEnoughPoints),
)
async def take_hint(caller: SignedIn, game_id: GameId, body: NewHint) -> Replayable[pendu.Hint]:
    """Show one hidden letter, for a penalty or for points."""
    return await play(caller, PENDU_GAMES.needs(game_id), pendu.hint, body.version, body.payment)


@router.post(
    "/pendu/games/{id}/next",
    status_code=201,
    responses=refusals(
        *games.START_REFUSALS, StaleGame, errors.GameNotWon, errors.AlreadyContinued
    ),
)
async def next_level(
    caller: SignedIn, game_id: GameId, body: AtVersion | None = None
) -> Started[Game]:
    """After a win, start the next level's game and keep the points."""
    needs = PENDU_GAMES.needs(game_id, words=True)
    return await start(caller, needs, pendu.next_level, games.version_in(body))


games.add_shared_routes(
    router,
    PENDU_GAMES,
    "The players by the most points that they held on winning a game in the season.\n\n"
    "In a word contest: by words found, then by fewest penalties.",
)
