"""Makes a table of a roster's or a word list's rows, and reads its entries by their roles."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import mode
from typing import Any

from jeux.rules.errors import Malformed
from kermesse.files import exports, rows, sheets
from kermesse.files.choices import Choices
from kermesse.files.decoding import too_many
from kermesse.files.rows import MAX_TITLE_ROWS, Row, limited
from kermesse.files.text import Note, Wording, has_letters, list_some, note_on
from kermesse.files.workbooks import Sheet, read_lines

COLUMNS_SHOWN = 100
TITLE = "skipped as a title: {}", "Titre ignoré : {}."

# A small workbook can repeat a long text in many cells.
_CHARACTERS_BY_ENTRY = 500
_MAX_CHARACTERS = 20_000_000
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# Arrows, shapes and dingbats, and the private codes in which Word keeps its own bullets.
_SYMBOLS = "[•·\u2190-\u2bff\uf000-\uf0ff]"
_SIGNS = rf"(?:[-–—*+]|[a-z]\))(?:\s+|$)|{_SYMBOLS}\s*|\(?[0-9]{{1,6}} ?[-–.):/°]+\s*(?=[^\W\d]|$)"
_BULLET = re.compile(rf"^(?:{_SIGNS})")
_BULLET_OR_NUMBER = re.compile(rf"^(?:{_SIGNS}|[0-9]{{1,6}}(?:\s+|$))")
_ANY_SEPARATOR = re.compile(r"\s?[;,|\t]\s?")
_HIDDEN = "skipped as a hidden row", "Ligne masquée dans le classeur, et ignorée."
_COMMENT = "skipped as a comment", "Commentaire ignoré."
_HEADER_AGAIN = "skipped as a header", "Ligne d'en-tête."
_EXPORT = "read as a list that a program wrote", "Liste écrite par un logiciel, lue comme telle."
_ERROR = "column {} holds a formula's error", "La colonne {} contient une erreur de formule."
_NOT_TEXT = "a cell that is not text is read as {}; check it", "{} n'était pas du texte : vérifiez."
_UNREAD = "column {} is not read; give it a role in columns", "La colonne {} n'est pas lue."
_MAY_BE_A_HEADER = (
    "{} may be a title or a header; choose header=true if it is, or header=false",
    "{} est peut-être un titre ou un en-tête. Si oui, cochez « La première ligne est un titre ».",
)
_ONE_CELL_A_LINE = (
    "the header's columns are on separate lines; paste the table into a spreadsheet, and save that",
    "Les colonnes sont sur des lignes séparées. Collez le tableau dans un tableur, et déposez-le.",
)


@dataclass
class Table:
    """A list's rows, with a role for each column. A row leaves it only with a note."""

    sheet: Sheet
    said: Choices
    notes: list[Note]
    separator: str | None = None
    """None where the file has columns of its own."""
    header: Row | None = None
    rows: list[Row] = field(default_factory=list)
    columns: Sequence[str] = ()

    @property
    def labels(self) -> list[str]:
        """The header's cells if it labels several columns. One label may just be a title."""
        return self.header.cells if self.header and len(self.header.filled) > 1 else []

    def note(self, row: Row, wording: Wording, about: str | int = "", **flags: Any) -> None:
        self.notes.append(note_on(row.line, wording, about or row.filled[0], **flags))

    def skip(self, unwanted: Iterable[Row], why: Wording, **flags: bool) -> None:
        lines = set()
        for row in limited(unwanted):
            self.note(row, why, cells=list(filter(has_letters, row.cells)) or row.filled, **flags)
            lines.add(row.line)
        self.rows = [row for row in self.rows if row.line not in lines]

    def take_header(
        self, find: Callable[[list[Row]], int | None], are_labels: Callable[[list[str]], bool]
    ) -> None:
        """Set the header apart, and skip the titles. `are_labels` knows a header of two columns."""
        top = [] if self.said.header is False else self.rows[:MAX_TITLE_ROWS]
        wide = next((index for index, row in enumerate(top) if len(row.filled) > 1), None)
        for index, row in enumerate(top[:wide] if wide else []):
            if are_labels(cells := _ANY_SEPARATOR.split(row.cells[0][:200])):
                top[index] = row._replace(cells=list(map(str.strip, cells)))
        if (start := find(top)) is None and self.said.header and top:
            # Below a title, the first full row is a header only if its shape says so.
            start = wide if wide and stands_out(top[wide:]) else 0
        if start is not None:
            self.header, self.rows = top[start], self.rows[start + 1 :]
            self.skip(top[:start], TITLE)
            self.skip((row for row in self.rows if row.cells == self.labels), _HEADER_AGAIN)
        if not self.labels:
            self._skip_titles()
        firsts = [row.filled[0] for row in [self.header, *self.rows[:3]] if row and wide is None]
        if self.said.header is None and are_labels([c for c in firsts if len(c) > 2][:2]):
            raise Malformed(*_ONE_CELL_A_LINE)

    def _skip_titles(self) -> None:
        """Skip the lines that end with a colon, and those with no bullet above some with one."""
        texts = {row.line: " ".join(row.filled) for row in self.rows}
        marks = _find_marks(list(texts.values()))
        marked = {line for line, text in texts.items() if marks.match(text)}
        last = max(marked) if marks is _BULLET_OR_NUMBER else 0
        bare = (row for row in self.rows if row.line not in marked and len(row.filled) == 1)
        self.skip((row for row in bare if row.line < last or texts[row.line][-1] == ":"), TITLE)

    def doubt_first_row(self, may_be_labels: Callable[[Row], object]) -> None:
        if self.said.header is None and not self.header and len(top := self.rows[:3]) > 1:
            gaps = [row.is_below_a_gap for row in top[1:]]
            is_apart = gaps == [True, False] or (len(top) > 2 and stands_out(self.rows))
            if is_apart or may_be_labels(top[0]):
                self.note(top[0], _MAY_BE_A_HEADER, is_doubt=True)

    def align(self, *roles: str) -> None:
        """Give these roles from each row's first text on, wherever it stands, as after a number."""
        places = [min(row.texts, default=0) for row in self.rows]
        usual = mode(places or [0])
        self.columns = [*[""] * usual, *roles]
        for index, (row, at) in enumerate(zip(self.rows, places, strict=True)):
            if at != usual:
                cells = (row.joined_from(at + 1) if "clue" in roles else row).cells[at:]
                self.rows[index] = row._replace(cells=[""] * usual + cells, kinds="")

    def entries(self, no_roles: Wording) -> Iterator[tuple[int, dict[str, str]]]:
        """Give each entry's line and its cells by role, and add the notes on all the rest."""
        groups = _to_groups(self.columns)
        self._note_unread({place for group in groups for place in group.values()})
        if not groups:
            self.notes += [Note(row.line, *no_roles, is_fault=True) for row in self.rows[:1]]
            return
        marked = min(place for role, place in groups[0].items() if role != "clue")
        marks = _find_marks([row.cell(marked) for row in self.rows])
        for row in limited(self.rows):
            filled = [g for g in groups[: len(row.cells)] if any(map(row.cell, g.values()))]
            for group in filled or groups[:1]:
                entry = {role: self._read_cell(row, place) for role, place in group.items()}
                entry |= {role: marks.sub("", entry[role]) for role in entry.keys() - {"clue"}}
                yield row.line, entry

    def _read_cell(self, row: Row, place: int) -> str:
        cell, kind = row.cell(place), row.kinds[place : place + 1]
        if kind == sheets.ERROR:
            self.note(row, _ERROR, place + 1)
            return ""
        if cell and kind in (sheets.NUMBER, sheets.OTHER):
            self.note(row, _NOT_TEXT, cell)
        return cell

    def _note_unread(self, read: set[int]) -> None:
        """Tell of the header, and of each unread column with no label, row numbers aside."""
        first = min(read, default=0)
        if self.header:
            self.notes.append(rows.note_header(self.header, read or {0}))
        known = read | {place for place, label in enumerate(self.labels) if label}
        for row in self.rows if read else []:
            for place, cell in enumerate(row.cells[:COLUMNS_SHOWN]):
                if cell and place not in known and (place > first or has_letters(cell)):
                    is_doubt = self.said.columns is None and has_letters(cell)
                    self.note(row, _UNREAD, place + 1, is_doubt=is_doubt)
                    known.add(place)


