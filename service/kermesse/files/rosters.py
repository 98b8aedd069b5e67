"""Reads a roster: the names of a class, as a school's software or a spreadsheet saves them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from jeux.rules.errors import Malformed
from kermesse.files.cells import MAX_LINE_LENGTH
from kermesse.files.decoding import decode_lines
from kermesse.files.lists import (
    Row,
    find_header,
    has_letters,
    note_header,
    note_title,
    read_rows,
    without_numbering,
)
from kermesse.files.name_columns import find_name_columns
from kermesse.files.text import Note, Unreadable, quote, read_bytes
from kermesse.names import MAX_NAME_LENGTH, loose_key, to_name

# Anything longer is a sentence.
_MAX_LENGTH_TO_SHORTEN = 2 * MAX_NAME_LENGTH
_TITLE = re.compile(
    r"""
    \b (?: classes? | liste | [ée]l[èe]ves | effectifs? | total | moyenne | ann[ée]e
         | coll[èe]ge | lyc[ée]e | [ée]cole | professeure? | [ée]dit[ée] | export[ée]? | page\ \d+
         | class | students | pupils | roster | school | teacher ) \b
    | ^ (?: [1-6]\ ?(?:e|[èe]me|nde|[èe]?re) | c[em][12] | cp | terminale ) (?:\ ?\w{1,2})? $
    | ^ [3-6]\ ?[a-z] $
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Roster:
    """Both lists are in the file's order. No two names would be taken for one."""

    names: list[str]
    notes: list[Note]


def read_roster(path: Path) -> Roster:
    """Raises OperatorError only if the file cannot be read as text."""
    separator, rows = read_rows(list(decode_lines(read_bytes(path), str(path))))
    notes: list[Note] = []
    entries = dict(_find_entries(rows, separator, notes))
    names = []
    first_lines: dict[str, int] = {}
    for line, typed in zip(entries, without_numbering(list(entries.values())), strict=True):
        try:
            name = _to_player_name(typed)
            if (first_line := first_lines.setdefault(loose_key(name), line)) != line:
                raise Unreadable(
                    f"{quote(name)} is already on line {first_line}; "
                    "if they are two people, add an initial or a number to one"
                )
        except Unreadable as cause:
            notes.append(Note(line, f"left out: {cause}"))
            continue
        if len(typed) > MAX_NAME_LENGTH:
            cause_told = (
                f"shortened to {quote(name)}: a name has up to {MAX_NAME_LENGTH} characters"
            )
            notes.append(Note(line, cause_told, is_fault=False))
        names.append(name)
    return Roster(names, sorted(notes, key=lambda note: note.line))


def _find_entries(rows: list[Row], separator: str, notes: list[Note]) -> Iterator[tuple[int, str]]:
    """Give each name as it is typed, with its line, and add a note for every other row."""
    start = find_header(rows, lambda row: bool(find_name_columns(row.cells)), _is_title)
    notes += map(note_title, rows[: start or 0])
    header: Row | None = None
    places: tuple[int, ...] = ()
    for index, row in enumerate(rows[start:], start or 0):
        if len(row.text) > MAX_LINE_LENGTH and index != start:
            notes.append(Note(row.line, f"left out: it has over {MAX_LINE_LENGTH} characters"))
        elif index == start or _is_another_header(row, header):
            header, places = row, find_name_columns(row.cells)
            notes.append(note_header(row, places))
        elif _is_title(row):
            notes.append(note_title(row))
        else:
            try:
                parts = _read_cells(row, header, places, separator) if header else _read_line(row)
            except Unreadable as cause:
                notes.append(Note(row.line, f"left out: {cause}"))
                continue
            typed = unicodedata.normalize("NFC", " ".join(" ".join(parts).split()))
            if not all(parts):
                cause_told = f"read as {quote(typed)}: the first or the last name is missing"
                notes.append(Note(row.line, cause_told, is_fault=False))
            yield row.line, typed


def _is_another_header(row: Row, header: Row | None) -> bool:
    """Joined files and printed pages repeat their header, perhaps in another order."""
    return (header is not None and row.cells == header.cells) or (
        len(find_name_columns(row.cells)) == 2
    )


def _is_title(row: Row) -> bool:
    """A heading or a count, such as `Classe de 6e B` or `Total;28`."""
    texts = [cell for cell in row.cells if has_letters(cell)]
    return len(texts) == 1 and _TITLE.search(texts[0]) is not None


def _read_line(row: Row) -> list[str]:
    texts = [cell for cell in row.cells if has_letters(cell)]
    if len(texts) > 1:
        raise Unreadable(
            "it has several columns, and no header says which is what; "
            "write one name a line, or add a first line such as Nom;Prénom"
        )
    return texts or row.filled[:1]


def _read_cells(row: Row, header: Row, places: tuple[int, ...], separator: str) -> list[str]:
    parts = [row.cell(place) for place in places]
    if separator == "," and any(row.cells[len(header.cells) :]):
        if len(header.cells) > 1:
            raise Unreadable(
                "it has more cells than the header; put quotes around one with a comma"
            )
        parts = [",".join(row.filled)]
    if not any(parts):
        raise Unreadable("there is no name")
    if len(parts) == 2:
        # Registers list every first name: "Ada, Augusta".
        return [parts[0].partition(",")[0], parts[1]]
    family, _, given = parts[0].partition(",")
    return [given, family] if has_letters(given) else parts


def _to_player_name(typed: str) -> str:
    if not has_letters(typed):
        raise Unreadable(f"{quote(typed)} has no letter" if typed else "there is no name")
    try:
        return to_name(_shortened(typed) if len(typed) <= _MAX_LENGTH_TO_SHORTEN else typed)
    except Malformed as refusal:
        raise Unreadable(f"the name {quote(typed)} is not allowed. {refusal.detail}") from None


def _shortened(name: str) -> str:
    """Words become initials, from the last, until the name fits. The first stays whole."""
    for word in reversed(list(re.finditer(r"(?<=[ '’-])[^\W\d_]{3,}", name))):
        if len(name) > MAX_NAME_LENGTH:
            name = f"{name[: word.start() + 1]}.{name[word.end() :]}"
    return name
