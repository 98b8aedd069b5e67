"""Reads a score file: its players, and a note for each line that gives none."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from jeux.rules.errors import Malformed
from jeux.rules.money import as_short_text
from kermesse.files.amounts import is_amount, read_cents
from kermesse.files.labels import SCORE_TITLE, ScoreColumns, find_labels, find_score_columns
from kermesse.files.rows import MAX_TITLE_ROWS, Row, find_header, note_header, read_rows
from kermesse.files.text import Note, left_out, quote, read_name
from kermesse.names import name_key
from kermesse.values.passwords import to_stored_hash

_TITLE_WORD = re.compile(r"(?i)\b(?:score|leaderboard|tableau|classement|casino|kermesse)")
_TOTAL_NAMES = {"total", "totaux", "totals", "total général", "grand total", "somme", "sum"}


class ScoreLine(NamedTuple):
    name: str
    name_key: str
    balance_cents: int
    password_hash: str | None


class ScoreFile(NamedTuple):
    """What a score file gives, in its own order."""

    lines: list[ScoreLine]
    notes: list[Note]


def parse_scores(data: bytes) -> ScoreFile:
    """Read a score file's bytes. Raises Malformed only if the whole file cannot be read."""
    notes: list[Note] = []
    players = dict(_read_players(read_rows(data, notes), notes))
    _drop_totals(players, notes)
    first_lines: dict[str, int] = {}
    for line, player in players.items():
        first_line = first_lines.setdefault(player.name_key, line)
        if first_line != line and (first := players[first_line])[2:] != player[2:]:
            amounts = [as_short_text(each.balance_cents) for each in (first, player)]
            other = "another password" if amounts[0] == amounts[1] else ", not ".join(amounts)
            cause = f"{quote(player.name)} is already on line {first_line}, with {other}"
            notes.append(left_out(line, Malformed(cause)))
    notes.sort(key=lambda note: note.line)
    return ScoreFile([players[line] for line in first_lines.values()], notes)


def _read_players(rows: Iterator[Row], notes: list[Note]) -> Iterator[tuple[int, ScoreLine]]:
    """Give each player with their line, and add a note for every other row."""
    head = list(islice(rows, MAX_TITLE_ROWS))
    # With no player below them, lines of prose are no title: this is the wrong file.
    first_player = next((row.line for row in head if not _has_no_score(row)), 0)
    start = find_header(head, lambda row: bool(find_score_columns(row.cells)), _has_no_score)
    header_line = 0 if start is None else head[start].line
    margin = min((row.cells.index(row.filled[0]) for row in head), default=0)
    columns = ScoreColumns(name=margin, money=margin + 1)
    for row in chain(head, rows):
        try:
            if row.line <= header_line:
                raise Malformed("above the header, it can be a player or part of the title")
            yield row.line, _read_player(row, columns)
        except Malformed as cause:
            # Joined files repeat their header, perhaps with the columns in another order.
            if header := find_score_columns(row.cells):
                columns = header
                notes.append(note_header(row, {*range(len(row.cells))} - columns.ignored))
            elif (row.line < header_line and _has_no_score(row)) or (
                row.line < first_player and _is_title(row, columns)
            ):
                notes.append(Note(row.line, "skipped as a title"))
            else:
                notes.append(left_out(row.line, cause))


def _has_no_score(row: Row) -> bool:
    return len(row.filled) < 2 or not any(map(is_amount, row.filled))


def _is_title(row: Row, columns: ScoreColumns) -> bool:
    """Tell a title or a row of labels or units from `Ada;` and `Ada 100`, which went wrong."""
    if _TITLE_WORD.search(row.text) or find_labels(row.cells, SCORE_TITLE):
        return True
    is_prose = len(row.cells) == 1 or not row.cell(columns.name) or " " in row.filled[0]
    return is_prose and not re.search(r"\d", row.text)


def _read_player(row: Row, columns: ScoreColumns) -> ScoreLine:
    if len(row.cells) < 2:
        raise Malformed(f"there is no {quote(row.separator)} between a name and an amount")
    typed_name = amount = ""
    password_hash = None
    for place, cell in enumerate(row.cells):
        if place == columns.name:
            typed_name = cell
        elif place == columns.money:
            amount = cell
        elif not password_hash and (stored := to_stored_hash(cell)):
            password_hash = stored
        # It may be a password of another kind: without it, anyone could claim the name.
        elif cell and place not in columns.ignored:
            cause = "one too many" if password_hash else "neither empty nor a known password hash"
            raise Malformed(f"column {place + 1} is {cause}")
    if not columns.in_euros:
        raise Malformed("the header says that the amounts are not in euros")
    balance_cents = read_cents(amount)
    # The name comes last: until the other cells prove to be in place, it may be a password.
    name = read_name(typed_name)
    return ScoreLine(name, name_key(name), balance_cents, password_hash)


def _drop_totals(players: dict[int, ScoreLine], notes: list[Note]) -> None:
    """Take out a spreadsheet's rows of totals, but keep a player who is named Total."""
    last_line = max(players, default=0)
    first_fault = min((note.line for note in notes if note.is_fault), default=last_line)
    count = sum_cents = previous_cents = 0
    for line in list(players):
        _, key, cents, password_hash = players[line]
        # Our own files go richest first, so there a player is never richer than the one above.
        is_out_of_order = count > 0 and cents > previous_cents
        if key in _TOTAL_NAMES and not password_hash and (is_out_of_order or line == last_line):
            # The spreadsheet added the amounts before we rounded each of them.
            is_sum = count > 0 and abs(cents - sum_cents) <= (count // 2 if is_out_of_order else 0)
            if is_sum or first_fault < line:
                doubt = Malformed("it can be a player, or a total that counts lines left out above")
                notes.append(Note(line, "skipped as a total") if is_sum else left_out(line, doubt))
                del players[line]
                continue
            if is_out_of_order:
                notes.append(Note(line, "read as a player: it is not the sum of the lines above"))
        count, sum_cents, previous_cents = count + 1, sum_cents + cents, cents
