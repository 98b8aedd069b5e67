"""Reads a roster: the names of a class, as a school's software or a spreadsheet saves them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from jeux.rules.errors import Malformed
from kermesse.files import lists
from kermesse.files.choices import NOTHING_SAID, Choices, ListTable, Table, to_groups
from kermesse.files.decoding import MAX_LINES
from kermesse.files.labels import find_name_columns
from kermesse.files.table import (
    MAX_TITLE_ROWS,
    Row,
    find_header,
    find_separator,
    note_header,
    note_title,
)
from kermesse.files.text import CHARACTERS_SEARCHED, Note, cite, left_out, quote, read_name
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
_SURNAME_IN_CAPITALS = re.compile(r"(?:d[eu] |d['’])?[A-ZÀ-Þ'’-]{2,} .*[a-zß-ÿ]")
_SURNAME_LABEL_FIRST = re.compile(r"(?i)noms?\b.{1,20}pr[ée]nom")
_NO_ROLES = (
    "nothing says which column is what; choose columns, such as last_name,first_name",
    "Rien ne dit ce que contient chaque colonne. Choisissez « Nom » et « Prénom » au-dessus.",
)
_SEVERAL_CELLS = (
    "it has several columns, and the other lines have one; write the name alone",
    "cette ligne a plusieurs colonnes, et les autres une seule. Ajoutez ce nom à la main.",
)
_SHIFTED = (
    "it has more cells than the header; put quotes around one with a comma",
    "cette ligne a plus de cases que l'en-tête, sans doute à cause d'une virgule.",
)


class Roster(NamedTuple):
    """What a roster gives, in its own order. No two names would be taken for one."""

    names: list[str]
    notes: list[Note]


def parse_roster(
    data: bytes, said: Choices = NOTHING_SAID, most: int = MAX_LINES
) -> tuple[Roster, ListTable]:
    """Read a roster's bytes. Raises Malformed only if the whole file cannot be read."""
    notes: list[Note] = []
    table = _find_table(data, said, most, notes)
    names: dict[str, tuple[int, str]] = {}
    for line, parts, label in lists.limited(_read_entries(table, said, notes), most):
        try:
            name = _to_player_name(line, parts, label, notes)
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
    notes.sort(key=lambda note: note.line)
    return Roster([name for _, name in names.values()], notes), table.preview()


def _find_table(data: bytes, said: Choices, most: int, notes: list[Note]) -> Table:
    """Make the choices that the host has not."""
    guesses = lists.Guesses(find_separator, _count_labels, _find_header)
    table, _ = lists.read_list(data, said, guesses, most, notes)
    header, rows = table.header, table.rows
    top = [row.filled for row in [header, *rows[:MAX_TITLE_ROWS]] if row]
    for above, below in pairwise(top if said.header is None else []):
        if len(above) == len(below) == 1 and len(find_name_columns(above + below)) == 2:
            raise Malformed(*lists.ONE_CELL_A_LINE)
    rows = rows if table.labels else lists.plain_rows(rows, notes)
    notes += map(note_title, filter(_is_title, rows))
    table = table._replace(rows=[row for row in rows if not _is_title(row)])
    # Under a single label, the comma of `Martin, Léa` divides nothing.
    if header and len(header.cells) == 1 and table.separator == "," and not said.separator:
        rows = [row._replace(cells=[", ".join(row.filled)]) for row in table.rows]
        table = table._replace(separator="", rows=rows)
    if said.columns is not None:
        return table._replace(columns=said.columns)
    if header and _count_labels(header):
        return table._replace(columns=_find_labelled(header))
    return _find_unlabelled(table, notes)


def _find_header(rows: Sequence[Row]) -> int | None:
    """A row that labels both names is the header, whatever stands above it."""
    with_both = (index for index, row in enumerate(rows) if _count_labels(row) == 2)
    return next(with_both, find_header(rows, _count_labels, _is_title))


def _find_labelled(header: Row) -> list[str]:
    return lists.spread(header.cells, find_name_columns(header.cells))


