"""What the routes of pendu and of the duel have in common."""

from typing import Annotated

from fastapi import Path, Query
from pydantic import BaseModel, Field

from jeux.rules.status import Status
from kermesse.api.fields import Hex64, Time

GameId = Annotated[str, Path(alias="id", description="The `id` that the game was started with.")]
StatusFilter = Annotated[Status | None, Query(description="Only those with this status.")]


class LastingGame(BaseModel):
    id: str
    status: Status
    created_at: Time
    seed: Hex64 | None = Field(description="Null while playing.")
