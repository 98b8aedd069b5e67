"""What a class knows: a contest's words and report, a pupil's record, and practice."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidateAs,
)
from pydantic_core import to_json

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc
from kermesse.actions.hosting import pendu_review
from kermesse.actions.lessons import practice, pupil_record, report
from kermesse.actions.play import word_contests
from kermesse.api.callers.roles import RoomHost
from kermesse.api.http.bodies import LARGE_BODY
from kermesse.api.http.fields import Body, Paged, PageQuery, SeasonNumber, Text, Texts
from kermesse.api.http.routing import Router
from kermesse.api.transactions import change, read, read_at_length
from kermesse.files.words import MAX_CLUE_LENGTH, MAX_OTHER_SPELLINGS, WordEntry, to_entry

router = Router(prefix="/host", tags=["host"])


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
    if isinstance(sent, list) and sent:
        word_contests.check_length(len(sent))
    return sent


def _not_empty(entries: list[WordEntry]) -> list[WordEntry]:
    word_contests.check_length(len(entries))
    return entries


ContestWord = Annotated[
    WordEntry,
    ValidateAs(NewWord, lambda sent: to_entry(sent.word, sent.clue, sent.also or ())),
    BeforeValidator(_as_object, json_schema_input_type=str | NewWord),
]
Words = Annotated[
    list[ContestWord],
    BeforeValidator(_not_too_many),
    AfterValidator(word_contests.without_repeats),
    Doc(maxItems=word_contests.MAX_WORDS),
]
ContestWords = Annotated[Words, AfterValidator(_not_empty), Doc(minItems=1)]
WhichSeason = Annotated[SeasonNumber, Query()]


class NewPracticeList(Body):
    words: Words = Field(description="An empty list takes it away.")


class SeasonPageQuery(PageQuery):
    season: SeasonNumber = None


@router.get("/pendu/report", response_model=report.Report)
async def get_report(caller: RoomHost, season: WhichSeason = None) -> Response:
    """The words of a contest that need teaching again, and what each player made of them."""
    # It grows with the players and the words, so it is written off the event loop.
    written = await read_at_length(caller, lambda here: to_json(report.read(here, season)))
    return Response(written, media_type="application/json")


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
    """One player's word contests, those that they missed included, and their words to review."""
    return await read_at_length(caller, pupil_record.read_contests, name, query.page)


@router.get("/practice")
async def get_practice_list(caller: RoomHost) -> practice.PracticeList:
    """The list that the room's players practise on."""
    return await read(caller, practice.read_list)


@router.put("/practice", openapi_extra=LARGE_BODY)
async def give_practice_list(caller: RoomHost, body: NewPracticeList) -> practice.PracticeList:
    """Give the room's players a list to practise on, with or without clues."""
    return await change(caller, practice.give_list, body.words)
