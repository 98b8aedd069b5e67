"""A room's host: its settings and its players."""

from typing import Annotated

from fastapi import Response
from pydantic import Field

from kermesse import errors
from kermesse.actions.context import InRoom
from kermesse.actions.hosting import rooms
from kermesse.actions.players import members, profiles, slips
from kermesse.api.callers.roles import RoomHost
from kermesse.api.http.bodies import LARGE_BODY
from kermesse.api.http.fields import Body, Empty, Name, Paged, Text
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.routes.rooms import RoomChange
from kermesse.api.transactions import change, read, write
from kermesse.values.passwords import generate_password

router = Router(prefix="/host", tags=["host"])

ExternalId = Annotated[
    Text,
    Field(
        min_length=1, max_length=members.MAX_EXTERNAL_ID_LENGTH, description="Your own id for them."
    ),
]


class ExternalSignIn(Body):
    external_id: ExternalId
    name: str | None = Field(
        None, description="A wish, used only when the player is created, and never refused."
    )


class PlayerName(Body):
    name: Name


@router.patch("/room", responses=refusals(errors.RoomTaken), openapi_extra=LARGE_BODY)
async def change_room(caller: RoomHost, body: RoomChange) -> rooms.ChangedRoom:
    """It holds at once. Games in play keep their rules and their word."""
    action = rooms.change if caller.has_server_key else rooms.change_own
    return await change(caller, action, await body.choices(caller))


@router.post("/key")
async def renew_key(caller: RoomHost, body: Empty | None = None) -> rooms.RoomKey:
    """Make a new key for this room. Its earlier one ends."""
    return await change(caller, rooms.renew_key)


@router.post("/sessions", status_code=201, responses=refusals(errors.RoomFull))
async def open_session(caller: RoomHost, body: ExternalSignIn) -> members.Session:
    """For a bot: find the player with this `external_id`, or create one. The token lasts a day."""
    return await write(
        caller, lambda here: members.session_for(here, body.external_id, body.name), lock=False
    )


@router.post("/players", status_code=201, responses=refusals(errors.NameTaken, errors.RoomFull))
async def add_player(caller: RoomHost, body: PlayerName) -> members.AddedPlayer:
    """Add a player, with a password that a child can type from a slip of paper."""
    password = generate_password()
    password_hash = await caller.service.accounts.hash(password)

    def add(here: InRoom) -> members.AddedPlayer:
        player = members.add(here, body.name, password_hash)
        slips.note_owed(here, player)
        return {**members.show_slip(player, password), "player": profiles.show(here, player)}

    return await change(caller, add)


@router.get("/players")
async def list_players(caller: RoomHost, query: Paged) -> members.HostedPlayers:
    """The room's players, with their scores for the season."""
    return await read(caller, members.read_list, query.page)


@router.patch("/players/{name}", responses=refusals(errors.NameTaken))
async def rename_player(caller: RoomHost, name: str, body: PlayerName) -> profiles.Player:
    """Their money, history and tokens stay."""
    return await change(caller, members.rename, name, body.name)


@router.post("/players/{name}/password")
async def reset_password(
    caller: RoomHost, name: str, body: Empty | None = None
) -> members.PasswordReset:
    """Give the player a new password. Their tokens end, and so does any lockout."""
    # A wrong name must not cost a hash.
    await read(caller, InRoom.player_named, name)
    password = generate_password()
    password_hash = await caller.service.accounts.hash(password)
    player = await change(caller, members.set_password, name, password_hash)
    return members.show_slip(player, password)


@router.delete("/players/{name}", status_code=204, response_class=Response)
async def delete_player(caller: RoomHost, name: str) -> None:
    """The player and all their records are gone for good, from past seasons' boards too."""
    await change(caller, members.remove, name)
