"""Finds the entries of a word list, be it a column, a table or runs of words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from jeux.rules.errors import Malformed
from kermesse.files.labels import BESIDE_WORD, CLUE, WORD, find_labels
from kermesse.files.lists import ONE_CELL_A_LINE, find_marks, has_letters, plain_rows
from kermesse.files.table import Row, find_header, note_header, note_title
from kermesse.files.text import Note, cite, quote

_TOTAL = re.compile(r"(?i)tota(?:l|ux)\b")
_KIND = re.compile(r"[^:]+:\s*(?=\S)")
_DASH = re.compile(r" [-–—] ")
# Brackets as in `lourd(e)`, a remark, and a final stop.
_ASIDE = re.compile(r"\([^()]*\)|\s#\s.*|(?<=[^\W\d])\.$")


def find_entries(rows: list[Row], notes: list[Note]) -> Iterator[tuple[int, str, str]]:
    """Give each entry's line, word and clue as they are typed, and add notes on the rest."""
    for line, cell, clue in _find_cells(rows, notes):
        typed = cell.strip('";,\t ')
        # Two parts are as likely a word and its meaning.
        parts = _DASH.split(typed) if len(_DASH.findall(typed)) > 1 else [typed]
        words = [_ASIDE.sub("", part).strip() or part for part in parts]
        if words != [typed]:
            read = ", ".join(words)
            detail = f"{quote(typed)} is read as {quote(read)}"
            notes.append(Note(line, detail, f"{cite(typed)} a été lu {cite(read)}."))
        yield from ((line, word, clue) for word in words)


def _find_cells(rows: list[Row], notes: list[Note]) -> Iterator[tuple[int, str, str]]:
    if len(rows) > 1 and _is_a_total(*rows[-2:]):
        notes.append(Note(rows.pop().line, "skipped as a total", "Ligne de total ignorée."))
    start = find_header(rows, lambda row: _count_labels(row, len(rows) == 1), _is_a_phrase)
    titles = _count_titles(rows) if start is None else start
    notes += map(note_title, rows[:titles])
    if start is None:
        return _read_unlabelled(rows[titles:], notes)
    header, *rows = rows[start:]
    beside = find_labels(header.cells, BESIDE_WORD)
    unknown = [at for at, label in enumerate(header.cells) if len(label) > 2 and at not in beside]
    word = (find_labels(header.cells, WORD) or unknown or [0])[0]
    clue = [place for place in find_labels(header.cells, CLUE) if place != word][:1]
    notes.append(note_header(header, {word, *clue}))
    if len(header.filled) > 1:
        rows = [row.cut_to(len(header.cells)) for row in rows if row.cells != header.cells]
        marks = find_marks([row.cell(word) for row in rows])
        return ((r.line, marks.sub("", r.cell(word)), "".join(map(r.cell, clue))) for r in rows)
    if rows and len(rows[0].filled) == 1 and find_labels(rows[0].filled, CLUE):
        raise Malformed(*ONE_CELL_A_LINE)
    return _read_unlabelled(rows, notes)


def _read_unlabelled(rows: list[Row], notes: list[Note]) -> Iterator[tuple[int, str, str]]:
    """Read rows with no header as runs of words or as a table. A note says which."""
    rows = plain_rows(rows, notes)
    wide = [row for row in rows if sum(map(has_letters, row.cells)) > 1]
    place = None if len(rows) == 1 or (wide and _are_runs(rows, wide)) else _find_column(rows)
    if wide and len(rows) > 1:
        read = "every cell" if place is None else f"only column {place + 1}"
        lu = "Chaque case" if place is None else f"Seule la colonne {place + 1}"
        detail = f"{read} is read; the header Mot above a column chooses it"
        message = f"{lu} a été lue. Pour choisir une colonne, écrivez Mot au-dessus."
        notes.append(Note(wide[0].line, detail, message))
    for row in rows:
        first, *others = row.filled if place is None else [row.cell(place)]
        if (kind := _KIND.match(first)) and (others or len(_DASH.findall(first)) > 1):
            notes.append(note_title(row._replace(cells=[kind[0].strip()])))
            first = first[kind.end() :]
        yield from ((row.line, cell, "") for cell in [first, *others])


def _are_runs(rows: list[Row], wide: list[Row]) -> bool:
    """Tell whether every cell is a word, as in `chat, chien`, and not only one column."""
    # A spreadsheet writes rows of one width, with no space after its commas.
    is_typed = any(", " in row.text or len(row.cells) != len(rows[0].cells) for row in rows)
    # A column of categories repeats itself, and one of definitions is made of phrases.
    seconds = [row.filled[1] for row in wide]
    is_a_column = len(set(seconds)) < len(wide) or 1 < len(wide) == sum(" " in s for s in seconds)
    is_of_kinds = all(_KIND.match(row.filled[0]) for row in wide)
    return is_of_kinds or (rows[0].separator == "," and is_typed and not is_a_column)


def _find_column(rows: list[Row]) -> int:
    """Find the first column of text, passing over one of categories, whose top cell comes again."""
    top = next((row.cells for row in rows if any(map(has_letters, row.cells))), [])
    places = [place for place, cell in enumerate(top) if has_letters(cell)][:3] or [0]
    return min(places, key=lambda at: sum([row.cell(at)] == top[at : at + 1] for row in rows) > 1)


def _count_labels(row: Row, is_alone: bool) -> int:
    if len(row.filled) == 1:
        return 0 if is_alone else len(find_labels(row.filled, WORD))
    count = len(find_labels(row.filled, WORD | BESIDE_WORD))
    # One "mot" or "niveau" in a typed run of words makes no header.
    needed = len(row.filled) if is_alone else len(row.filled) / 2 if ", " in row.text else 1
    return count if count >= needed else 0


def _is_a_total(above: Row, row: Row) -> bool:
    """Tell a count from the word `total`, which has no figure beside it and fills its row."""
    is_a_count = re.search(r"\d", row.text) or len(row.filled) < len(above.filled)
    return bool(is_a_count and _TOTAL.match(row.filled[0]))


def _is_a_phrase(row: Row) -> bool:
    return len(row.filled) == 1 and " " in row.filled[0]


def _count_titles(rows: list[Row]) -> int:
    """Count the phrases at the top that an empty line sets apart from a list with no such gaps."""
    for count, (first, second) in enumerate(pairwise(rows[1:5]), start=1):
        if first.is_below_a_gap and not second.is_below_a_gap:
            return count if all(map(_is_a_phrase, rows[:count])) else 0
    return 0
