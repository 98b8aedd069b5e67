"""Reads a roster: the names of a class, as a school's software or a spreadsheet saves them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from jeux.rules.errors import Malformed
from kermesse.files import lists
from kermesse.files.decoding import MAX_LINES
from kermesse.files.labels import find_name_columns
from kermesse.files.table import MAX_TITLE_ROWS, Row, find_header, note_header, note_title
from kermesse.files.text import Note, cite, left_out, quote, read_file, read_name
from kermesse.names import MAX_NAME_LENGTH, loose_key

# Anything longer is a sentence.
_MAX_LENGTH_TO_SHORTEN = 2 * MAX_NAME_LENGTH
_HEADING = re.compile(
    r"""
    \b (?: (?:l[ae]s?|m[ae]s?|notre)\ )?
       (?: classes? | liste | [ée]l[èe]ves | effectifs? | total | moyenne | ann[ée]e
         | coll[èe]ge | lyc[ée]e | [ée]cole | professeure? | [ée]dit[ée] | export[ée]? | page\ \d+
         | class | students | pupils | roster | school | teacher ) \b
    | ^ (?: [1-6]\ ?(?:e|[èe]me|nde|[èe]?re) | c[em][12] | cp | terminale ) (?:\ ?\w{1,2})? $
    | ^ [3-6]\ ?[a-z] $
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CAPITALISED_WORDS = re.compile(r"[A-ZÀ-Þ][^\W\d]+(?:[ -][A-ZÀ-Þ][^\W\d]+)+")
# A password that `add-players` printed beside a name.
_PASSWORD = re.compile("[b-df-hj-np-tv-z]{5}-[b-df-hj-np-tv-z]{5}")


class Roster(NamedTuple):
    """What a roster gives, in its own order. No two names would be taken for one."""

    names: list[str]
    notes: list[Note]


def read_roster(path: Path) -> Roster:
    return read_file(path, parse_roster)


def parse_roster(data: bytes, most: int = MAX_LINES) -> Roster:
    """Read a roster's bytes. Raises Malformed only if the whole file cannot be read."""
    notes: list[Note] = []
    rows = lists.read_rows(data, notes, most)
    names: dict[str, tuple[int, str]] = {}
    for line, typed in lists.limited(
        lists.read_code(rows, notes) or _find_names(rows, notes), most
    ):
        try:
            name = _to_player_name(line, typed, notes)
            if first := names.get(loose_key(name)):
                raise Malformed(
                    f"{quote(name)} is already on line {first[0]}; "
                    "if they are two people, add an initial or a number to one",
                    f"{cite(name)} est déjà à la ligne {first[0]}. "
                    "Si ce sont deux personnes, ajoutez une initiale à l'une d'elles.",
                )
            names[loose_key(name)] = line, name
        except Malformed as cause:
            notes.append(left_out(line, cause))
    return Roster([name for _, name in names.values()], sorted(notes, key=lambda note: note.line))


def _find_names(rows: list[Row], notes: list[Note]) -> Iterator[tuple[int, str]]:
    """Give each name as it is typed, with its line, and add a note for every other row."""
    for above, below in pairwise(row.filled for row in rows[:MAX_TITLE_ROWS]):
        if len(above) == len(below) == 1 and len(find_name_columns(above + below)) == 2:
            raise Malformed(*lists.ONE_CELL_A_LINE)
    start = find_header(rows, lambda row: len(find_name_columns(row.cells)), _is_title)
    notes += map(note_title, rows[: start or 0])
    top, rows = (None, rows) if start is None else (rows[start], rows[start + 1 :])
    if top is None or len(top.filled) == 1:
        rows = lists.plain_rows(rows, notes)
    header, places = top, find_name_columns(top.cells) if top else []
    marks = lists.find_marks([row.cell(min(places, default=0)) for row in rows])
    for row in [top, *rows] if top else rows:
        # Joined files and printed pages repeat their header, perhaps in another order.
        if (header and row.cells == header.cells) or len(find_name_columns(row.cells)) == 2:
            header, places = row, find_name_columns(row.cells)
            notes.append(note_header(row, places))
        elif _is_title(row):
            notes.append(note_title(row))
        else:
            try:
                name = _read_cells(row, header, places, marks) if header else _read_line(row)
                yield row.line, name
            except Malformed as cause:
                notes.append(left_out(row.line, cause))


def _is_title(row: Row) -> bool:
    """Tell a heading or a count, such as `Classe de 6e B` or `Total;28`, from `Anne Classe`."""
    texts = [cell for cell in row.cells if lists.has_letters(cell)]
    if len(texts) != 1 or not (heading := _HEADING.search(texts[0])):
        return False
    is_surname_first = heading[0].isupper() and not texts[0].isupper()
    return not (_CAPITALISED_WORDS.fullmatch(texts[0]) and (heading.start() or is_surname_first))


def _read_line(row: Row) -> str:
    texts = [cell for cell in row.cells if lists.has_letters(cell) and not _PASSWORD.match(cell)]
    if len(texts) > 1:
        raise Malformed(
            "it has several columns, and no header says which is what; "
            "write one name a line, or add a first line such as Nom;Prénom",
            "cette ligne a plusieurs colonnes. Ajoutez une première ligne telle que Nom;Prénom.",
        )
    return (texts or row.filled)[0]


def _read_cells(row: Row, header: Row, places: list[int], marks: re.Pattern[str]) -> str:
    whole = row.cut_to(len(header.cells))
    if whole is not row and len(header.cells) > 1:
        raise Malformed(
            "it has more cells than the header; put quotes around one with a comma",
            "cette ligne a plus de cases que l'en-tête, sans doute à cause d'une virgule.",
        )
    parts = [marks.sub("", whole.cell(place)) for place in places]
    if not all(parts):
        raise Malformed("a first or a last name is missing", "il manque le nom ou le prénom.")
    before_comma, _, after_comma = parts[0].partition(",")
    if len(parts) == 2:
        # Registers list every first name: "Ada, Augusta".
        return f"{before_comma} {parts[1]}"
    return f"{after_comma} {before_comma}" if lists.has_letters(after_comma) else parts[0]


def _to_player_name(line: int, typed: str, notes: list[Note]) -> str:
    """Check a name. The words of a long one become initials, from the last, until it fits."""
    if not lists.has_letters(typed):
        raise Malformed(f"{quote(typed)} has no letter", f"{cite(typed)} n'a aucune lettre.")
    whole = name = unicodedata.normalize("NFC", " ".join(typed.split())[:1000])
    for word in reversed(list(re.finditer(r"(?<=[ '’-])[^\W\d_]{3,}", whole))):
        if len(name) > MAX_NAME_LENGTH and len(whole) <= _MAX_LENGTH_TO_SHORTEN:
            name = f"{name[: word.start() + 1]}.{name[word.end() :]}"
    name = read_name(name)
    if len(whole) > MAX_NAME_LENGTH:
        detail = f"shortened to {quote(name)}: a name has up to {MAX_NAME_LENGTH} characters"
        notes.append(Note(line, detail, f"Ce nom trop long a été abrégé en {cite(name)}."))
    elif _HEADING.search(name):
        detail = f"read as a name, though it may be a title: {quote(name)}"
        notes.append(Note(line, detail, f"{cite(name)} a été lu comme un nom, et non un titre."))
    return name
