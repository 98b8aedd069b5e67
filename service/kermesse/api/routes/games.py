"""The routes, and the parts of routes, that all games of several moves have in common."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Generic, TypeVar, get_type_hints

from fastapi import APIRouter, Path, Query
from pydantic import Field

from jeux.rules.errors import GameOver
from jeux.rules.shapes import typed_dict
from jeux.rules.status import Status
from kermesse import errors
from kermesse.actions.answers import NewestFirst, NextCursor
from kermesse.actions.play.moves import Decision, Snapshot
from kermesse.actions.play.scored_games import ScoredKind
from kermesse.actions.players import board
from kermesse.api.callers.roles import BoardViewer, SignedIn
from kermesse.api.http.fields import Body, Empty, PageQuery
from kermesse.api.http.idempotency import Replayable, Started
from kermesse.api.http.problems import refusals
from kermesse.api.moves import play, start
from kermesse.api.routes.boards import PagedBoard
from kermesse.api.transactions import read_own, read_own_at_length

_Status = TypeVar("_Status", bound=Status)

STALL_REFUSALS = (errors.StallClosed, errors.SeasonOver)
START_REFUSALS = (*STALL_REFUSALS, errors.TooManyGames, errors.NoGamesLeft)
MOVE_REFUSALS = (*STALL_REFUSALS, errors.StaleGame, GameOver)

GameId = Annotated[str, Path(alias="id", description="The `id` that the game was started with.")]
Version = Annotated[
    int | None,
    Field(ge=0, description="If the game's `version` is another, nothing is played."),
]


class AtVersion(Body):
    """This route needs no body."""

    version: Version = None


class GamesQuery(PageQuery, Generic[_Status]):
    status: _Status | None = Field(None, description="Only those with this status.")


def add_start(
    router: APIRouter,
    kind: ScoredKind[Any, Any],
    action: Callable[[Snapshot], Decision[Any]],
    description: str,
) -> None:
    """Add the route that starts a game for which the player has nothing to choose."""

    @router.post(
        kind.built_in.path,
        name=f"start_{kind.built_in.item}",
        description=description,
        status_code=201,
        response_model=kind.answer_type,
        responses=refusals(*START_REFUSALS),
    )
    async def start_game(caller: SignedIn, body: Empty | None = None) -> Started[Any]:
        return await start(caller, kind.needs(), action)


def add_shared_routes(
    router: APIRouter, kind: ScoredKind[Any, Any], board_description: str
) -> None:
    """Add the routes that give up a game, list and read the player's own, and give the board."""
    game, shown = kind.built_in, kind.answer_type
    page_fields = {"items": NewestFirst[shown], "next": NextCursor}  # type: ignore[valid-type]
    status_type = get_type_hints(shown, include_extras=True)["status"]

    @router.post(
        f"{game.path}/{{id}}/forfeit",
        name=f"forfeit_{game.item}",
        response_model=shown,
        responses=refusals(*MOVE_REFUSALS),
    )
    async def forfeit(
        caller: SignedIn, game_id: GameId, body: AtVersion | None = None
    ) -> Replayable[Any]:
        """Give up, and see what the game kept secret. It counts as a loss."""
        return await play(caller, kind.needs(game_id), kind.forfeit, version_in(body))

    @router.get(
        game.path,
        name=f"list_{game.item}s",
        description=f"Your own {game.item}s.",
        response_model=typed_dict(f"{shown.__name__}s", page_fields, None),
    )
    async def list_own(
        caller: SignedIn,
        query: Annotated[GamesQuery[status_type], Query()],  # type: ignore[valid-type]
    ) -> Any:
        return await read_own_at_length(caller, kind.read_list, query.status, query.page)

    @router.get(
        f"{game.path}/{{id}}",
        name=f"get_{game.item}",
        description=f"One of your own {game.item}s.",
        response_model=shown,
    )
    async def get_own(caller: SignedIn, game_id: GameId) -> Any:
        return await read_own(caller, kind.read_one, game_id)

    @router.get(game.board_path, name=f"get_{game.name}_board", description=board_description)
    async def get_board(caller: BoardViewer, query: PagedBoard) -> board.ScoreBoard:
        return await query.read(caller, partial(board.read_board, name=game.name))


def version_in(body: AtVersion | None) -> int | None:
    return body.version if body else None
