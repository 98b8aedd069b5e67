"""What the routes of several games have in common."""

from typing import Annotated, Generic, TypeVar

from fastapi import Path, Query
from pydantic import BaseModel, Field

from jeux.rules.errors import Malformed
from jeux.rules.status import Status
from kermesse import errors
from kermesse.actions.board import Window
from kermesse.api.fields import Body, Limit, PageQuery, SeasonNumber

_Status = TypeVar("_Status", bound=Status)

START_REFUSALS = (errors.TooManyGames, errors.NoGamesLeft, errors.SeasonOver)
MOVE_REFUSALS = (errors.StaleGame, errors.SeasonOver)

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

    @property
    def window(self) -> Window:
        if self.offset is not None and self.around is not None:
            raise Malformed("Give `offset` or `around`, not both.")
        return Window(self.limit, self.offset or 0, self.around, self.season)


PagedBoard = Annotated[BoardQuery, Query()]


def version_in(body: AtVersion | None) -> int | None:
    return body.version if body else None
