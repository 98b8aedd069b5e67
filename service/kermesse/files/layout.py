"""What the first lines of a score file tell: its separator, its columns and its title."""

import re
from dataclasses import dataclass

from kermesse.files.amounts import is_amount
from kermesse.files.cells import find_separator, split_cells
from kermesse.files.columns import Columns, read_header

_MAX_TITLE_LINES = 12
_TITLE_WORD = re.compile(
    r"\b(?:scores?|scoreboard|leaderboard|tableau|classement|casino|kermesse)\b", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Layout:
    separator: str
    columns: Columns
    title_lines: set[int]
    header_line: int | None = None


def find_layout(first_lines: list[str]) -> Layout:
    separator = find_separator(first_lines)
    rows = [split_cells(line, separator) for line in first_lines]
    margin = min((_count_leading_blanks(cells) for cells in rows if any(cells)), default=0)
    columns = Columns(name=margin, money=margin + 1)
    first_player = next((index for index, cells in enumerate(rows) if has_score(cells)), None)

    if header := _find_header(rows[:_MAX_TITLE_LINES], first_player):
        index, columns = header
        header_line = index + 1
        titles = set(range(1, header_line))
        if header_line < len(rows) and _is_units_row(rows[header_line], columns):
            titles.add(header_line + 1)
        return Layout(separator, columns, titles, header_line)
    # With no player below them, lines of prose are no title: this is the wrong file.
    above = range(min(first_player or 0, _MAX_TITLE_LINES))
    titles = {index + 1 for index in above if _is_title(rows[index], rows[index + 1])}
    return Layout(separator, columns, titles)


def has_score(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and any(map(is_amount, cells))


def _find_header(rows: list[list[str]], first_player: int | None) -> tuple[int, Columns] | None:
    for index, cells in enumerate(rows):
        is_above_players = first_player is None or index < first_player
        # Details such as "Year;2024" may stand above the table, with an empty row between.
        if (is_above_players or not any(rows[index - 1])) and (columns := read_header(cells)):
            return index, columns
    for index, cells in enumerate(rows[:first_player]):
        if columns := read_header(cells, labels_needed=1):
            return index, columns
    return None


def _is_units_row(cells: list[str], columns: Columns) -> bool:
    has_name = any(cells[columns.name : columns.name + 1])
    return not has_name and not any(map(str.isdigit, "".join(cells)))


def _is_title(cells: list[str], next_cells: list[str]) -> bool:
    """`Ada;` and `Ada 100` are not: they are players whose line went wrong."""
    if _TITLE_WORD.search(cells[0]):
        return True
    stands_apart = len(cells) == 1 or not any(cells[1:] + next_cells)
    return stands_apart and not any(map(str.isdigit, cells[0]))


def _count_leading_blanks(cells: list[str]) -> int:
    return next(place for place, cell in enumerate(cells) if cell)
