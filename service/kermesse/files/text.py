"""What every reader shares: a file's bytes, and a safe way to speak of its lines."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kermesse.errors import OperatorError

MAX_FILE_BYTES = 256 * 2**20

_MAX_QUOTED_LENGTH = 40
_NOTES_IN_FULL = 10
# What differs between two notes of one cause: quoted text, code points and numbers.
_PARTICULARS = re.compile(r'".*"|U\+\w+|[\d.]+')
_PASSWORD_HASH = re.compile(r"pbkdf2\S*|\$\S{16,}|[0-9a-f]{32,}", re.IGNORECASE)
# Python takes these for printable, yet they draw nothing.
_INVISIBLE_KIND = re.compile("FILLER|VARIATION SELECTOR|JOINER|INHERENT|PATTERN BLANK")


class Unreadable(ValueError):
    """Why a line or a value cannot be read, in words that are safe to log."""


@dataclass(frozen=True, slots=True)
class Note:
    """A word about one line. A skipped title is worth a note, but is no fault."""

    line: int
    cause: str
    is_fault: bool = True
    unit: str = "line"
    """What `line` counts: the entries of a list that has no lines are words."""
    more_like_it: int = 0

    def __str__(self) -> str:
        others = f" and {self.more_like_it:,} more like it" if self.more_like_it else ""
        return f"{self.unit} {self.line}{others}: {self.cause}"


def summarise(notes: Sequence[Note]) -> list[Note]:
    """The first few notes, then one for each cause, which counts the others like it."""
    by_cause: dict[tuple[str, bool], list[Note]] = {}
    for note in notes[_NOTES_IN_FULL:]:
        by_cause.setdefault((_PARTICULARS.sub("", note.cause), note.is_fault), []).append(note)
    counts = (replace(alike[0], more_like_it=len(alike) - 1) for alike in by_cause.values())
    return [*notes[:_NOTES_IN_FULL], *counts]


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise unusable(path, "this is a folder, not a file")
        if path.stat().st_size <= MAX_FILE_BYTES:
            with path.open("rb") as file:
                # A pipe tells no size, so the read is bounded too.
                data = file.read(MAX_FILE_BYTES + 1)
            if len(data) <= MAX_FILE_BYTES:
                return data
    except OSError as error:
        raise unusable(path, f"the file cannot be read ({error.strerror})") from None
    raise unusable(path, f"the file is larger than {MAX_FILE_BYTES // 2**20} MiB")


def unusable(source: Path | str, cause: str) -> OperatorError:
    return OperatorError(escape(f"{source}: {cause}"))


def quote(text: str) -> str:
    """Text from a file as a message may show it: short, escaped, and with no password hash."""
    shown = _PASSWORD_HASH.sub("…", text)
    if len(shown) > _MAX_QUOTED_LENGTH:
        shown = shown[:_MAX_QUOTED_LENGTH] + "…"
    return f'"{escape(shown)}"'


def escape(text: str) -> str:
    """Spell out what a terminal would obey or hide."""
    return "".join(
        character
        if character.isprintable() and not _INVISIBLE_KIND.search(unicodedata.name(character, ""))
        else character.encode("unicode_escape").decode()
        for character in text
    )
