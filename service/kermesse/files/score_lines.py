"""Reads each line of a score file as a player, or says why it is none."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from jeux.rules.errors import Malformed
from kermesse.files.amounts import read_cents
from kermesse.files.cells import COMMENT, MAX_LINE_LENGTH, SEPARATOR_LINE, split_cells
from kermesse.files.columns import Columns, read_header
from kermesse.files.layout import find_layout, has_score
from kermesse.files.text import Note, Unreadable, quote
from kermesse.names import name_key, to_name
from kermesse.passwords import to_stored_hash

_LINES_SAMPLED = 100


class ScoreLine(NamedTuple):
    name: str
    name_key: str
    balance_cents: int
    password_hash: str | None


def read_players(lines: Iterator[str], notes: list[Note]) -> Iterator[tuple[int, ScoreLine]]:
    """Give each player with the number of their line, and add a note for every other line."""
    first_lines = list(islice(lines, _LINES_SAMPLED))
    layout = find_layout([line[:MAX_LINE_LENGTH] for line in first_lines])
    columns = layout.columns
    for number, line in enumerate(chain(first_lines, lines), start=1):
        cells = split_cells(line[:MAX_LINE_LENGTH], layout.separator)
        if len(line) > MAX_LINE_LENGTH:
            notes.append(Note(number, f"left out: it has over {MAX_LINE_LENGTH} characters"))
        elif not any(cells):
            continue
        elif number == layout.header_line:
            notes.append(_note_header(number, cells, columns))
        elif number in layout.title_lines:
            notes.append(_note_title(number, cells))
        else:
            try:
                _check_is_a_row(line, cells, layout.separator)
                yield number, _read_player(cells, columns)
            except Unreadable as cause:
                # Joined files repeat their header, perhaps with the columns in another order.
                if header := read_header(cells):
                    columns = header
                    notes.append(_note_header(number, cells, columns))
                elif COMMENT.fullmatch(line) or SEPARATOR_LINE.fullmatch(line):
                    notes.append(Note(number, "skipped as a comment", is_fault=False))
                else:
                    notes.append(Note(number, f"left out: {cause}"))


def _check_is_a_row(line: str, cells: list[str], separator: str) -> None:
    if line.count('"') % 2:
        raise Unreadable("a quotation mark is not closed")
    if len(cells) < 2:
        raise Unreadable(f"there is no {quote(separator)} between a name and an amount")


def _read_player(cells: list[str], columns: Columns) -> ScoreLine:
    # The name comes last: until the other cells prove to be in place, it may be a password.
    others = {place: cell for place, cell in enumerate(cells) if cell}
    typed_name, amount = others.pop(columns.name, ""), others.pop(columns.money, "")
    password_hash = _read_hash(others, columns)
    if not columns.in_euros:
        raise Unreadable("the header says that the amounts are not in euros")
    balance_cents = read_cents(amount)
    try:
        name = to_name(typed_name)
    except Malformed as refusal:
        raise Unreadable(f"the name {quote(typed_name)} is not allowed. {refusal.detail}") from None
    return ScoreLine(name, name_key(name), balance_cents, password_hash)


def _read_hash(others: dict[int, str], columns: Columns) -> str | None:
    """Refuse what may be a password of another kind: without it, anyone could claim the name."""
    found = None
    for place, cell in others.items():
        stored = to_stored_hash(cell)
        if stored and not found:
            found = stored
        elif place not in columns.ignored:
            raise Unreadable(
                f"column {place + 1} is one too many after the password hash"
                if found
                else f"column {place + 1} is neither empty nor a SHA-512 or PBKDF2 password hash"
            )
    return found


def _note_header(number: int, cells: list[str], columns: Columns) -> Note:
    ignored = [f"column {place + 1}" for place in sorted(columns.ignored) if cells[place]]
    remark = f"; ignored below it: {', '.join(ignored)}" if ignored else ""
    return Note(number, f"skipped as a header{remark}", is_fault=False)


def _note_title(number: int, cells: list[str]) -> Note:
    if has_score(cells):
        return Note(number, "left out: above the header, it can be a player or part of the title")
    return Note(number, "skipped as a title", is_fault=False)
