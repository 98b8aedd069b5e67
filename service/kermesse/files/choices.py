"""What a host may say of a list, and the table that it gives once every choice is made."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Annotated, Literal, NamedTuple

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc, TypedDict
from kermesse.files import sheets
from kermesse.files.table import Row
from kermesse.files.text import Note, cite, quote
from kermesse.files.workbooks import Sheet

Separator = Literal[";", ",", "|", ":", "=", "-", "tab", "none"]
WORD_ROLES = ("word", "clue")
NAME_ROLES = ("last_name", "first_name", "name")

Group = dict[str, int]
"""The places, by role, of the cells that make one entry."""

_SEPARATOR_NAMES: dict[str | None, str] = {"\t": "tab", "": "none"}
_ROWS_SHOWN = 10
COLUMNS_SHOWN = 100
_CHARACTERS_SHOWN = 200


class Choices(NamedTuple):
    """What the host has said. What is None is guessed."""

    sheet: str | None = None
    separator: str | None = None
    """The character itself, or an empty text for none."""
    header: bool | None = None
    columns: Sequence[str] | None = None


NOTHING_SAID = Choices()


class ListTable(TypedDict):
    """The choices that were used, and what they were applied to."""

    sheets: Annotated[list[str], Doc("Those that are not hidden. A text has none.")]
    sheet: str | None
    separator: Annotated[str | None, Doc("Null in a sheet that has columns of its own.")]
    header: bool
    columns: Annotated[list[str], Doc("Each column's role, or an empty text.")]
    rows: Annotated[
        list[list[str]],
        Doc("The first 10, header included, cut to 100 cells of 200 characters."),
    ]


class Table(NamedTuple):
    sheet: Sheet
    separator: str | None
    """None in a sheet that has columns of its own."""
    rows: list[Row]
    header: Row | None = None
    columns: Sequence[str] = ()

    @property
    def labels(self) -> list[str]:
        """The header's cells if it labels several columns. One label may just be a heading."""
        return self.header.cells if self.header and len(self.header.filled) > 1 else []

    def preview(self) -> ListTable:
        rows = [row for row in [self.header, *self.rows[:_ROWS_SHOWN]] if row][:_ROWS_SHOWN]
        places = range(min(max((len(row.cells) for row in rows), default=0), COLUMNS_SHOWN))
        return {
            "sheets": list(self.sheet.names),
            "sheet": self.sheet.name,
            "separator": _SEPARATOR_NAMES.get(self.separator, self.separator),
            "header": self.header is not None,
            "columns": [*self.columns, *[""] * len(places)][: len(places)],
            "rows": [[self._show_cell(row, place) for place in places] for row in rows],
        }

    def entries(
        self, row: Row, groups: list[Group], marks: re.Pattern[str], notes: list[Note]
    ) -> Iterator[dict[str, str]]:
        """Give a row's cells by role, for each group that has any, or else for the first."""
        in_row = takewhile(lambda group: min(group.values()) < len(row.cells), groups)
        for group in [g for g in in_row if any(map(row.cell, g.values()))] or groups[:1]:
            cells = {role: self._read_cell(row, place, notes) for role, place in group.items()}
            yield {role: c if role == "clue" else marks.sub("", c) for role, c in cells.items()}

    def _show_cell(self, row: Row, place: int) -> str:
        return (self._read_cell(row, place, []) or row.cell(place))[:_CHARACTERS_SHOWN]

    def _read_cell(self, row: Row, place: int, notes: list[Note]) -> str:
        cell = row.cell(place)
        kind = self.sheet.kinds[row.line - 1][place : place + 1] if self.sheet.kinds else ""
        if kind == sheets.ERROR:
            message = f"La colonne {place + 1} contient une erreur de formule."
            notes.append(Note(row.line, f"column {place + 1} holds a formula's error", message))
            return ""
        if kind == sheets.NUMBER and "." in cell:
            cell = f"{float(cell):.15g}".replace(".", ",")
        if cell and kind in (sheets.NUMBER, sheets.OTHER):
            detail = f"a cell that is not text is read as {quote(cell)}; check it"
            message = f"Une case n'est pas du texte, et a été lue {cite(cell)}. Vérifiez-la."
            notes.append(Note(row.line, detail, message))
        return cell


def to_choices(
    roles: Sequence[str],
    sheet: str | None = None,
    separator: Separator | None = None,
    header: bool | None = None,
    columns: str | None = None,
) -> Choices:
    """Check the choices of a query or a command line, for a list that has these roles."""
    given = None if columns is None else [role.strip() for role in columns.split(",")]
    if unknown := next((role for role in given or [] if role and role not in roles), None):
        raise Malformed(
            f"{quote(unknown)} is no role of a column: give {', '.join(roles)} or nothing.",
            f"{cite(unknown)} n'est pas un rôle de colonne.",
        )
    signs = (sign for sign, name in _SEPARATOR_NAMES.items() if name == separator)
    return Choices(sheet, next(signs, separator), header, given)


def to_groups(columns: Sequence[str]) -> list[Group]:
    """A role that comes again starts another entry. A clue with no word is none."""
    groups: list[Group] = [{}]
    for place, role in enumerate(columns):
        if role in groups[-1]:
            groups.append({})
        if role:
            groups[-1][role] = place
    return [group for group in groups if group.keys() - {"clue"}]
