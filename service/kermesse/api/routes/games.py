"""What the routes of several games have in common."""

from collections.abc import Callable
from typing import Annotated, Generic, TypeVar

from fastapi import Path, Query
from pydantic import BaseModel, Field

from jeux.rules.errors import Malformed
from jeux.rules.status import Status
from kermesse import errors
from kermesse.actions.context import InRoom
from kermesse.actions.players.board import Window
from kermesse.api.callers import Anyone
from kermesse.api.fields import Body, Limit, PageQuery, SeasonNumber
from kermesse.api.transactions import read, read_at_length

_Status = TypeVar("_Status", bound=Status)
_Board = TypeVar("_Board")

_MAX_SEARCH_LENGTH = 100

STALL_REFUSALS = (errors.StallClosed, errors.SeasonOver)
START_REFUSALS = (*STALL_REFUSALS, errors.TooManyGames, errors.NoGamesLeft)
MOVE_REFUSALS = (*STALL_REFUSALS, errors.StaleGame)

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


class BoardQuery(BaseModel):
    limit: Limit = 20
    offset: int | None = Field(None, ge=0, le=10**12, description="Rows to skip.")
    around: str | None = Field(None, description="Centre the page on this player.")
    season: SeasonNumber = None
    search: str | None = Field(
        None,
        max_length=_MAX_SEARCH_LENGTH,
        description="Only names that hold each of these words, whatever the case, accents and "
        "hyphens. `total` then counts those.",
    )

    async def read(self, caller: Anyone, action: Callable[[InRoom, Window], _Board]) -> _Board:
        for other in ("offset", "search"):
            if self.around is not None and getattr(self, other) is not None:
                raise Malformed(f"Give `{other}` or `around`, not both.")
        window = Window(self.limit, self.offset or 0, self.around, self.season, self.search)
        return await (read_at_length if self.search else read)(caller, action, window)


PagedBoard = Annotated[BoardQuery, Query()]


def version_in(body: AtVersion | None) -> int | None:
    return body.version if body else None
