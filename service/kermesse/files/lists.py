"""What word lists and rosters share: one entry a line, or a table that holds the entries."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from jeux.rules.pendu.letters import bare
from kermesse.files.cells import COMMENT, SEPARATOR_LINE, split_cells
from kermesse.files.text import Note, quote

# In order of preference: a comma is the likeliest to stand within a cell.
_SEPARATORS = ";\t|,"
_LINES_SAMPLED = 100
_MAX_TITLE_ROWS = 20
_MAX_LINES_IN_A_ROW = 20
_MAX_COLUMNS_NAMED = 12
_OPENS_A_CELL = re.compile(r'(?:^|[;\t|,]) *"(?:[^"]|"")*$')
_CLOSES_A_CELL = re.compile(r'(?:[^"]|"")*" *(?:$|[;\t|,])')
_NUMBER_SIGN_CELL = re.compile(r'#[0-9]*"? *[;\t|,]')
_BULLET = re.compile(r"[-–—*+] +|[•·●○▪◦]\s*|\(?[0-9]{1,6} ?[-–.):/°]+\s*(?=[^\W\d]|$)")
_BARE_NUMBER = re.compile(r"[0-9]{1,6}\s+")


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]
    is_below_a_gap: bool

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


def read_rows(lines: Sequence[str]) -> tuple[str, list[Row]]:
    """The separator, and every row but the empty ones and the comments."""
    records = [record for record in _join_broken_cells(lines) if not is_comment(record[1])]
    declared = SEPARATOR_LINE.fullmatch(lines[0]) if lines else None
    separator = declared[1] if declared else _find_separator([text for _, text in records])
    rows = []
    is_below_a_gap = False
    for number, text in records:
        cells = _split(text, separator)
        if any(cells):
            rows.append(Row(number, text, cells, is_below_a_gap))
        is_below_a_gap = not any(cells)
    return separator, rows


def find_header(
    rows: Sequence[Row], is_header: Callable[[Row], bool], is_title: Callable[[Row], bool]
) -> int | None:
    """The index of the widest row that reads as a header and has no entry above it."""

    def tops_the_table(index: int) -> bool:
        width = len(rows[index].filled)
        if width > 1 and rows[index].is_below_a_gap:
            return True
        return all(len(row.filled) < width or is_title(row) for row in rows[:index])

    first_rows = enumerate(rows[:_MAX_TITLE_ROWS])
    found = (index for index, row in first_rows if is_header(row) and tops_the_table(index))
    return max(found, key=lambda index: len(rows[index].filled), default=None)


def read_label(cell: str) -> frozenset[str]:
    """The words of a column's label, with no case, accent or plural."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\((?:s|e|es)\)", "", cell))
    words = re.findall(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+", spaced.lower())
    return frozenset(bare(word).removesuffix("s") for word in words) - {""}


def without_numbering(entries: Sequence[str]) -> list[str]:
    """`3 Ada` loses its number only among its like, or `101 dalmatiens` would lose its own."""
    numbered = sum(_BARE_NUMBER.match(entry) is not None for entry in entries)
    marks = (_BULLET, _BARE_NUMBER) if numbered > max(1, len(entries) / 2) else (_BULLET,)

    def strip(entry: str) -> str:
        found = next(filter(None, (mark.match(entry) for mark in marks)), None)
        return entry[found.end() :] if found else entry

    return list(map(strip, entries))


def is_comment(line: str) -> bool:
    text = line.lstrip('"; \t')
    if _NUMBER_SIGN_CELL.match(text):
        return False
    return bool(COMMENT.fullmatch(text) or SEPARATOR_LINE.fullmatch(line))


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def note_title(row: Row) -> Note:
    return Note(row.line, f"skipped as a title: {quote(row.filled[0])}", is_fault=False)


def note_header(row: Row, places_read: Sequence[int]) -> Note:
    ignored = [cell for place, cell in enumerate(row.cells) if cell and place not in places_read]
    labels = [quote(label) for label in ignored[:_MAX_COLUMNS_NAMED]]
    if len(ignored) > len(labels):
        labels.append(f"and {len(ignored) - len(labels)} more")
    remark = f"; columns ignored: {', '.join(labels)}" if labels else ""
    return Note(row.line, f"skipped as a header{remark}", is_fault=False)


def _join_broken_cells(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """A quoted cell, such as an address, may run over several lines."""
    start = 0
    while start < len(lines):
        end = _find_end_of_row(lines, start)
        yield start + 1, "\n".join(lines[start:end])
        start = end


def _find_end_of_row(lines: Sequence[str], start: int) -> int:
    if lines[start].count('"') % 2 and _OPENS_A_CELL.search(lines[start]):
        for end, line in enumerate(lines[start + 1 : start + _MAX_LINES_IN_A_ROW], start + 2):
            # A stray quotation mark must not swallow the rows below it.
            if '"' in line.replace('""', "") and not _CLOSES_A_CELL.match(line):
                break
            if line.count('"') % 2:
                return end
    return start + 1


def _find_separator(lines: Sequence[str]) -> str:
    sample = lines[:_LINES_SAMPLED]
    counts = {each: sum(len(_split(line, each)) > 1 for line in sample) for each in _SEPARATORS}
    return next(each for each, count in counts.items() if count >= max(counts.values()) / 2)


def _split(line: str, separator: str) -> list[str]:
    # An unclosed quotation mark would take the rest of the line for one cell.
    if line.count('"') % 2 == 0:
        with suppress(csv.Error):
            return split_cells(line, separator)
    return [cell.strip() for cell in line.split(separator)]
