"""The server's host creates and deletes rooms."""

from typing import Annotated

from fastapi import Path, Response
from pydantic import AfterValidator, BeforeValidator, Field

from jeux.rules.draws import MAX_SEED_LENGTH
from jeux.rules.shapes import Doc, Named
from kermesse import errors
from kermesse.actions.context import ROOM_ID
from kermesse.actions.hosting import rooms
from kermesse.actions.play import stalls
from kermesse.api.callers.roles import RoomHost, ServerHost
from kermesse.api.http.bodies import LARGE_BODY
from kermesse.api.http.fields import Body, Paged, Text, Texts, length
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.http.rules_field import RulesFile
from kermesse.api.transactions import change, read, work_on_file
from kermesse.files.words import check_words

router = Router(prefix="/host/rooms", tags=["rooms"])

Title = Annotated[Text, AfterValidator(rooms.to_title), length(rooms.MAX_TITLE_LENGTH)]
Seed = Annotated[Text, AfterValidator(rooms.to_seed), length(MAX_SEED_LENGTH)]
RoomId = Annotated[Text, AfterValidator(rooms.to_room_id), Doc(pattern=f"^{ROOM_ID.pattern}$")]
BoardReaders = Annotated[rooms.Boards, Named("BoardReaders")]
Stalls = Annotated[
    list[stalls.Stall],
    BeforeValidator(lambda sent: stalls.to_stalls(sent) if isinstance(sent, list) else sent),
]


class RoomChange(Body):
    """What is left out stays as it is."""

    title: Title | None = None
    closed: bool | None = Field(None, description="Only the host adds players to a closed room.")
    rules: RulesFile | None = Field(
        None, description="Replaces the room's own whole. What it leaves out is the server's."
    )
    words: Texts | None = Field(
        None, description="Replaces the room's own whole. Null goes back to the server's."
    )
    stalls: Stalls | None = Field(None, description="The games to leave open. At first, all.")
    boards: BoardReaders | None = Field(None, description=rooms.BOARDS_MEANING)
    self_deletion: bool | None = Field(
        None,
        description="Whether players may delete themselves. False in a new closed room.",
    )

    async def choices(self, caller: RoomHost) -> rooms.Choices:
        choices: rooms.Choices = {}
        if self.title is not None:
            choices["title"] = self.title
        if self.closed is not None:
            choices["closed"] = self.closed
        if self.stalls is not None:
            choices["stalls"] = self.stalls
        if self.self_deletion is not None:
            choices["self_deletion"] = self.self_deletion
        if "boards" in self.model_fields_set:
            choices["boards"] = self.boards
        if "rules" in self.model_fields_set:
            choices["rules"] = self.rules
        if "words" in self.model_fields_set:
            # A long list takes a second or two.
            choices["words"] = await work_on_file(caller, self._own_words)
        return choices

    def _own_words(self) -> rooms.OwnWords | None:
        return None if self.words is None else rooms.to_own_words(check_words(self.words))


class NewRoom(RoomChange):
    """With no rules or words of its own, a room uses the server's."""

    id: RoomId
    seed: Seed | None = Field(None, description="Deals every player the same luck, for good.")


@router.post(
    "",
    status_code=201,
    responses=refusals(errors.RoomTaken, errors.TooManyRooms),
    openapi_extra=LARGE_BODY,
)
async def create_room(caller: ServerHost, body: NewRoom) -> rooms.CreatedRoom:
    """Every route is then served again under `/rooms/ID`. Keep the answer's `key`."""
    choices = await body.choices(caller)
    return await change(caller, rooms.create, body.id, body.seed, choices)


@router.get("")
async def list_rooms(caller: ServerHost, query: Paged) -> rooms.Rooms:
    """Every room, `main` included."""
    return await read(caller, rooms.read_list, query.page)


@router.delete(
    "/{id}", status_code=204, response_class=Response, responses=refusals(errors.MainRoom)
)
async def delete_room(caller: ServerHost, slug: Annotated[str, Path(alias="id")]) -> None:
    """The room and all that it held are gone for good."""
    await change(caller, rooms.delete, slug)
