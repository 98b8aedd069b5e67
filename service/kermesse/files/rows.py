"""Divides lines of text into rows of cells, and finds the header among them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from copy import copy
from itertools import chain, islice, tee
from typing import NamedTuple, TypeVar

from kermesse.files.decoding import MAX_LINES, too_many
from kermesse.files.text import CHARACTERS_SEARCHED, Note, cite, has_letters, list_some
from kermesse.files.workbooks import read_lines
from kermesse.threads.pools import stop_if_abandoned

MAX_TITLE_ROWS = 20
LINES_SAMPLED = 100

_Entry = TypeVar("_Entry")
_MAX_LINES_IN_A_ROW = 20
# The colon of `leaf [li:f]` divides nothing.
_DIVIDERS = {"-": re.compile(r"\s[-–—]\s"), ":": re.compile(r":(?![^][]{0,40}\])")}
# A word processor leads a list's inner levels with `o`, `a.` or `iv.`, and a tab.
_LETTERED_MARK = re.compile(r"(?:o|(?:[a-z]|[ivx]{2,5})[.)])\t")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\s]|\t)"?[;,\s]*$', re.IGNORECASE)
_FIRST_SEPARATOR = re.compile(r"[\W\d_]*+[^\t;|]*+(.)")
_COMMA_WITHIN_AMOUNT = re.compile(r"(?:[^;\t,|]* )?[0-9]+,(?:[0-9]+|[0-9]{3}\.[0-9]+)[\s€]*")
# "#NAME?" is a lost name, and "#;Nom" a header.
COMMENT = re.compile(r"""["; \t]*+#(?![A-Z/0]+[?!]|N/A|[0-9]*"? *[;\t|,])""")
# A code fence, a ruled line, or the line that names the separator.
LAYOUT = re.compile(r"""["; \t]*+(?:```|[-=_*+|:][-=_*+|:;,\s]*$|sep=)""")
NO_ROW = re.compile(f"{COMMENT.pattern}|{LAYOUT.pattern}")


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]
    separator: str
    is_below_a_gap: bool = False
    kinds: str = ""
    """In a sheet, a letter for each cell, such as `sheets.TEXT`."""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def texts(self) -> list[int]:
        """The places of the cells that have letters, and are not the mark of a pasted list."""
        start = 1 if _LETTERED_MARK.match(self.text) else 0
        return [at for at, cell in enumerate(self.cells) if at >= start and has_letters(cell)]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def joined_from(self, place: int) -> "Row":
        """Make one cell of all those from this place on, with the separators between them."""
        if not any(self.cells[place + 1 :]):
            return self._replace(cells=self.cells[: place + 1])
        # Within quotes, a separator may not be one.
        if _is_quoted(self.text, self.separator):
            last = f"{self.separator} ".join(filter(None, self.cells[place:]))
        else:
            last = _cut(self.text, self.separator, place)[-1].strip(f"{self.separator} \t\n")
        return self._replace(cells=[*self.cells[:place], last])


def read_rows(data: bytes, notes: list[Note]) -> Iterator[Row]:
    """Give the rows of a file about which nobody was asked, lazily."""
    sheet, lines = read_lines(data, None, notes)
    top = list(islice(lines, LINES_SAMPLED))
    guess = None if sheet.has_columns else declared_separator(top) or find_separator(top)
    return split(chain(top, lines), guess or ";")


def declared_separator(lines: Sequence[str]) -> str | None:
    return declared[1] if lines and (declared := _SEPARATOR_LINE.match(lines[0])) else None


def find_separator(lines: Sequence[str]) -> str | None:
    """Choose one for the whole file, or a stray `12,50` would be a player named 12."""
    lines = [line[:CHARACTERS_SEARCHED] for line in lines]
    lines = [line for line in lines if not _COMMA_WITHIN_AMOUNT.fullmatch(line)]
    counts = {each: sum(len(row.cells) > 1 for row in split(lines, each)) for each in "\t;|,"}
    common = [each for each, count in counts.items() if 2 * count >= max(1, *counts.values())]
    # A comma never counts as first, since it is the likeliest to stand within a cell.
    firsts = Counter(found[1] for found in map(_FIRST_SEPARATOR.match, lines) if found)
    return max(common, key=lambda each: firsts[each], default=None)


def split(lines: Iterable[str], separator: str, no_row: re.Pattern[str] = NO_ROW) -> Iterator[Row]:
    """Give every row but the empty ones and the comments. An empty separator divides nothing."""
    [numbered] = tee(enumerate(lines, start=1), 1)
    is_below_a_gap = False
    for number, line in numbered:
        stop_if_abandoned()
        if no_row.match(line):
            continue
        is_quoted = _is_quoted(line, separator)
        cells = _unquote(line, numbered, separator) if is_quoted else _cut(line, separator)
        cells = list(map(str.strip, cells))
        if any(cells):
            yield Row(number, line, cells, separator, is_below_a_gap)
        is_below_a_gap = not any(cells)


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


def note_header(row: Row, read: Container[int]) -> Note:
    detail, message = "skipped as a header", "Ligne d'en-tête."
    if labels := [cell for place, cell in enumerate(row.cells) if cell and place not in read]:
        detail += f"; columns ignored: {list_some(labels)}"
        message += f" Colonnes ignorées : {list_some(labels, cite)}."
    return Note(row.line, detail, message)


def limited(entries: Iterable[_Entry], most: int = MAX_LINES) -> Iterator[_Entry]:
    """Give entries until there are too many, or nobody waits for the reading any more."""
    for count, entry in enumerate(entries, start=1):
        stop_if_abandoned()
        if count > most:
            raise too_many(most, "entries", "éléments")
        yield entry


def _is_quoted(line: str, separator: str) -> bool:
    """Tell a CSV's quotes from those of a typed clue, as in `salut : "Bonjour" entre amis`."""
    is_typed = separator in (":", "=") and f"{separator} " in line and line[0] != '"'
    return '"' in line and separator != "-" and not is_typed


def _cut(line: str, separator: str, most_cuts: int = -1) -> list[str]:
    if not separator or not most_cuts:
        return [line]
    if divider := _DIVIDERS.get(separator):
        return divider.split(line, maxsplit=max(most_cuts, 0))
    return line.split(separator, most_cuts)


def _unquote(line: str, below: Iterator[tuple[int, str]], separator: str) -> list[str]:
    """Read a row that has quotes. It takes from `below` the lines that a cell runs over."""
    lines = chain([line], (text for _, text in islice(copy(below), _MAX_LINES_IN_A_ROW - 1)))
    # Where quotes are closed on this line, spaces may follow them. Otherwise only a well-formed
    # row is believed, lest a stray mark swallow the rows below. No line holds a NUL.
    is_open = line.count('"') % 2 == 1
    reader = csv.reader(lines, delimiter=separator or "\0", skipinitialspace=True, strict=is_open)
    try:
        cells = next(reader)
    except csv.Error:
        return _cut(line, separator)
    for _ in range(reader.line_num - 1):
        next(below)
    # A spreadsheet that took each line for one cell quotes it whole.
    return _cut(cells[0], separator) if len(cells) == 1 else cells