def read_table(
    data: bytes, said: Choices, most: int, find_separator: Callable[[list[str]], str | None]
) -> Table:
    """Divide a list into rows, as the host says, or the file itself, or else by guessing."""
    notes: list[Note] = []
    sheet, lines = read_lines(data, said.sheet, notes)
    if said.sheet is None and len(sheet.names) > 1:
        detail = f"several sheets hold data; choose sheet, one of {list_some(sheet.names)}"
        note = Note(1, detail, "Ce classeur a plusieurs feuilles. Choisissez celle à lire.", True)
        return Table(Sheet(names=sheet.names), said, [note])
    table = Table(sheet, said, notes)
    texts = list(_tidy(lines, min(_MAX_CHARACTERS, _CHARACTERS_BY_ENTRY * most)))
    found = limited(_divide(table, texts, find_separator), most)
    table.rows = [row for row in (_finish(row, sheet) for row in found) if row.filled]
    table.skip((row for row in table.rows if row.kinds == sheets.HIDDEN), _HIDDEN)
    table.skip((row for row in table.rows if rows.COMMENT.match(row.text)), _COMMENT)
    return table


def _tidy(lines: Iterable[str], most_characters: int) -> Iterator[str]:
    characters = 0
    for line in lines:
        if (characters := characters + len(line)) > most_characters:
            raise too_many(most_characters, "characters", "caractères")
        yield line.translate(_LIGATURES)


