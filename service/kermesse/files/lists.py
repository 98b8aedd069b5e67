"""What rosters and word lists share: titles, bullets, remarks, and lists pasted from code."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from kermesse.files.decoding import MAX_LINES, too_many
from kermesse.files.table import Row, note_title, read_table
from kermesse.files.text import Note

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
_REMARK = re.compile(r"(?:^|\s)#\s")
_CODE_START = re.compile(r"""(?:[\w :\[\]]{1,80}=\s*)?[\[{(]\s*(?:["'{\]#]|$)""")
_STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_CODE_ITEM = re.compile(rf"(?:#|//).*|(?:({_STRING})\s*:\s*)?({_STRING})(?!\s*:)|{_STRING}|[\"'].*")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\(?=')")


def read_rows(data: bytes, notes: list[Note], most: int) -> list[Row]:
    rows, length = [], 0
    for row in limited(read_table(data, notes), most):
        if (length := length + len(row.text)) > _MAX_CHARACTERS:
            raise too_many(_MAX_CHARACTERS, "characters", "caractères")
        rows.append(row)
    return rows


def limited(entries: Iterable[_Entry], most: int = MAX_LINES) -> Iterator[_Entry]:
    for count, entry in enumerate(entries, start=1):
        if count > most:
            raise too_many(most, "entries", "éléments")
        yield entry


def read_code(rows: Sequence[Row], notes: list[Note]) -> list[tuple[int, str]]:
    """Give each string of a list in Python or JSON with its line. Any other text gives none."""
    first = next((row for row in rows if not row.text.startswith("//")), None)
    if not first or not _CODE_START.match(first.text.strip()):
        return []
    message = "Les textes entre guillemets ont été lus comme une liste."
    notes.append(Note(first.line, "read as a list in Python or JSON", message))
    items = list(limited((row.line, item) for row in rows for item in _CODE_ITEM.findall(row.text)))
    keyed = [(line, text) for line, (key, text) in items if key[1:-1].lower() in ("mot", "word")]
    strings = keyed or [(line, text) for line, (key, text) in items if text and not key]
    return [(line, _ESCAPE.sub(_unescape, string[1:-1])) for line, string in strings]


def _unescape(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else ""


def plain_rows(rows: Sequence[Row], notes: list[Note]) -> list[Row]:
    """Take off bullets, numbers and remarks. In a list that has bullets, a title has none."""
    texts = {row.line: " ".join(row.filled) for row in rows}
    marks = find_marks(list(texts.values()))
    marked = (line for line, text in texts.items() if marks.match(text) and has_letters(text))
    last_marked = max(marked) if marks is _BULLET_OR_NUMBER else 0
    plain = []
    for row in rows:
        mark = marks.match(row.filled[0])
        is_above_bullets = not mark and row.cells[0] and row.line < last_marked
        if is_above_bullets or (len(row.filled) == 1 and row.filled[0].endswith(":")):
            notes.append(note_title(row))
            continue
        cells: list[str] = []
        for cell in row.cells:
            text, *remark = _REMARK.split(cell[mark.end() :] if mark else cell, maxsplit=1)
            cells.append(text)
            mark = None if cell else mark
            if remark:
                break
        if any(cells):
            plain.append(row._replace(cells=cells))
    return plain


def find_marks(cells: Sequence[str]) -> re.Pattern[str]:
    """Give what to take off a column. A bare number goes only among its like: `101 dalmatiens`."""
    count = sum(1 for cell in cells if _BULLET_OR_NUMBER.match(cell) and has_letters(cell))
    return _BULLET_OR_NUMBER if count >= max(2, len(cells) / 2) else _BULLET


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))
