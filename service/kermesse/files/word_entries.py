"""Gives the entries of a word list's table, once every choice is made."""

import re
from collections.abc import Iterator

from kermesse.files import lists
from kermesse.files.choices import Table, to_groups
from kermesse.files.table import DASH, Row, note_title
from kermesse.files.text import Note, cite, quote

HEADING = re.compile(r"[^:]+:\s*(?=\S)")
# Brackets as in `lourd(e)`, a remark, and a final mark.
ASIDE = re.compile(r"\([^()]*\)|\s#\s.*|(?<=[^\W\d]|\))\s*[.!?…]+$")

_CLUE_CHARACTERS_READ = 300
_NO_WORD = (
    "no column is read as words; choose columns, such as word,clue",
    "Aucune colonne n'est lue. Choisissez « Mot » au-dessus de l'une d'elles.",
)


def fit(table: Table, notes: list[Note]) -> Table:
    """Give the rows as they are read: in text, a last column of clues keeps its separators."""
    rows, labels, columns = table.rows, table.labels, [*table.columns]
    columns += [""] * (len(labels) - len(columns)) if any(labels[len(columns) :]) else []
    is_text_with_words = table.separator and "word" in columns
    while is_text_with_words and columns[-2:] == ["clue", "clue"]:
        columns.pop()
    # So does any last column of a CSV, where a comma is often left with no quotes.
    if (is_text_with_words and columns[-1:] == ["clue"]) or (table.separator == "," and labels):
        rows = [row if row.cells == labels else row.joined_from(len(columns) - 1) for row in rows]
    rows = [row for row in rows if row.cells != labels] if labels else lists.plain_rows(rows, notes)
    return table._replace(rows=rows, columns=columns)


def read_entries(table: Table, notes: list[Note]) -> Iterator[tuple[int, str, str]]:
    """Give each entry's line, word and clue as they are typed, and add notes on the rest."""
    groups = to_groups(table.columns)
    notes += lists.note_unread(table, groups)
    if table.rows and not groups:
        notes.append(Note(table.rows[0].line, *_NO_WORD, is_fault=True))
    marks = lists.marks_under_labels(table, groups)
    are_runs, has_headings = len(groups) > 1 and "clue" not in table.columns, False
    for row in table.rows:
        # `Autres : chou` is a run of one below `Légumes : radis, navet`. Above, it is a title.
        has_headings |= are_runs and len(row.filled) > 1 and bool(HEADING.match(row.filled[0]))
        for entry in table.entries(row, groups, marks, notes):
            # Cut once, as each word of a run has the clue checked.
            clue = " ".join(entry.get("clue", "").split())[:_CLUE_CHARACTERS_READ]
            for word in _read_words(row, entry["word"], has_headings, notes):
                yield row.line, word, clue


def _read_words(row: Row, cell: str, has_headings: bool, notes: list[Note]) -> list[str]:
    typed = cell.strip('";,\t ')
    is_a_run = len(DASH.findall(typed)) > 1
    if (has_headings or is_a_run) and (heading := HEADING.match(typed)):
        notes.append(note_title(row._replace(cells=[heading[0].strip()])))
        typed = typed[heading.end() :]
    parts = DASH.split(typed) if is_a_run else [typed]
    words = [ASIDE.sub("", part).strip() or part for part in parts]
    if words != [typed]:
        read = ", ".join(words)
        detail = f"{quote(typed)} is read as {quote(read)}"
        notes.append(Note(row.line, detail, f"{cite(typed)} a été lu {cite(read)}."))
    return words
