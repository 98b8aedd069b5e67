"""Signing up and in, and what others may see of a player."""

from typing import Annotated

from fastapi import Response
from pydantic import AfterValidator, Field

from kermesse import errors
from kermesse.actions.players import accounts, board, profiles
from kermesse.actions.players.members import Session
from kermesse.api.callers.roles import Anyone, BoardViewer, SignedIn
from kermesse.api.http.fields import Body, Name, Text
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.routes.boards import PagedBoard
from kermesse.api.transactions import change_own, read_shared
from kermesse.values.passwords import MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH, to_new_password

router = Router(tags=["players"])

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


@router.post(
    "/players",
    status_code=201,
    responses=refusals(errors.NameTaken, errors.SignUpClosed, errors.RoomFull, errors.RateLimited),
)
async def sign_up(caller: Anyone, body: SignUp) -> Session:
    """Start here. Paste the answer's `token` into **Authorize**."""
    caller.service.limits.count_sign_in(caller.address, caller.slug, body.name)
    return await caller.service.accounts.sign_up(
        caller.slug, body.name, body.password, may_claim=caller.may_claim()
    )


@router.post(
    "/sessions", status_code=201, responses=refusals(errors.WrongCredentials, errors.RateLimited)
)
async def sign_in(caller: Anyone, body: SignIn) -> Session:
    """Get a new token, which lasts 30 days."""
    attempt = caller.service.limits.attempts_at(caller.address, caller.slug, body.name)
    return await caller.service.accounts.sign_in(caller.slug, body.name, body.password, attempt)


@router.delete("/sessions/current", status_code=204, response_class=Response)
async def sign_out(caller: SignedIn) -> None:
    """End the token that this request carries."""
    await change_own(caller, accounts.sign_out)


@router.get("/players")
async def get_board(caller: BoardViewer, query: PagedBoard) -> board.Board:
    """One page of the casino's board, by `offset`, `around` a player, or by a `search`."""
    return await query.read(caller, board.read_casino_board)


@router.get("/players/{name}")
async def get_player(caller: BoardViewer, name: str) -> profiles.Player:
    """Any player's balance, rank and record."""
    return await read_shared(caller, profiles.read_player, name)
