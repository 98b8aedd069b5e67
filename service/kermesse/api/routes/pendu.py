"""Pendu (hangman)."""

from functools import partial
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Query
from pydantic import AfterValidator, Field, model_validator

from jeux.rules import errors
from jeux.rules.pendu.game import LAST_LEVEL
from jeux.rules.pendu.letters import to_letter, to_word
from jeux.rules.pendu.moves import Payment
from jeux.rules.pendu.view import GameStatus
from kermesse.actions.play import pendu
from kermesse.actions.play.pendu import PENDU_GAMES, Game
from kermesse.actions.players import board
from kermesse.api.callers import SignedIn, Viewer
from kermesse.api.fields import Body, Text
from kermesse.api.idempotency import Replayable, Started
from kermesse.api.problems import refusals
from kermesse.api.routes import games
from kermesse.api.routes.games import AtVersion, GameId, GamesQuery, PagedBoard, Version
from kermesse.api.routing import Route
from kermesse.api.transactions import play, read_own, read_own_at_length, start

router = APIRouter(prefix="/pendu", tags=["pendu"], route_class=Route)

_MOVE_REFUSALS = (*games.MOVE_REFUSALS, errors.GameOver)

PagedGames = Annotated[GamesQuery[GameStatus], Query()]


class NewGame(Body):
    """This route needs no body."""

    # openapi-typescript would require a field whose schema has a `default`.
    level: int = Field(default_factory=lambda: 1, ge=1, le=LAST_LEVEL, description="1 if left out.")


class NewGuess(Body):
    """Either a letter or a word. Case, accents, spaces, hyphens and apostrophes do not count."""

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


@router.post("/games", status_code=201, responses=refusals(*games.START_REFUSALS))
async def start_game(caller: SignedIn, body: NewGame | None = None) -> Started[Game]:
    """Start with no points, at level 1 unless you choose another.

    In a word contest, it deals your next word.
    """
    level = body.level if body else 1
    return await start(caller, PENDU_GAMES.needs(words=True), pendu.start, level)


@router.post("/games/{id}/guesses", responses=refusals(*_MOVE_REFUSALS))
async def make_guess(caller: SignedIn, game_id: GameId, body: NewGuess) -> Replayable[pendu.Guess]:
    """Try a letter, or the whole word."""
    needs = PENDU_GAMES.needs(game_id)
    return await play(caller, needs, pendu.guess, body.version, body.letter, body.word)


@router.post(
    "/games/{id}/hints",
    responses=refusals(*_MOVE_REFUSALS, errors.HintUnavailable, errors.NotEnoughPoints),
)
async def take_hint(caller: SignedIn, game_id: GameId, body: NewHint) -> Replayable[pendu.Hint]:
    """Show one hidden letter, for a penalty or for points."""
    return await play(caller, PENDU_GAMES.needs(game_id), pendu.hint, body.version, body.payment)


@router.post(
    "/games/{id}/next",
    status_code=201,
    responses=refusals(
        *games.START_REFUSALS, *games.MOVE_REFUSALS, errors.GameNotWon, errors.AlreadyContinued
    ),
)
async def next_level(
    caller: SignedIn, game_id: GameId, body: AtVersion | None = None
) -> Started[Game]:
    """After a win, start the next level's game and keep the points."""
    needs = PENDU_GAMES.needs(game_id, words=True)
    return await start(caller, needs, pendu.next_level, games.version_in(body))


@router.post("/games/{id}/forfeit", responses=refusals(*_MOVE_REFUSALS))
async def forfeit_game(
    caller: SignedIn, game_id: GameId, body: AtVersion | None = None
) -> Replayable[Game]:
    """Give up, and learn the word. It counts as a loss."""
    return await play(
        caller, PENDU_GAMES.needs(game_id), PENDU_GAMES.forfeit, games.version_in(body)
    )


@router.get("/games")
async def list_games(caller: SignedIn, query: PagedGames) -> pendu.Games:
    """Your own games."""
    return await read_own_at_length(caller, PENDU_GAMES.read_list, query.status, query.page)


@router.get("/games/{id}")
async def get_game(caller: SignedIn, game_id: GameId) -> Game:
    """One of your own games."""
    return await read_own(caller, PENDU_GAMES.read_one, game_id)


@router.get("/board")
async def get_pendu_board(caller: Viewer, query: PagedBoard) -> board.ScoreBoard:
    """The players by the most points that they held on winning a game in the season.

    In a word contest: by words found, then by fewest penalties.
    """
    return await query.read(caller, partial(board.read_board, name=PENDU_GAMES.listed.name))
