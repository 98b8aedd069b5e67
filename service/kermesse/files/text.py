"""What every reader shares: a file's bytes, and a safe way to speak of its lines."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from jeux.rules.errors import Malformed
from kermesse.errors import OperatorError
from kermesse.names import MAX_NAME_LENGTH, to_name

MAX_FILE_BYTES = 256 * 2**20
# A search holds the GIL to its end, so none goes through the whole of a huge cell.
CHARACTERS_SEARCHED = 1000

_Parsed = TypeVar("_Parsed")
_MAX_QUOTED_LENGTH = 40
_MAX_LISTED = 12
# What differs between two notes of one cause: quoted text, code points and numbers.
_PARTICULARS = re.compile(r'".*"|U\+\w+|[\d.]+')
_PASSWORD_HASH = re.compile(r"pbkdf2\S*|\$\S{16,}|[0-9a-f]{32,}", re.IGNORECASE)
# Python takes these for printable, yet they draw nothing.
_INVISIBLE_KIND = re.compile("FILLER|VARIATION SELECTOR|JOINER|INHERENT|PATTERN BLANK")


Wording = tuple[str, str]
"""A note in English and in French, in which `{}` stands for a text or a number."""


class Note(NamedTuple):
    """A remark on one line. A skipped title is worth a note, but is no fault."""

    line: int
    detail: str
    message: str = ""
    """The same in French. A score file's own notes have none: only its operator reads them."""
    is_fault: bool = False
    is_doubt: bool = False
    """Whether it tells of a guess that the host should check before anything is stored."""
    cells: Sequence[str] = ()
    """What a list's row held, if it was left out, so that the host can take it back."""
    unit: str = "line"
    """What `line` counts: the entries of a list that has no lines are words."""

    def __str__(self) -> str:
        return f"{self.unit} {self.line}: {self.detail}"


def note_on(line: int, wording: Wording, about: str | int = 0, **flags: Any) -> Note:
    shown = (quote(about), cite(about)) if isinstance(about, str) else (about, about)
    return Note(line, wording[0].format(shown[0]), wording[1].format(shown[1]), **flags)


def left_out(line: int, cause: Malformed, cells: Sequence[str] = ()) -> Note:
    detail, message = f"left out: {cause.detail}", f"Non retenu : {cause.message}"
    return Note(line, detail, message, is_fault=True, cells=cells)


def summarise(notes: Sequence[Note], in_full: int = 10) -> list[Note]:
    """Keep the first few notes, then one for each cause, which counts the others like it."""
    by_cause: dict[str, list[Note]] = {}
    for note in notes[in_full:]:
        by_cause.setdefault(_PARTICULARS.sub("", note.detail), []).append(note)
    summary = list(notes[:in_full])
    for note, *others in by_cause.values():
        if others:
            detail = f"{note.detail} (and {len(others):,} more like it)"
            message = f"{note.message} Autres cas semblables : {len(others)}."
            note = note._replace(detail=detail, message=message)
        summary.append(note)
    return summary


def read_file(path: Path, parse: Callable[[bytes], _Parsed]) -> _Parsed:
    """Parse a file for a command, whose refusal is one line that names the file."""
    try:
        if path.is_dir():
            raise unusable(path, "this is a folder, not a file")
        with path.open("rb") as file:
            # A pipe tells no size, so the read itself is bounded.
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise unusable(path, f"the file is larger than {MAX_FILE_BYTES // 2**20} MiB")
        return parse(data)
    except OSError as error:
        raise unusable(path, f"the file cannot be read ({error.strerror})") from None
    except Malformed as refusal:
        raise unusable(path, refusal.detail) from None


def read_name(typed: str) -> str:
    """Give a player's name as it is stored, or a refusal that quotes it."""
    try:
        # Cut, since normalising a long run of accents takes quadratic time.
        return to_name(typed[: 8 * MAX_NAME_LENGTH])
    except Malformed as refusal:
        raise Malformed(
            f"the name {quote(typed)} is not allowed. {refusal.detail}",
            f"le nom {cite(typed)} n'est pas permis. {refusal.message}",
        ) from None


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def unusable(source: Path | str, cause: str) -> OperatorError:
    return OperatorError(escape(f"{source}: {cause}"))


def quote(text: str, marks: str = '"{}"') -> str:
    """Quote text from a file for a message: short, escaped, and with no password hash."""
    shown = _PASSWORD_HASH.sub("…", text[:CHARACTERS_SEARCHED])
    if len(shown) > _MAX_QUOTED_LENGTH:
        shown = shown[:_MAX_QUOTED_LENGTH] + "…"
    return marks.format(escape(shown))


def cite(text: str) -> str:
    """Quote text for a French message."""
    return quote(text, "« {} »")


def list_some(texts: Sequence[str], show: Callable[[str], str] = quote) -> str:
    return ", ".join(map(show, texts[:_MAX_LISTED])) + (", …" if texts[_MAX_LISTED:] else "")


def escape(text: str) -> str:
    """Spell out what a terminal would obey or hide."""
    return "".join(map(_escape_character, text))


@lru_cache(maxsize=4096)
def _escape_character(character: str) -> str:
    shows = character.isprintable() and not _INVISIBLE_KIND.search(unicodedata.name(character, ""))
    return character if shows else character.encode("unicode_escape").decode()
