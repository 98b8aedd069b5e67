"""What rosters and word lists share: finding their rows, header, titles, bullets and remarks."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median_high
from typing import NamedTuple, TypeVar

from kermesse.files import exports, sheets, table
from kermesse.files.choices import COLUMNS_SHOWN, Choices, Group, Table
from kermesse.files.decoding import MAX_LINES, too_many
from kermesse.files.table import MAX_TITLE_ROWS, Row, note_title
from kermesse.files.text import Note, cite, quote
from kermesse.files.workbooks import Sheet, read_lines
from kermesse.threads.pools import stop_if_abandoned

ONE_CELL_A_LINE = (
    "the header's columns are on separate lines; paste the table into a spreadsheet, and save that",
    "Les colonnes du tableau sont sur des lignes séparées. Collez-le dans un tableur, "
    "et utilisez ce classeur.",
)

_Entry = TypeVar("_Entry")
_MAX_CHARACTERS = 20_000_000
_SIGNS = r"[-–—*+](?:\s+|$)|[•·●○▪◦]\s*|\(?[0-9]{1,6} ?[-–.):/°]+\s*(?=[^\W\d]|$)"
_BULLET = re.compile(rf"^(?:{_SIGNS})")
_BULLET_OR_NUMBER = re.compile(rf"^(?:{_SIGNS}|[0-9]{{1,6}}(?:\s+|$))")
_NO_MARK = re.compile("^")
_REMARK = re.compile(r"(?:^|\s)#\s")
_ANY_SEPARATOR = re.compile(r"\s?[;,|\t]\s?")
_HIDDEN = "skipped as a hidden row", "Ligne masquée dans le classeur, et ignorée."
_CODE = (
    "read as a list in Python or JSON",
    "Les textes entre guillemets ont été lus comme une liste.",
)
_ANKI = "read as Anki's export, with no markup", "Export d'Anki, lu sans sa mise en forme."


class Guesses(NamedTuple):
    """How one kind of list finds the choices that the host has not made."""

    separator: Callable[[Sequence[str]], str | None]
    count_labels: Callable[[Row], int]
    header: Callable[[Sequence[Row]], int | None]


def read_list(
    data: bytes, said: Choices, guesses: Guesses, most: int, notes: list[Note]
) -> tuple[Table, Choices]:
    """Give a list's header and rows, and the choices of the host or else of the file itself."""
    sheet, lines = read_lines(data, said.sheet, notes)
    top = list(islice(lines, table.LINES_SAMPLED))
    if anki := exports.find_anki_settings(top):
        notes.append(Note(1, *_ANKI))
        both = zip(said, exports.anki_choices(anki), strict=True)
        said = Choices._make(own if choice is None else choice for choice, own in both)
    if (separator := said.separator) is None:
        separator = table.declared_separator(top) or guesses.separator(top) or ""
    no_row = exports.ANKI_COMMENT if anki else table.NO_ROW
    found = table.split(chain(top, lines), ";" if sheet.has_columns else separator, no_row)
    rows = list(_keep(limited(found, most), sheet, notes))
    if anki.get("html") == "true":
        rows = [row for row in map(exports.without_markup, rows) if row.filled]
    may_be_code = not said.separator and exports.is_code(rows)
    if may_be_code and (strings := list(limited(exports.read_code(rows), most))):
        notes.append(Note(rows[0].line, *_CODE))
        rows, separator, said = strings, "", said._replace(header=said.header or False)
    header, rows = _take_header(rows, said.header, guesses, notes)
    return Table(sheet, None if sheet.has_columns else separator, rows, header), said


def limited(entries: Iterable[_Entry], most: int = MAX_LINES) -> Iterator[_Entry]:
    """Give entries until there are too many, or nobody waits for the reading any more."""
    for count, entry in enumerate(entries, start=1):
        stop_if_abandoned()
        if count > most:
            raise too_many(most, "entries", "éléments")
        yield entry


def _as_header(row: Row, guesses: Guesses) -> Row:
    """Divide a row of one cell at any separator, if that gives several labels."""
    if len(row.cells) > 1 or len(cells := _ANY_SEPARATOR.split(row.cells[0][:200])) == 1:
        return row
    header = row._replace(cells=list(map(str.strip, cells)))
    return header if guesses.count_labels(header) >= 2 else row


