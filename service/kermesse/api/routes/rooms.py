"""The server's host creates and deletes rooms."""

import asyncio
from typing import Annotated

from fastapi import Path
from pydantic import AfterValidator, Field

from jeux.rules.draws import MAX_SEED_LENGTH
from jeux.rules.shapes import Doc
from kermesse import errors
from kermesse.actions import rooms
from kermesse.actions.context import ROOM_ID
from kermesse.api.bodies import MAX_ROOM_BODY_BYTES
from kermesse.api.callers import ServerHost
from kermesse.api.fields import Body, Paged, Text, length
from kermesse.api.routing import Router
from kermesse.files.rules import RulesFile
from kermesse.files.words import check_words

router = Router("rooms", "/host/rooms")

Title = Annotated[Text, AfterValidator(rooms.to_title), length(rooms.MAX_TITLE_LENGTH)]
Seed = Annotated[Text, AfterValidator(rooms.to_seed), length(MAX_SEED_LENGTH)]
RoomId = Annotated[Text, AfterValidator(rooms.to_room_id), Doc(pattern=f"^{ROOM_ID.pattern}$")]


class RoomChange(Body):
    """What is left out stays as it is."""

    title: Title | None = None
    closed: bool | None = Field(None, description="Only the host adds players to a closed room.")
    rules: RulesFile | None = Field(
        None, description="Replaces the room's own whole. Null goes back to the server's."
    )
    words: list[Text] | None = Field(
        None, description="Replaces the room's own whole. Null goes back to the server's."
    )

    async def choices(self) -> rooms.Choices:
        choices: rooms.Choices = {}
        if self.title is not None:
            choices["title"] = self.title
        if self.closed is not None:
            choices["closed"] = self.closed
        if "rules" in self.model_fields_set:
            choices["rules"] = self.rules
        if "words" in self.model_fields_set:
            # A long list takes a second or two.
            choices["words"] = await asyncio.to_thread(self._own_words)
        return choices

    def _own_words(self) -> rooms.OwnWords | None:
        return None if self.words is None else rooms.to_own_words(check_words(self.words))


class NewRoom(RoomChange):
    """With no rules or words of its own, a room uses the server's."""

    id: RoomId
    seed: Seed | None = Field(None, description="Deals every player the same luck, for good.")


@router.route(
    "POST",
    "",
    allow=ServerHost,
    refusals=(errors.RoomTaken, errors.TooManyRooms),
    status_code=201,
    max_body_bytes=MAX_ROOM_BODY_BYTES,
)
async def create_room(caller: ServerHost, body: NewRoom) -> rooms.CreatedRoom:
    """Every route is then served again under `/rooms/ID`. Keep the answer's `key`."""
    return await caller.change(rooms.create, body.id, body.seed, await body.choices())


@router.route("GET", "", allow=ServerHost)
async def list_rooms(caller: ServerHost, query: Paged) -> rooms.Rooms:
    """Every room, `main` included."""
    return await caller.read(rooms.read_list, query.page)


@router.route("DELETE", "/{id}", allow=ServerHost, refusals=[errors.MainRoom])
async def delete_room(caller: ServerHost, slug: Annotated[str, Path(alias="id")]) -> None:
    """The room and all that it held are gone for good."""
    await caller.change(rooms.delete, slug)
