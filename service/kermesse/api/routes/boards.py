"""The query that every board takes."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Query
from pydantic import BaseModel, Field

from jeux.rules.errors import Malformed
from kermesse.actions.context import InRoom
from kermesse.actions.players.board import Window
from kermesse.api.callers.roles import Anyone
from kermesse.api.http.fields import Limit, SeasonNumber
from kermesse.api.transactions import read_at_length, read_shared

_Board = TypeVar("_Board")

_MAX_SEARCH_LENGTH = 100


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
        """Read a page. Those who ask for the same one at the same moment share the answer."""
        for other in ("offset", "search"):
            if self.around is not None and getattr(self, other) is not None:
                raise Malformed(f"Give `{other}` or `around`, not both.")
        window = Window(self.limit, self.offset or 0, self.around, self.season, self.search)
        if self.search:
            # A stranger must not take the room's turn at long reads.
            await caller.confirm_admission()
            return await read_at_length(caller, action, window)
        page = (caller.slug, caller.scope["route"].path, window)
        return await read_shared(
            caller, lambda here: here.tx.once(page, lambda: action(here, window))
        )


PagedBoard = Annotated[BoardQuery, Query()]
