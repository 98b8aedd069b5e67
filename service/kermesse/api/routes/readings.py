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
from kermesse.files.choices import (
    NAME_ROLES,
    SEPARATOR_NAMES,
    WORD_ROLES,
    Choices,
    Separator,
    to_choices,
)
from kermesse.files.rosters import parse_roster
from kermesse.files.tables import COLUMNS_SHOWN, Table
from kermesse.files.words import parse_words

router = Router(prefix="/host/readings", tags=["host"])

_Parsed = TypeVar("_Parsed")

# Somebody reads the answer, and each faulty entry costs the whole server a note.
_MAX_ENTRIES = 10_000
_LEFT_OUT_IN_FULL = 500
_ROWS_SHOWN = 10
_CHARACTERS_SHOWN = 200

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
    cells: Annotated[list[str], Doc("What the row held, if it was left out. Otherwise empty.")]


class ListTable(TypedDict):
    """The choices that were used, and what they were applied to."""

    sheets: Annotated[list[str], Doc("Those that are visible and hold data. A text has none.")]
    sheet: Annotated[str | None, Doc("Null until one of several is chosen: nothing is read.")]
    separator: Annotated[str | None, Doc("Null in a file that has columns of its own.")]
    header: bool
    columns: Annotated[list[str], Doc("Each column's role, or an empty text.")]
    rows: Annotated[
        list[list[str]],
        Doc("The first 10, header included, cut to 100 cells of 200 characters."),
    ]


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
    sheet: str | None = Field(None, description="Needed if several hold data.")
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
    return {"items": roster.names, "notes": _show(roster.notes), "table": _preview(table)}


@router.post("/words", openapi_extra=_FILE)
async def read_words(caller: RoomHost, query: ListQuery) -> WordsReading:
    """The words in a list, with their clues. What the query does not say is guessed."""
    words, table = await _parse(caller, parse_words, query, WORD_ROLES)
    items = list(map(show_word, words.entries))
    return {"items": items, "notes": _show(words.notes), "table": _preview(table)}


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
    """Give each row that was left out, so that it can be taken back, and a summary of the rest."""
    shown = text.summarise([note for note in notes if not note.cells])
    shown += text.summarise([note for note in notes if note.cells], _LEFT_OUT_IN_FULL)
    return [
        {"line": n.line, "detail": n.detail, "message": n.message, "cells": _cut(n.cells)}
        for n in sorted(shown, key=lambda note: note.line)
    ]


def _preview(table: Table) -> ListTable:
    rows = [row for row in [table.header, *table.rows[:_ROWS_SHOWN]] if row][:_ROWS_SHOWN]
    places = range(min(max((len(row.cells) for row in rows), default=0), COLUMNS_SHOWN))
    return {
        "sheets": list(table.sheet.names),
        "sheet": table.sheet.name,
        "separator": SEPARATOR_NAMES.get(table.separator, table.separator),
        "header": table.header is not None,
        "columns": [*table.columns, *[""] * len(places)][: len(places)],
        "rows": [_cut(list(map(row.cell, places))) for row in rows],
    }


def _cut(cells: Sequence[str]) -> list[str]:
    return [cell[:_CHARACTERS_SHOWN] for cell in cells[:COLUMNS_SHOWN]]
