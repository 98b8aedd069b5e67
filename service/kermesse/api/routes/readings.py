"""Reads a host's file and changes nothing, so that they can correct it before using it."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from fastapi import Query
from pydantic import BaseModel, Field

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.hosting.pendu_review import Word, show_word
from kermesse.api.callers.roles import RoomHost
from kermesse.api.http.bodies import LARGE_BODY
from kermesse.api.http.routing import Router
from kermesse.api.transactions import work_on_file
from kermesse.files import text
from kermesse.files.choices import NAME_ROLES, WORD_ROLES, Choices, ListTable, Separator, to_choices
from kermesse.files.rosters import parse_roster
from kermesse.files.words import parse_words

router = Router(prefix="/host/readings", tags=["host"])

_Parsed = TypeVar("_Parsed")

# Somebody reads the answer, and each faulty entry costs the whole server a note.
_MAX_ENTRIES = 10_000

_FILE = LARGE_BODY | {
    "requestBody": {
        "description": "A file's bytes: text, `.xlsx` or `.ods`. In curl, `--data-binary @FILE`.",
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class Note(TypedDict):
    line: int
    detail: Annotated[str, Doc("In English.")]
    message: Annotated[str, Doc("In French.")]


Notes = Annotated[list[Note], Doc("What was left out, changed or guessed.")]


class RosterReading(TypedDict):
    items: Annotated[list[str], Doc("Names that a player may have.")]
    notes: Notes
    table: ListTable


class WordsReading(TypedDict):
    items: list[Word]
    notes: Notes
    table: ListTable


class _ListQuery(BaseModel):
    sheet: str | None = Field(None, description="By default, the first that shows something.")
    separator: Separator | None = Field(
        None, description="The dash needs a space on each side, and stands for `–` and `—` too."
    )
    header: bool | None = Field(None, description="Whether the table's first row holds labels.")
    columns: str | None = Field(
        None,
        description="A role for each column, between commas: `word` and `clue` for words, or "
        "`last_name`, `first_name` and `name` for a roster. An empty role skips a column, and "
        "roles may repeat.",
    )


ListQuery = Annotated[_ListQuery, Query()]


@router.post("/roster", openapi_extra=_FILE)
async def read_roster(caller: RoomHost, query: ListQuery) -> RosterReading:
    """The names in a class list. What the query does not say is guessed."""
    roster, table = await _parse(caller, parse_roster, query, NAME_ROLES)
    notes = _show(text.summarise(roster.notes))
    return {"items": roster.names, "notes": notes, "table": table}


@router.post("/words", openapi_extra=_FILE)
async def read_words(caller: RoomHost, query: ListQuery) -> WordsReading:
    """The words in a list, with their clues. What the query does not say is guessed."""
    words, table = await _parse(caller, parse_words, query, WORD_ROLES)
    items = list(map(show_word, words.entries))
    return {"items": items, "notes": _show(words.notes), "table": table}


async def _parse(
    caller: RoomHost,
    parse: Callable[[bytes, Choices, int], _Parsed],
    query: ListQuery,
    roles: Sequence[str],
) -> _Parsed:
    if caller.is_multipart:
        raise Malformed(
            "Send the file's bytes as the body, not as a form: in curl, --data-binary @FILE."
        )
    said = to_choices(roles, **query.model_dump())
    return await work_on_file(caller, parse, await caller.body(), said, _MAX_ENTRIES)


def _show(notes: Sequence[text.Note]) -> list[Note]:
    return [{"line": note.line, "detail": note.detail, "message": note.message} for note in notes]