def _keep(rows: Iterable[Row], sheet: Sheet, notes: list[Note]) -> Iterator[Row]:
    """Give the rows that show. Equal cells are held once, as a small workbook can repeat many."""
    known: dict[str, str] = {}
    characters = cells = 0
    for row in rows:
        if (characters := characters + len(row.text)) > _MAX_CHARACTERS:
            raise too_many(_MAX_CHARACTERS, "characters", "caractères")
        if sheet.name and (cells := cells + len(row.cells)) > sheets.MAX_CELLS:
            raise too_many(sheets.MAX_CELLS, "cells", "cases")
        if sheet.name and sheet.kinds[row.line - 1] == sheets.HIDDEN:
            notes.append(Note(row.line, *_HIDDEN))
            continue
        # No tab can be typed in a browser, so a line that is added to pasted ones has semicolons.
        if row.separator == "\t" and len(row.cells) == 1:
            row = row._replace(cells=list(map(str.strip, row.cells[0].split(";"))), separator=";")
        if row.filled:
            yield row._replace(cells=list(map(known.setdefault, row.cells, row.cells)))


def _take_header(
    rows: list[Row], is_there: bool | None, guesses: Guesses, notes: list[Note]
) -> tuple[Row | None, list[Row]]:
    if is_there is False or not rows:
        return None, rows
    top = rows[:MAX_TITLE_ROWS]
    widths = [min(len(row.filled), 2) for row in top]
    if any(len(row.cells) > 1 for row in top):
        top = [_as_header(row, guesses) for row in top]
    start = guesses.header(top)
    if start is None and is_there:
        start = widths.index(median_high(widths))
    if start is None:
        return None, rows
    notes += map(note_title, top[:start])
    return top[start], rows[start + 1 :]


def spread(labels: Sequence[str], roles: dict[int, str]) -> list[str]:
    """Give each column its role. Lists that stand side by side repeat the whole header."""
    filled = [label for label in labels if label]
    width = filled.index(filled[0], 1) if filled and filled[0] in filled[1:] else len(filled)
    if width < len(filled) and filled == filled[:width] * (len(filled) // width):
        by_label = {labels[place]: role for place, role in roles.items()}
        return [by_label.get(label, "") for label in labels]
    return [roles.get(place, "") for place in range(len(labels))]


def note_unread(found: Table, groups: list[Group]) -> Iterator[Note]:
    """Tell of the header, and of each column with no label that is left out, row numbers aside."""
    known = {place for group in groups for place in group.values()}
    first = min(known, default=0)
    if found.header:
        yield table.note_header(found.header, known)
        known |= {place for place, label in enumerate(found.header.cells) if label}
    for row in found.rows if groups else []:
        for place, cell in enumerate(row.cells[:COLUMNS_SHOWN]):
            if cell and place not in known and (place > first or has_letters(cell)):
                detail = f"column {place + 1} is not read; to read it, give it a role in columns"
                message = f"La colonne {place + 1} n'est pas lue. Son menu permet de la choisir."
                known.add(place)
                yield Note(row.line, detail, message)


def plain_rows(rows: Sequence[Row], notes: list[Note]) -> list[Row]:
    """Take off bullets, numbers and remarks. In a list that has bullets, a title has none."""
    texts = [" ".join(row.filled) for row in rows]
    marks = find_marks(texts)
    marked = (index for index, text in enumerate(texts) if marks.match(text) and has_letters(text))
    last_marked = max(marked) if marks is _BULLET_OR_NUMBER else 0
    plain = []
    for index, row in enumerate(limited(rows)):
        first, *others = row.filled
        mark = marks.match(first)
        is_above_bullets = not mark and row.cells[0] and index < last_marked
        if is_above_bullets or (not others and (first.endswith(":") or row.text.endswith(":\n"))):
            notes.append(note_title(row))
            continue
        if mark:
            place = row.cells.index(first)
            row = row._replace(cells=[*[""] * place, first[mark.end() :], *row.cells[place + 1 :]])
        if (row := _without_remark(row, notes) if "#" in row.text else row).filled:
            plain.append(row)
    return plain


def _without_remark(row: Row, notes: list[Note]) -> Row:
    for place, cell in enumerate(row.cells):
        text, *remark = _REMARK.split(cell, maxsplit=1)
        if remark:
            detail = f"skipped as a remark, to the end of the line: {quote(remark[0])}"
            notes.append(Note(row.line, detail, f"Remarque ignorée : {cite(remark[0])}."))
            return row._replace(cells=[*row.cells[:place], text])
    return row


def find_marks(cells: Sequence[str]) -> re.Pattern[str]:
    """Give what to take off a column. A bare number goes only among its like: `101 dalmatiens`."""
    count = sum(1 for cell in cells if _BULLET_OR_NUMBER.match(cell) and has_letters(cell))
    return _BULLET_OR_NUMBER if count >= max(2, len(cells) / 2) else _BULLET


def marks_under_labels(found: Table, groups: list[Group]) -> re.Pattern[str]:
    """Give what to take off the cells of a table. With no labels, `plain_rows` has done so."""
    if not (found.labels and groups):
        return _NO_MARK
    place = min(place for role, place in groups[0].items() if role != "clue")
    return find_marks([row.cell(place) for row in found.rows])


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))
