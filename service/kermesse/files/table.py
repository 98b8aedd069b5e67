"""The one table reader: rows of cells from text or a workbook, and the header among them."""

import csv
import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from copy import copy
from itertools import chain, islice, tee
from typing import NamedTuple

from kermesse.files.decoding import decode_lines
from kermesse.files.text import Note, cite, quote
from kermesse.files.workbooks import sheet_as_csv

MAX_TITLE_ROWS = 20

# In order of preference: a comma is the likeliest to stand within a cell.
_SEPARATORS = ";\t|,"
_LINES_SAMPLED = 100
_CHARACTERS_SAMPLED = 1000
_MAX_LINES_IN_A_ROW = 20
_MAX_COLUMNS_NAMED = 12
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\s]|\t)"?[;,\s]*$', re.IGNORECASE)
_COMMA_WITHIN_AMOUNT = re.compile(r"(?:[^;\t,|]* )?[0-9]+,(?:[0-9]+|[0-9]{3}\.[0-9]+)[\s€]*")
# A comment, a code fence or a ruled line. "#NAME?" is a lost name, and "#;Nom" a header.
_NO_ROW = re.compile(
    r"""["; \t]*+ (?: \# (?! [A-Z/0]+[?!] | N/A | [0-9]*"?\ *[;\t|,] )
                    | ``` | [-=_*+|:][-=_*+|:;,\s]*$ | sep= )""",
    re.VERBOSE,
)


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]
    separator: str
    is_below_a_gap: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def cut_to(self, width: int) -> "Row":
        """Give the last of so many columns all that a bare comma within it has split off."""
        if self.separator != "," or not any(self.cells[width:]):
            return self
        last = ", ".join(filter(None, self.cells[width - 1 :]))
        return self._replace(cells=[*self.cells[: width - 1], last])


def read_table(data: bytes, notes: list[Note]) -> Iterator[Row]:
    """Give every row but the empty ones and the comments, lazily."""
    lines = decode_lines(sheet_as_csv(data, notes), notes)
    first_lines = list(islice(lines, _LINES_SAMPLED))
    separator = _find_separator([line[:_CHARACTERS_SAMPLED] for line in first_lines])
    return _split(chain(first_lines, lines), separator)


def find_header(
    rows: Sequence[Row], count_labels: Callable[[Row], int], is_title: Callable[[Row], bool]
) -> int | None:
    """Give the index of the row with the most known labels, of those with no entry above."""

    def tops_the_table(index: int) -> bool:
        width = len(rows[index].filled)
        if width > 1 and rows[index].is_below_a_gap:
            return True
        return all(len(row.filled) < width or is_title(row) for row in rows[:index])

    counts = [count_labels(row) for row in rows[:MAX_TITLE_ROWS]]
    found = (index for index, count in enumerate(counts) if count and tops_the_table(index))
    return max(found, key=lambda index: (len(rows[index].filled) > 1, counts[index]), default=None)


def note_title(row: Row) -> Note:
    title = row.filled[0]
    return Note(row.line, f"skipped as a title: {quote(title)}", f"Titre ignoré : {cite(title)}.")


def note_header(row: Row, read: Container[int]) -> Note:
    labels = [cell for place, cell in enumerate(row.cells) if cell and place not in read]
    labels[_MAX_COLUMNS_NAMED:] = ["…"] if labels[_MAX_COLUMNS_NAMED:] else []
    detail, message = "skipped as a header", "Ligne d'en-tête."
    if labels:
        detail += f"; columns ignored: {', '.join(map(quote, labels))}"
        message += f" Colonnes ignorées : {', '.join(map(cite, labels))}."
    return Note(row.line, detail, message)


def _find_separator(lines: list[str]) -> str:
    """Choose one for the whole file, or a stray `12,50` would be a player named 12."""
    if lines and (declared := _SEPARATOR_LINE.match(lines[0])):
        return declared[1]
    lines = [line for line in lines if not _COMMA_WITHIN_AMOUNT.fullmatch(line)]
    counts = {each: sum(len(row.cells) > 1 for row in _split(lines, each)) for each in _SEPARATORS}
    return next(each for each, count in counts.items() if count >= max(counts.values()) / 2)


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    [numbered] = tee(enumerate(lines, start=1), 1)
    is_below_a_gap = False
    for number, line in numbered:
        if _NO_ROW.match(line):
            continue
        cells = _unquote(line, numbered, separator) if '"' in line else line.split(separator)
        cells = list(map(str.strip, cells))
        if any(cells):
            yield Row(number, line, cells, separator, is_below_a_gap)
        is_below_a_gap = not any(cells)


def _unquote(line: str, below: Iterator[tuple[int, str]], separator: str) -> list[str]:
    """Read a row that has quotes. It takes from `below` the lines that a cell runs over."""
    lines = chain([line], (text for _, text in islice(copy(below), _MAX_LINES_IN_A_ROW - 1)))
    # Where quotes are closed on this line, spaces may follow them. Otherwise only a well-formed
    # row is believed, lest a stray mark swallow the rows below.
    is_open = line.count('"') % 2 == 1
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=is_open)
    try:
        cells = next(reader)
    except csv.Error:
        return line.split(separator)
    for _ in range(reader.line_num - 1):
        next(below)
    # A spreadsheet that took each line for one cell quotes it whole.
    return cells[0].split(separator) if len(cells) == 1 else cells