def _divide(
    table: Table, lines: list[str], find_separator: Callable[[list[str]], str | None]
) -> Iterable[Row]:
    if table.sheet.has_columns:
        return rows.split(lines, ";", rows.LAYOUT)
    if export := exports.read(lines, table.said):
        table.notes.append(Note(1, *_EXPORT))
        found, table.said = export
        return found
    if (separator := table.said.separator) is None:
        top = lines[: rows.LINES_SAMPLED]
        separator = rows.declared_separator(top) or find_separator(top) or ""
    table.separator = separator
    return rows.split(lines, separator, rows.LAYOUT)


def _finish(row: Row, sheet: Sheet) -> Row:
    # No tab can be typed in a browser, so a line that is added to pasted ones has semicolons.
    if row.separator == "\t" and len(row.cells) == 1:
        row = row._replace(cells=list(map(str.strip, row.cells[0].split(";"))), separator=";")
    kinds = sheet.kinds[row.line - 1] if sheet.name and row.text else ""
    for place, kind in enumerate(kinds[: len(row.cells)]):
        if kind == sheets.NUMBER:
            row.cells[place] = re.sub(r"\.(\d*?)0*$", r",\1", row.cells[place])
    return row._replace(kinds=kinds)


def stands_out(top: Sequence[Row]) -> bool:
    """Tell whether the first row is shaped unlike most of those below it."""
    first, *others = map(_shape, top[:MAX_TITLE_ROWS])
    return 2 * others.count(first) < len(others)


def _shape(row: Row) -> tuple[object, ...]:
    """Give how the first two cells start, by a capital or a digit say, and how the first ends."""
    starts = (next(filter(str.isalnum, cell), " ") for cell in row.filled[:2])
    return *map(unicodedata.category, starts), row.filled[0].rpartition(" ")[2].islower()


def _to_groups(columns: Sequence[str]) -> list[dict[str, int]]:
    """Give the places, by role, of each entry of a row. A role that comes again starts another."""
    groups: list[dict[str, int]] = [{}]
    for place, role in enumerate(columns):
        if role in groups[-1]:
            groups.append({})
        if role:
            groups[-1][role] = place
    return [group for group in groups if group.keys() - {"clue"}]


def _find_marks(cells: Sequence[str]) -> re.Pattern[str]:
    """Give what to take off a column. A bare number goes only among its like: `101 dalmatiens`."""
    count = sum(1 for cell in cells if _BULLET_OR_NUMBER.match(cell) and has_letters(cell))
    return _BULLET_OR_NUMBER if count >= max(2, len(cells) / 2) else _BULLET
