"""Reads a host's file and changes nothing, so that they can correct it before using it."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from fastapi import APIRouter

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.hosting.pendu_review import Word, show_word
from kermesse.api.bodies import LARGE_BODY
from kermesse.api.callers import RoomHost
from kermesse.api.routing import Route
from kermesse.api.transactions import work_on_file
from kermesse.files import text
from kermesse.files.rosters import parse_roster
from kermesse.files.words import parse_words

router = APIRouter(prefix="/host/readings", tags=["host"], route_class=Route)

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


class WordsReading(TypedDict):
    items: list[Word]
    notes: Notes


@router.post("/roster", openapi_extra=_FILE)
async def read_roster(caller: RoomHost) -> RosterReading:
    """The names in a class list."""
    roster = await _parse(caller, parse_roster)
    return {"items": roster.names, "notes": _show(text.summarise(roster.notes))}


@router.post("/words", openapi_extra=_FILE)
async def read_words(caller: RoomHost) -> WordsReading:
    """The words in a list, with their clues."""
    words = await _parse(caller, parse_words)
    return {"items": list(map(show_word, words.entries)), "notes": _show(words.notes)}


async def _parse(caller: RoomHost, parse: Callable[[bytes, int], _Parsed]) -> _Parsed:
    if caller.is_multipart:
        raise Malformed(
            "Send the file's bytes as the body, not as a form: in curl, --data-binary @FILE."
        )
    return await work_on_file(caller, parse, await caller.body(), _MAX_ENTRIES)


def _show(notes: Sequence[text.Note]) -> list[Note]:
    return [{"line": note.line, "detail": note.detail, "message": note.message} for note in notes]
