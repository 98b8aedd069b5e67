"""Reads a roster: the names of a class, as a school's software or a spreadsheet saves them."""

import re
import unicodedata
from typing import NamedTuple

from jeux.rules.errors import Malformed
from kermesse.files.choices import NOTHING_SAID, Choices
from kermesse.files.decoding import MAX_LINES
from kermesse.files.labels import find_name_columns, spread
from kermesse.files.rows import Row, find_header, find_separator, limited
from kermesse.files.tables import TITLE, Table, read_table
from kermesse.files.text import (
    CHARACTERS_SEARCHED,
    Note,
    cite,
    has_letters,
    left_out,
    note_on,
    quote,
    read_name,
)
from kermesse.names import MAX_NAME_LENGTH, loose_key

# Anything longer is a sentence.
_MAX_LENGTH_TO_SHORTEN = 2 * MAX_NAME_LENGTH
_HEADING = re.compile(
    r"""
    \b (?: (?:l[ae]s?|m[ae]s?|notre|des?)\ ){0,2}
       (?: classes? | liste | [ée]l[èe]ves | effectifs? | total | moyenne | ann[ée]e
         | coll[èe]ge | lyc[ée]e | [ée]cole | professeure? | [ée]dité | export[ée]? | page\ \d+
         | groupes? | filles | gar[çc]ons | absente?s
         | class | students | pupils | roster | school | teacher ) \b
    | ^ (?: [1-6]\ ?(?:e|[èe]me|nde|[èe]?re) | c[em][12] | cp | terminale ) (?:\ ?\w{1,2})? $
    | ^ [3-6]\ ?[a-z] $
    """,
    re.IGNORECASE | re.VERBOSE,
)
_IN_NO_NAME = re.compile(r"\D \d|:|\bM(?:me\b|\. )")
# A password that `add-players` printed beside a name.
_PASSWORD = re.compile("[b-df-hj-np-tv-z]{5}-[b-df-hj-np-tv-z]{5}")
_SURNAME_IN_CAPITALS = re.compile(r"(?:d[eu] |d['’])?[A-ZÀ-Þ'’-]{2,} .*[a-zß-ÿ]")
_NO_ROLES = (
    "nothing says which column is what; choose columns, such as last_name,first_name",
    "Rien ne dit ce que contient chaque colonne. Choisissez « Nom » et « Prénom » au-dessus.",
)
_TOO_WIDE = (
    "left out: it has more cells than the others; put quotes around one with a separator",
    "Non retenu : cette ligne a plus de cases que les autres.",
)
_NEW_HEADER = "skipped as a header; the first one holds", "Autre en-tête : seul le premier compte."
_SHORTENED = "shortened to {}, as it is too long", "Ce nom trop long a été abrégé en {}."
_MAY_BE_A_TITLE = "read as a name, though it may be a title: {}", "{} est peut-être un titre."
_DROPPED = "after the name, {} is not read", "Après le nom, {} n'a pas été lu."


class Roster(NamedTuple):
    """What a roster gives, in its own order. No two names would be taken for one."""

    names: list[str]
    notes: list[Note]


def parse_roster(
    data: bytes, said: Choices = NOTHING_SAID, most: int = MAX_LINES
) -> tuple[Roster, Table]:
    """Read a roster's bytes. Raises Malformed only if the whole file cannot be read."""
    table = read_table(data, said, most, find_separator)
    table.take_header(_find_header, lambda cells: len(find_name_columns(cells)) == 2)
    table.skip(filter(_is_title, table.rows), TITLE)
    table.skip((row for row in table.rows if _count_labels(row) == 2), _NEW_HEADER, is_doubt=True)
    _give_roles(table)
    table.doubt_first_row(_may_be_a_title)
    names: dict[str, tuple[int, str]] = {}
    for line, parts in limited(table.entries(_NO_ROLES), most):
        try:
            name = _to_player_name(line, parts, table.notes)
            if first := names.get(loose_key(name)):
                raise Malformed(
                    f"{quote(name)} is already on line {first[0]}; "
                    "if they are two people, add an initial or a number to one",
                    f"{cite(name)} est déjà à la ligne {first[0]}. "
                    "Si ce sont deux personnes, ajoutez une initiale à l'une d'elles.",
                )
            names[loose_key(name)] = line, name
        except Malformed as cause:
            table.notes.append(left_out(line, cause, [parts[role] for role in sorted(parts)]))
    notes = sorted(table.notes, key=lambda note: note.line)
    return Roster([name for _, name in names.values()], notes), table


