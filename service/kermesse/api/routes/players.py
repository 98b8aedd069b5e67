"""Signing up and in, and what anyone may see of a player."""

from typing import Annotated

from fastapi import Path, Query, Response
from pydantic import AfterValidator, BaseModel, Field

from jeux.rules.errors import Malformed
from kermesse import errors
from kermesse.actions import accounts, board
from kermesse.actions.seat import Answer
from kermesse.api.caller import Caller
from kermesse.api.fields import Body, Limit, Money, Text, Time, examples
from kermesse.api.routing import resource
from kermesse.api.service import Address, TheService
from kermesse.api.spec import refusing
from kermesse.names import MAX_NAME_LENGTH, to_name
from kermesse.passwords import MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH, to_new_password

router = resource("players")

Name = Annotated[
    Text,
    AfterValidator(to_name),
    Field(
        description=f"1 to {MAX_NAME_LENGTH} letters and digits, once trimmed. After the first "
        "character, also space `-` `_` `.` `'` `’`. Case does not count.",
        json_schema_extra={"minLength": 1},
    ),
]
NewPassword = Annotated[
    Text,
    AfterValidator(to_new_password),
    Field(json_schema_extra={"minLength": MIN_PASSWORD_LENGTH, "maxLength": MAX_PASSWORD_LENGTH}),
]
Rank = Annotated[int, Field(ge=1, description="1 plus the number of richer players.")]

EXAMPLE_NAME, EXAMPLE_PASSWORD = "Ada", "barbe à papa"


class SignIn(Body):
    model_config = examples({"name": EXAMPLE_NAME, "password": EXAMPLE_PASSWORD})

    name: Name
    password: Text


class SignUp(SignIn):
    password: NewPassword


class Stats(BaseModel):
    """A game given up counts as lost."""

    spins: int
    bets: int
    pendu_won: int
    pendu_lost: int
    battles_won: int
    battles_lost: int


class Player(BaseModel):
    name: str
    balance: Money
    rank: Rank
    created_at: Time
    stats: Stats
    claimable: bool = Field(description="Imported with no password: a sign-up takes it over.")


class Session(BaseModel):
    token: str = Field(description="Send it as `Authorization: Bearer TOKEN`.")
    expires_at: Time
    player: Player


class BoardRow(BaseModel):
    rank: Rank
    name: str
    balance: Money


class Board(BaseModel):
    items: list[BoardRow] = Field(description="Richest first, ties by name.")
    total: int


@router.post(
    "/players",
    status_code=201,
    response_model=Session,
    openapi_extra=refusing(errors.NameTaken, errors.RateLimited, errors.Unavailable),
)
async def sign_up(body: SignUp, service: TheService, address: Address) -> Answer:
    """Start here. Paste the answer's `token` into **Authorize**."""
    service.limits.count_sign_in(address, body.name)
    return await service.accounts.sign_up(body.name, body.password)


@router.post(
    "/sessions",
    status_code=201,
    response_model=Session,
    openapi_extra=refusing(errors.WrongCredentials, errors.RateLimited, errors.Unavailable),
)
async def sign_in(body: SignIn, service: TheService, address: Address) -> Answer:
    """Get a new token, which lasts 30 days."""
    async with service.limits.password_attempt(address, body.name):
        return await service.accounts.sign_in(body.name, body.password)


@router.delete("/sessions/current", status_code=204, response_class=Response)
async def sign_out(caller: Caller) -> None:
    """End the token that this request carries."""
    await caller.write(accounts.sign_out)


@router.get(
    "/players", response_model=Board, openapi_extra=refusing(errors.NotFound, errors.Unavailable)
)
async def get_board(
    service: TheService,
    limit: Limit = 20,
    offset: Annotated[int | None, Query(ge=0, le=10**12, description="Rows to skip.")] = None,
    around: Annotated[str | None, Query(description="Centre the page on this player.")] = None,
) -> Answer:
    """One page of the board, by `offset` or `around` a player."""
    if offset is not None and around is not None:
        raise Malformed("Give `offset` or `around`, not both.")
    return await service.runner.read(board.read_board, limit, offset or 0, around)


@router.get("/players/{name}", response_model=Player, openapi_extra=refusing(errors.Unavailable))
async def get_player(
    service: TheService, name: Annotated[str, Path(examples=[EXAMPLE_NAME])]
) -> Answer:
    """Any player's balance, rank and record."""
    return await service.runner.read(board.read_player, name, service.settings.claim_imported)
