"""A room's host: its settings, its players and its seasons."""

from datetime import MAXYEAR, datetime
from typing import Annotated, Any

from fastapi import Query, Response
from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from jeux.rules.errors import InsufficientFunds, Malformed
from jeux.rules.money import to_change_cents
from kermesse import errors
from kermesse.actions import members, profiles, results, rooms, seasons, wallet
from kermesse.actions.context import InRoom
from kermesse.api.bodies import MAX_ROOM_BODY_BYTES
from kermesse.api.callers import Replayable, RoomHost
from kermesse.api.fields import Body, Empty, Name, Paged, SeasonNumber, Text, length
from kermesse.api.routes.rooms import RoomChange
from kermesse.api.routing import Router
from kermesse.clock import to_ms
from kermesse.passwords import generate_password
from kermesse.texts import to_line

router = Router("host", "/host")

_MAX_REASON_LENGTH = 200
_CSV: dict[int | str, Any] = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}


def _to_moment_ms(written: object) -> int:
    try:
        moment = datetime.fromisoformat(written.upper()) if isinstance(written, str) else None
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None or moment.year == MAXYEAR:
        raise Malformed(
            "A time is written as in RFC 3339, with its zone: 2030-06-30T16:00:00+02:00.",
            "Cette date n'est pas valide.",
        )
    return to_ms(moment)


MomentMs = Annotated[
    int, PlainValidator(_to_moment_ms), WithJsonSchema({"type": "string", "format": "date-time"})
]
ChangeCents = Annotated[
    int,
    PlainValidator(to_change_cents),
    WithJsonSchema(
        {
            "description": "Euros to add, or with a minus sign to take away. Not zero.",
            "anyOf": [{"type": "number"}, {"type": "string"}],
        }
    ),
]
Reason = Annotated[
    Text,
    AfterValidator(lambda reason: to_line(reason, "A reason", _MAX_REASON_LENGTH)),
    length(_MAX_REASON_LENGTH),
]


class ExternalSignIn(Body):
    external_id: Text = Field(min_length=1, max_length=128, description="Your own id for them.")
    name: str | None = Field(
        None, description="A wish, used only when the player is created, and never refused."
    )


class PlayerName(Body):
    name: Name


class NewAdjustment(Body):
    change: ChangeCents
    reason: Reason


class NewSeason(Body):
    """This route needs no body."""

    ends_at: MomentMs | None = Field(default=None, description="Makes it a timed contest.")
    games_each: int | None = Field(
        default=None,
        ge=1,
        le=seasons.MAX_GAMES_EACH,
        description="The games of pendu, and the duels, that each player may start.",
    )


@router.route("PATCH", "/room", allow=RoomHost, max_body_bytes=MAX_ROOM_BODY_BYTES)
async def change_room(caller: RoomHost, body: RoomChange) -> rooms.ChangedRoom:
    """It holds at once. Games in play keep their rules and their word."""
    return await caller.change(rooms.change, await body.choices())


@router.route("POST", "/key", allow=RoomHost)
async def renew_key(caller: RoomHost, body: Empty | None = None) -> rooms.RoomKey:
    """Make a new key for this room. Its earlier one ends."""
    return await caller.change(rooms.renew_key)


@router.route("POST", "/sessions", allow=RoomHost, refusals=[errors.RoomFull], status_code=201)
async def open_session(caller: RoomHost, body: ExternalSignIn) -> members.Session:
    """For a bot: find the player with this `external_id`, or create one. The token lasts a day."""
    return await caller.write(
        lambda here: members.session_for(here, body.external_id, body.name), lock=False
    )


@router.route(
    "POST",
    "/players",
    allow=RoomHost,
    refusals=(errors.NameTaken, errors.RoomFull),
    status_code=201,
)
async def add_player(caller: RoomHost, body: PlayerName) -> members.AddedPlayer:
    """Add a player, with a password that a child can type from a slip of paper."""
    password = generate_password()
    password_hash = await caller.service.accounts.hash(password)

    def add(here: InRoom) -> profiles.Player:
        return profiles.show(here, members.add(here, body.name, password_hash))

    return {"player": await caller.change(add), "password": password}


@router.route("GET", "/players", allow=RoomHost)
async def list_players(caller: RoomHost, query: Paged) -> members.HostedPlayers:
    """The room's players, with their scores for the season."""
    return await caller.read(members.read_list, query.page)


@router.route("GET", "/results", allow=RoomHost, response_class=Response, responses=_CSV)
async def get_results(
    caller: RoomHost, season: Annotated[SeasonNumber, Query()] = None
) -> Response:
    """The season's results, as CSV that a French spreadsheet opens right."""
    table = await caller.read(results.as_csv, season)
    attachment = {"Content-Disposition": f'attachment; filename="{caller.slug}.csv"'}
    return Response(table, headers=attachment, media_type="text/csv")


@router.route("PATCH", "/players/{name}", allow=RoomHost, refusals=[errors.NameTaken])
async def rename_player(caller: RoomHost, name: str, body: PlayerName) -> profiles.Player:
    """Their money, history and tokens stay."""
    return await caller.change(members.rename, name, body.name)


@router.route("POST", "/players/{name}/password", allow=RoomHost)
async def reset_password(
    caller: RoomHost, name: str, body: Empty | None = None
) -> members.PasswordReset:
    """Give the player a new password. Their tokens end, and so does any lockout."""
    password = generate_password()
    await caller.change(members.set_password, name, await caller.service.accounts.hash(password))
    return {"password": password}


@router.route("DELETE", "/players/{name}", allow=RoomHost)
async def delete_player(caller: RoomHost, name: str) -> None:
    """The player and all their records are gone for good, from past seasons' boards too."""
    await caller.change(members.remove, name)


@router.route(
    "POST",
    "/players/{name}/adjustments",
    allow=RoomHost,
    refusals=[InsufficientFunds],
    status_code=201,
)
async def adjust_balance(
    caller: RoomHost, name: str, body: NewAdjustment
) -> Replayable[wallet.LedgerEntry]:
    """Add a signed amount to whatever the balance then is."""
    return await caller.change_once(wallet.adjust, name, body.change, body.reason)


@router.route("POST", "/seasons", allow=RoomHost, status_code=201)
async def start_season(
    caller: RoomHost, body: NewSeason | None = None
) -> Replayable[seasons.Season]:
    """Keep the final boards, bring balances back to the start, and close the games in play."""
    body = body or NewSeason()
    season = await caller.change_once(seasons.start, body.ends_at, body.games_each)
    await caller.service.runner.take_all_steps(lambda tx: seasons.go_on(tx, caller.slug))
    return season