def _give_roles(table: Table) -> None:
    """Follow the host or the labels, or else read one name a line. Choose among no columns."""
    header, rows = table.header, table.rows
    if header and table.separator == "," and table.labels:
        table.skip((r for r in rows if any(r.cells[len(header.cells) :])), _TOO_WIDE, is_fault=True)
    # Under a single label, the comma of `Martin, Léa` divides nothing.
    elif header and table.separator == "," and _count_labels(header) and not table.said.separator:
        table.separator, table.rows = "", [row.joined_from(0) for row in rows]
    if table.said.columns is not None:
        table.columns = table.said.columns
    elif header and _count_labels(header):
        table.columns = spread(header.cells, find_name_columns(header.cells))
    elif 2 * len(wide := [row for row in rows if len(_find_texts(row)) > 1]) <= len(rows):
        table.skip(wide, _TOO_WIDE, is_fault=True)
        table.align("name")


def _find_header(rows: list[Row]) -> int | None:
    """A row that labels both names is the header, whatever stands above it."""
    with_both = (index for index, row in enumerate(rows) if _count_labels(row) == 2)
    return next(with_both, find_header(rows, _count_labels, _may_be_a_title))


def _count_labels(row: Row) -> int:
    return len(find_name_columns(row.cells))


def _find_texts(row: Row) -> list[str]:
    return [cell for cell in map(row.cell, row.texts) if not _PASSWORD.match(cell)]


def _find_heading(row: Row) -> str | None:
    """Give a row's only text, if it has one of the words that titles have."""
    text, *others = _find_texts(row) or [""]
    return text if not others and _HEADING.search(text[:CHARACTERS_SEARCHED]) else None


def _may_be_a_title(row: Row) -> bool:
    return bool(_find_heading(row) or _IN_NO_NAME.search(row.filled[0]))


def _is_title(row: Row) -> bool:
    """Tell `Classe de 6e B` and `Total;28` from `Anne Classe`, which is shaped like a name."""
    text = _find_heading(row)
    return bool(text and (_IN_NO_NAME.search(text) or not has_letters(_HEADING.sub("", text))))


def _to_player_name(line: int, parts: dict[str, str], notes: list[Note]) -> str:
    if not all(parts.values()):
        raise Malformed("a first or a last name is missing", "il manque le nom ou le prénom.")
    # Registers list every first name: "Ada, Augusta".
    given, _, other_given = parts.get("first_name", "").partition(",")
    rest = " ".join(parts[role] for role in ("last_name", "name") if role in parts)
    rest, _, remark = rest.partition(" # ")
    before_comma, _, after_comma = rest.partition(",")
    if not given and has_letters(after_comma):
        given, rest = after_comma, before_comma
    if not has_letters(typed := f"{given} {rest}".strip()):
        raise Malformed(f"{quote(typed)} has no letter", f"{cite(typed)} n'a aucune lettre.")
    whole = unicodedata.normalize("NFC", " ".join(typed.split())[:CHARACTERS_SEARCHED])
    name = read_name(_shorten(whole, not given and bool(_SURNAME_IN_CAPITALS.match(whole))))
    if len(whole) > MAX_NAME_LENGTH:
        notes.append(note_on(line, _SHORTENED, name))
    elif _HEADING.search(name):
        notes.append(note_on(line, _MAY_BE_A_TITLE, name, is_doubt=True))
    notes += (note_on(line, _DROPPED, text.strip()) for text in (other_given, remark) if text)
    return name


def _shorten(name: str, starts_with_surname: bool) -> str:
    """Make initials of a long name's words, from the surname's end of it, until it fits."""
    if len(name) > _MAX_LENGTH_TO_SHORTEN:
        return name
    pieces = re.split(r"(?<=[ '’-])([^\W\d_]{3,})", f" {name}" if starts_with_surname else name)
    words = range(1, len(pieces), 2)
    for place in words if starts_with_surname else reversed(words):
        if len("".join(pieces).strip()) > MAX_NAME_LENGTH:
            pieces[place] = f"{pieces[place][0]}."
    return "".join(pieces).strip()
