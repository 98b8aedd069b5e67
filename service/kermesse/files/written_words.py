"""Reads a word list's entries as people write them, such as `clé / clef` or `enfuir (s')`."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from jeux.rules.pendu.letters import MAX_WORD_LENGTH, bare, spell
from kermesse.files.tables import Table
from kermesse.files.text import Note, cite, note_on, quote
from kermesse.files.word_tables import ASIDE

# Normalising a long run of accents takes quadratic time.
MAX_ENTRY_LENGTH = 16 * MAX_WORD_LENGTH

_HEADING = re.compile(r"^[^:]+:\s*(?=\S)")
# Only after a verb: `heureux (se)` is a feminine.
_PRONOUN = re.compile(r"(?i)^(?:([^()]*(?:er|ir|re)) ?)?\((?:(s['’])|(se))\) ?")
# With no space, a slash may lead an ending, as in `lourd/e`, but not if both sides start alike.
_SLASH = re.compile(r" / ?|/ ")
_TIGHT_SLASH = re.compile(r"^((\w)[^/]*\w)/(?=\2\w\w)")
# What is left of a table's columns when it is pasted from a PDF.
_GAP = re.compile(r"\S\s{3,}\S")
_SEVERAL = (
    "{} is read as one word; if it is several, write one a line, with any clue after a colon",
    "{} a été lu comme un seul mot. S'il y en a plusieurs, écrivez-en un par ligne.",
)
_NO_WORD = (
    "no column is read as words; choose columns, such as word,clue",
    "Aucune colonne n'est lue. Choisissez « Mot » au-dessus de l'une d'elles.",
)


def read_entries(table: Table) -> Iterator[tuple[int, list[str], str]]:
    """Give each entry's line, its spellings with nothing around them, and its clue."""
    are_runs = table.columns.count("word") > 1 and "clue" not in table.columns
    for line, cells in table.entries(_NO_WORD):
        typed = " ".join(cells["word"].strip('";,\t ').split())[: 2 * MAX_ENTRY_LENGTH]
        text = _HEADING.sub("", typed) if are_runs else typed
        text = _PRONOUN.sub(lambda found: f"{found[2] or found[3] + ' '}{found[1] or ''}", text)
        text = _TIGHT_SLASH.sub(r"\1 / ", ASIDE.sub("", text).strip() or text)
        first, *others = spellings = list(map(str.strip, _SLASH.split(text)))
        if (read := " / ".join(spellings)) != typed:
            detail = f"{quote(typed)} is read as {quote(read)}"
            table.notes.append(Note(line, detail, f"{cite(typed)} a été lu {cite(read)}."))
        has_a_gap = _GAP.search(ASIDE.sub("", cells["word"][:MAX_ENTRY_LENGTH]))
        if has_a_gap or not all(_are_alike(first, other) for other in others):
            table.notes.append(note_on(line, _SEVERAL, read, is_doubt=True))
        yield line, spellings, cells.get("clue", "")


def _are_alike(*spellings: str) -> bool:
    """Tell `clé / clef` from `maison / jardin`."""
    first, *others = (bare(spell(each[:MAX_WORD_LENGTH])) for each in spellings)
    return bool(get_close_matches(first, others))
