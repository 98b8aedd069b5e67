"""Finds the entries of a word list, be it a column, a table, a run of words or JSON."""

import json
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kermesse.files.lists import (
    Row,
    find_header,
    has_letters,
    is_comment,
    note_header,
    note_title,
    read_label,
    read_rows,
    without_numbering,
)
from kermesse.files.text import Note

# What a spreadsheet may leave around a cell.
_PADDING = '";,\t '
_JSON_START = re.compile(r'\s*[\[{]\s*["{\]]')
_COLUMNS_SAMPLED = 20
_HOW_TO_CHOOSE = "the header Mot above a column chooses it"
_WORD = read_label("mot word")
_AROUND_WORD = read_label("a à de du en le la liste list to the of pendu deviner trouver français")
_BESIDE_WORD = read_label(
    "indice définition catégorie thème niveau difficulté fréquence traduction anglais "
    "hint clue category level difficulty frequency translation english"
)


class Entries(NamedTuple):
    numbered: list[tuple[int, str]]
    notes: list[Note]
    """About all that is no entry."""
    unit: str = "line"


def find_entries(lines: Sequence[str]) -> Entries:
    text = "\n".join("" if is_comment(line) or line.startswith("//") else line for line in lines)
    if not _JSON_START.match(text):
        return _from_rows(*read_rows(lines))
    try:
        return _from_json(json.loads(text))
    except (ValueError, RecursionError):
        # Typed by hand, with a comma too many: between its brackets it is still a list.
        return _from_rows(*read_rows(re.sub(r"[\[\]]", "", text).split("\n")))


def _from_json(document: object) -> Entries:
    groups = document.values() if isinstance(document, dict) else [document]
    items = (item for group in groups if isinstance(group, list) for item in group)
    entries = Entries([], [], "word")
    for number, item in enumerate(items, start=1):
        if isinstance(item, dict):
            item = next((value for key, value in item.items() if _names_words(key)), None)
        if isinstance(item, str):
            entries.numbered.append((number, item))
        else:
            cause = 'left out: it is neither a string nor an object with a "word" or a "mot"'
            entries.notes.append(Note(number, cause, unit="word"))
    return entries


def _from_rows(separator: str, rows: list[Row]) -> Entries:
    is_header = _is_header if len(rows) > 1 else _is_all_labels
    start = find_header(rows, is_header, _may_be_a_title)
    titles = _count_titles(rows) if start is None else start
    notes = list(map(note_title, rows[:titles]))
    if start is None:
        cells = _read_unlabelled(separator, rows[titles:], notes)
    else:
        header, *rows = rows[start:]
        place = _find_word_label(header)
        notes.append(note_header(header, [place]))
        if len(header.filled) == 1:
            cells = _read_unlabelled(separator, rows, notes)
        else:
            cells = _read_column([row for row in rows if row.cells != header.cells], place)
    words = without_numbering([cell.strip(_PADDING) for _, cell in cells])
    return Entries([(line, word) for (line, _), word in zip(cells, words, strict=True)], notes)


def _read_unlabelled(separator: str, rows: list[Row], notes: list[Note]) -> list[tuple[int, str]]:
    """Where the rows can be read either as a table or as runs of words, a note says which."""
    wide = [row for row in rows if sum(map(has_letters, row.cells)) > 1]
    if _is_a_run(separator, rows):
        if len(wide) > 1:
            cause = f"every cell is read as a word; {_HOW_TO_CHOOSE}"
            notes.append(Note(wide[0].line, cause, is_fault=False))
        return [(row.line, cell) for row in rows for cell in row.filled]
    place = _find_word_column(rows)
    if wide:
        cause = f"only column {place + 1} is read; {_HOW_TO_CHOOSE}"
        notes.append(Note(wide[0].line, cause, is_fault=False))
    return _read_column(rows, place)


def _read_column(rows: list[Row], place: int) -> list[tuple[int, str]]:
    return [(row.line, row.cell(place)) for row in rows]


def _names_words(cell: str) -> bool:
    label = read_label(cell) - _AROUND_WORD
    return bool(label) and label <= _WORD


def _names_something_else(cell: str) -> bool:
    label = read_label(cell)
    return bool(label) and label <= _BESIDE_WORD


def _count_labels(row: Row) -> int:
    return sum(_names_words(cell) or _names_something_else(cell) for cell in row.filled)


def _is_all_labels(row: Row) -> bool:
    return _count_labels(row) == len(row.filled) > 1


def _is_header(row: Row) -> bool:
    if len(row.filled) == 1:
        return _names_words(row.filled[0])
    # One "mot" or "niveau" in a typed run of words makes no header.
    return _count_labels(row) >= (len(row.filled) / 2 if ", " in row.text else 1)


def _find_word_label(header: Row) -> int:
    def fitness(place: int) -> tuple[bool, bool]:
        cell = header.cells[place]
        return _names_words(cell), len(cell) > 2 and not _names_something_else(cell)

    return max(range(len(header.cells)), key=fitness)


def _may_be_a_title(row: Row) -> bool:
    return len(row.filled) == 1 and " " in row.filled[0]


def _count_titles(rows: list[Row]) -> int:
    """With no header, a title is a few phrases, set apart from a list that has no such gaps."""
    for count, (first, second) in enumerate(pairwise(rows[1:5]), start=1):
        if first.is_below_a_gap and not second.is_below_a_gap:
            return count if all(map(_may_be_a_title, rows[:count])) else 0
    return 0


def _is_a_run(separator: str, rows: list[Row]) -> bool:
    """Whether every cell is a word, as in `chat, chien`, and not only one column."""
    further = [cell for row in rows for cell in row.filled[1:]]
    if not further or len(rows) == 1:
        return True
    if separator != "," or not all(has_letters(cell) for row in rows for cell in row.filled):
        return False
    # A spreadsheet writes rows of one width, with no space after its commas.
    is_typed = any(", " in row.text or len(row.cells) != len(rows[0].cells) for row in rows)
    # A column of categories repeats itself, and one of definitions is made of phrases.
    is_varied = len(set(further)) > len(further) * 3 / 4
    is_of_words = sum(" " in cell for cell in further) <= len(further) / 2
    return is_typed and is_varied and is_of_words


def _find_word_column(rows: list[Row]) -> int:
    """The first column that is neither of numbers nor of a few categories."""
    variety = [
        len({row.cell(place) for row in rows if has_letters(row.cell(place))})
        for place in range(_COLUMNS_SAMPLED)
    ]
    return next(place for place, count in enumerate(variety) if count >= max(variety) * 2 / 3)
