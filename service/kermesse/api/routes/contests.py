"""A room's host: its seasons and contests, and their results."""

import re
from datetime import MAXYEAR, datetime
from typing import Annotated, Any

from fastapi import Query, Response
from pydantic import (
    Field,
    PlainValidator,
    WithJsonSchema,
)

from jeux.rules.errors import Malformed
from kermesse.actions.hosting import results, seasons
from kermesse.actions.lessons import contests
from kermesse.actions.play import word_contests
from kermesse.api.callers.roles import RoomHost
from kermesse.api.http.bodies import LARGE_BODY
from kermesse.api.http.fields import Body, Texts
from kermesse.api.http.idempotency import Replayable
from kermesse.api.http.problems import refusals
from kermesse.api.http.routing import Router
from kermesse.api.routes.lessons import ContestWords, WhichSeason
from kermesse.api.routes.rooms import Title
from kermesse.api.transactions import change, change_once, read_at_length
from kermesse.errors import NotAContest, NotFound
from kermesse.system.clock import to_ms

router = Router(prefix="/host", tags=["host"])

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


class NewSeason(Body):
    """This route needs no body."""

    ends_at: MomentMs | None = Field(default=None, description="Makes it a timed contest.")
    games_each: int | None = Field(
        default=None,
        ge=1,
        le=seasons.MAX_GAMES_EACH,
        description="The games of pendu, and the duels, that each player may start.",
    )
    words: ContestWords | None = Field(
        default=None, description="Makes it a word contest: each player meets each word once."
    )
    keep_balances: bool | None = Field(
        default=None, description="Leaves wallets alone. If left out, true with `words` only."
    )
    title: Title | None = None
    spelling: bool | None = Field(
        default=None, description="Makes it a spelling contest. Every word then needs a clue."
    )


class SeasonChange(Body):
    ends_at: MomentMs | None = Field(description="A past time ends it now. Null lifts its end.")


class SeasonMending(Body):
    """What is not sent stays as it is."""

    title: Title | None = Field(None, description="Null takes it away.")
    left_out: Annotated[Texts, Field(max_length=word_contests.MAX_WORDS)] | None = Field(
        None, description="All the words that are to count for nothing in reports and records."
    )


@router.post("/seasons", status_code=201, openapi_extra=LARGE_BODY)
async def start_season(
    caller: RoomHost, body: NewSeason | None = None
) -> Replayable[seasons.Season]:
    """Keep the final boards, close the games in play, and by default reset the balances."""
    body = body or NewSeason()
    plan = seasons.Plan(
        body.ends_at,
        body.games_each,
        body.words or (),
        body.keep_balances,
        body.title,
        bool(body.spelling),
    )
    season = await change_once(caller, seasons.start, plan)
    await _reach_every_player(caller)
    return season


@router.patch("/seasons/current")
async def change_season(caller: RoomHost, body: SeasonChange) -> seasons.Season:
    """End the season now, extend it or reopen it. No score changes."""
    return await change(caller, seasons.move_end, body.ends_at)


@router.patch("/seasons/{number}")
async def mend_season(caller: RoomHost, number: str, body: SeasonMending) -> contests.MendedSeason:
    """Rename a season, or leave words out of its report, records and marks. Ranks stay."""
    mending: contests.Mending = {"title": body.title} if "title" in body.model_fields_set else {}
    if body.left_out is not None:
        mending["left_out"] = body.left_out
    return await change(caller, contests.mend, _to_season(number), mending)


@router.delete(
    "/seasons/{number}", status_code=204, response_class=Response, responses=refusals(NotAContest)
)
async def delete_season(caller: RoomHost, number: str) -> None:
    """Delete a word contest. If it is the current one, free play opens. Wallets stay."""
    await change(caller, contests.delete, _to_season(number))
    await _reach_every_player(caller)


@router.get("/results", response_class=Response, responses=_CSV)
async def get_results(
    caller: RoomHost,
    season: WhichSeason = None,
    by: Annotated[
        results.BoardName | None,
        Query(description="Rank by this board, and count the season's play alone."),
    ] = None,
) -> Response:
    """The season's results, as CSV that a French spreadsheet opens right."""
    table = await read_at_length(caller, results.as_csv, season, by)
    name = f"{caller.slug}-{by}" if by else caller.slug
    attachment = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(table, headers=attachment, media_type="text/csv")


def _to_season(number: str) -> int:
    if not re.fullmatch("[0-9]{1,12}", number):
        raise NotFound("A season is named by its number.", "Cette saison n'existe pas.")
    return int(number)


async def _reach_every_player(caller: RoomHost) -> None:
    """Finish starting a season, which takes several steps in a large room."""
    await caller.service.runner.take_all_steps(
        lambda tx: seasons.reset_next_players(tx, caller.slug)
    )
