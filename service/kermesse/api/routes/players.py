"""Signing up and in, and what others may see of a player."""

from typing import Annotated

from pydantic import AfterValidator, Field

from kermesse import errors
from kermesse.actions import accounts, board, profiles
from kermesse.actions.members import Session
from kermesse.api.callers import Anyone, SignedIn, Viewer
from kermesse.api.fields import Body, Name, Text
from kermesse.api.routes.games import PagedBoard
from kermesse.api.routing import Router
from kermesse.passwords import MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH, to_new_password

router = Router("players")

NewPassword = Annotated[
    Text,
    AfterValidator(to_new_password),
    Field(json_schema_extra={"minLength": MIN_PASSWORD_LENGTH, "maxLength": MAX_PASSWORD_LENGTH}),
]


class SignIn(Body):
    name: Name
    password: Text


class SignUp(SignIn):
    password: NewPassword


@router.route(
    "POST",
    "/players",
    allow=Anyone,
    refusals=(errors.NameTaken, errors.SignUpClosed, errors.RoomFull, errors.RateLimited),
    status_code=201,
)
async def sign_up(caller: Anyone, body: SignUp) -> Session:
    """Start here. Paste the answer's `token` into **Authorize**."""
    caller.service.limits.count_sign_in(caller.address, caller.slug, body.name)
    return await caller.service.accounts.sign_up(caller.slug, body.name, body.password)


@router.route(
    "POST",
    "/sessions",
    allow=Anyone,
    refusals=(errors.WrongCredentials, errors.RateLimited),
    status_code=201,
)
async def sign_in(caller: Anyone, body: SignIn) -> Session:
    """Get a new token, which lasts 30 days."""
    attempt = caller.password_attempt(body.name)
    return await caller.service.accounts.sign_in(caller.slug, body.name, body.password, attempt)


@router.route("DELETE", "/sessions/current", allow=SignedIn)
async def sign_out(caller: SignedIn) -> None:
    """End the token that this request carries."""
    await caller.write(accounts.sign_out)


@router.route("GET", "/players", allow=Viewer)
async def get_board(caller: Viewer, query: PagedBoard) -> board.Board:
    """One page of the casino's board, by `offset` or `around` a player."""
    return await caller.read(board.read_casino_board, query.window)


@router.route("GET", "/players/{name}", allow=Viewer)
async def get_player(caller: Viewer, name: str) -> profiles.Player:
    """Any player's balance, rank and record."""
    return await caller.read(profiles.read_player, name)