def _find_unlabelled(table: Table, notes: list[Note]) -> Table:
    """Read one name a line, wherever it stands in it. Between several columns, do not choose."""
    found = [(row, _find_texts(row)) for row in table.rows]
    places = [texts[0] for _, texts in found if len(texts) == 1]
    if 2 * len(places) < len(found):
        return table
    place, rows = min(places, default=0), []
    for row, (first, *others) in found:
        if others:
            notes.append(left_out(row.line, Malformed(*_SEVERAL_CELLS)))
        else:
            rows.append(row._replace(cells=row.cells[first - place :]))
    return table._replace(rows=rows, columns=[""] * place + ["name"])


def _find_texts(row: Row) -> list[int]:
    """Give the places of the first two cells that may be names."""
    texts = (at for at, cell in enumerate(row.cells) if lists.has_letters(cell))
    places = (place for place in texts if not _PASSWORD.match(row.cells[place]))
    return list(islice(places, 2)) or [row.cells.index(row.filled[0])]


def _count_labels(row: Row) -> int:
    return len(find_name_columns(row.cells))


def _is_title(row: Row) -> bool:
    """Tell a heading or a count, such as `Classe de 6e B` or `Total;28`, from `Anne Classe`."""
    texts = list(islice(filter(lists.has_letters, row.filled), 2))
    if len(texts) != 1 or not (heading := _HEADING.search(texts[0][:CHARACTERS_SEARCHED])):
        return False
    is_surname_first = heading[0].isupper() and not texts[0].isupper()
    return not (_CAPITALISED_WORDS.fullmatch(texts[0]) and (heading.start() or is_surname_first))


def _read_entries(
    table: Table, said: Choices, notes: list[Note]
) -> Iterator[tuple[int, dict[str, str], str]]:
    """Give each name's line, its parts by role and its label, and add a note for any other row."""
    header, groups = table.header, to_groups(table.columns)
    notes += lists.note_unread(table, groups)
    if table.rows and not groups:
        notes.append(Note(table.rows[0].line, *_NO_ROLES, is_fault=True))
    marks = lists.marks_under_labels(table, groups)
    may_shift = table.separator == "," and table.labels
    for row in lists.limited(table.rows):
        # Joined files and printed pages repeat their header, perhaps in another order.
        if header and (row.cells == header.cells or _count_labels(row) == 2):
            header, groups = (
                row,
                groups if said.columns else to_groups(_find_labelled(row)) or groups,
            )
            notes.append(note_header(row, find_name_columns(row.cells)))
        elif header and may_shift and any(row.cells[len(header.cells) :]):
            notes.append(left_out(row.line, Malformed(*_SHIFTED)))
        else:
            label = header.cell(groups[0].get("name", 0)) if header and groups else ""
            for parts in table.entries(row, groups, marks, notes):
                yield row.line, parts, label


def _to_player_name(line: int, parts: dict[str, str], label: str, notes: list[Note]) -> str:
    if not all(parts.values()):
        raise Malformed("a first or a last name is missing", "il manque le nom ou le prénom.")
    # Registers list every first name: "Ada, Augusta".
    given, _, other_given = parts.get("first_name", "").partition(",")
    rest = " ".join(parts[role] for role in ("last_name", "name") if role in parts)
    before_comma, _, after_comma = rest.partition(",")
    if not given and lists.has_letters(after_comma):
        given, rest = after_comma, before_comma
    typed = f"{given} {rest}".strip()
    if not lists.has_letters(typed):
        raise Malformed(f"{quote(typed)} has no letter", f"{cite(typed)} n'a aucune lettre.")
    whole = unicodedata.normalize("NFC", " ".join(typed.split())[:CHARACTERS_SEARCHED])
    starts_with_surname = _SURNAME_IN_CAPITALS.match(whole) or _SURNAME_LABEL_FIRST.match(label)
    name = read_name(_shorten(whole, bool(starts_with_surname and not given)))
    if len(whole) > MAX_NAME_LENGTH:
        detail = f"shortened to {quote(name)}: a name has up to {MAX_NAME_LENGTH} characters"
        notes.append(Note(line, detail, f"Ce nom trop long a été abrégé en {cite(name)}."))
    elif _HEADING.search(name):
        detail = f"read as a name, though it may be a title: {quote(name)}"
        notes.append(Note(line, detail, f"{cite(name)} a été lu comme un nom, et non un titre."))
    if other_given.strip():
        detail = f"only the first given name is kept, and not {quote(other_given.strip())}"
        notes.append(Note(line, detail, f"Autres prénoms ignorés : {cite(other_given.strip())}."))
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
