"""A room's host: its seasons and word contests, and their results."""

from datetime import MAXYEAR, datetime
from typing import Annotated, Any

from fastapi import Query, Response
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidateAs,
    WithJsonSchema,
)

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc
from kermesse.actions.hosting import pendu_review, results, seasons
from kermesse.actions.lessons import pupil_record
from kermesse.actions.play import word_contests
from kermesse.api.callers.roles import RoomHost
from kermesse.api.http.bodies import LARGE_BODY
from kermesse.api.http.fields import Body, Paged, PageQuery, SeasonNumber, Text, Texts
from kermesse.api.http.idempotency import Replayable
from kermesse.api.http.routing import Router
from kermesse.api.routes.rooms import Title
from kermesse.api.transactions import change, change_once, read, read_at_length
from kermesse.files.words import MAX_CLUE_LENGTH, MAX_OTHER_SPELLINGS, WordEntry, to_entry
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


class NewWord(Body):
    word: Text
    clue: Annotated[Text, Doc(maxLength=MAX_CLUE_LENGTH)] | None = None
    also: Annotated[Texts, Doc(maxItems=MAX_OTHER_SPELLINGS)] | None = Field(
        None, description="Other spellings that are just as right."
    )


def _as_object(sent: object) -> object:
    if not isinstance(sent, str | dict):
        raise Malformed("An entry is a text, or an object with a `word` and perhaps a `clue`.")
    return {"word": sent} if isinstance(sent, str) else sent


def _not_too_many(sent: object) -> object:
    if isinstance(sent, list):
        word_contests.check_length(len(sent))
    return sent


ContestWord = Annotated[
    WordEntry,
    ValidateAs(NewWord, lambda sent: to_entry(sent.word, sent.clue, sent.also or ())),
    BeforeValidator(_as_object, json_schema_input_type=str | NewWord),
]
ContestWords = Annotated[
    list[ContestWord],
    BeforeValidator(_not_too_many),
    AfterValidator(word_contests.without_repeats),
    Doc(minItems=1, maxItems=word_contests.MAX_WORDS),
]
WhichSeason = Annotated[SeasonNumber, Query()]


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


class SeasonPageQuery(PageQuery):
    season: SeasonNumber = None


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
    await caller.service.runner.take_all_steps(
        lambda tx: seasons.reset_next_players(tx, caller.slug)
    )
    return season


@router.patch("/seasons/current")
async def change_season(caller: RoomHost, body: SeasonChange) -> seasons.Season:
    """End the season now, extend it or reopen it. No score changes."""
    return await change(caller, seasons.move_end, body.ends_at)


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


@router.get("/pendu/games")
async def list_hosted_games(
    caller: RoomHost, query: Annotated[SeasonPageQuery, Query()]
) -> pendu_review.HostedGames:
    """Every player's games of pendu in the season, with their words and mistakes."""
    return await read(caller, pendu_review.read_games, query.season, query.page)


@router.get("/pendu/words")
async def list_contest_words(caller: RoomHost, season: WhichSeason = None) -> pendu_review.Words:
    """The words and clues of the season's word contest."""
    return await read(caller, pendu_review.read_words, season)


@router.get("/players/{name}/contests")
async def list_player_contests(
    caller: RoomHost, name: str, query: Paged
) -> pupil_record.PlayerContests:
    """One player's word contests, those that they missed since their enrolment included."""
    return await read_at_length(caller, pupil_record.read_contests, name, query.page)
