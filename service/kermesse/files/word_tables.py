"""Guesses what the host has not said of a word list, be it a column, pairs or runs of words."""

import re
from itertools import pairwise
from statistics import median_low

from kermesse.files import labels
from kermesse.files.choices import Choices
from kermesse.files.labels import CATEGORY, CLUE, WORD, WORD_LIST, are_labels, find_labels
from kermesse.files.rows import Row, find_header, find_separator, limited, split
from kermesse.files.tables import Table, read_table, stands_out

# Brackets as in `lourd(e)`, phonetics, a remark, and a final mark.
ASIDE = re.compile(r"\([^()]*\)|\s\[[^][]*\]|\s/\S[^/]*/|\s#\s.*|(?<=[^\W\d]|\))\s*[.!?…]+$")

_TYPED_SIGNS = (":", "=", "-")
_FIRST_SIGN = re.compile(r"[\W\d_]*+[^\t;|,:=]*?(?:([\t;|,:=])|\s[-–—]\s)\s*\S")
_COUNT = re.compile(r"(?i)tota(?:l|ux)[\W\d]*(?:mots?)?")
_BETWEEN_WORDS = re.compile(r"[,;\t]|\s[-–—]\s")
_ONE_WORD = re.compile(r"(?i)\s*(?:(?:l[ea]s?|une?|des|du|se)\s+)?\S+\s*")
_TOTAL = "skipped as a total", "Ligne de total ignorée."
_SET_APART = "skipped as a title: {}; to read it, choose header=false", "Titre ignoré : {}."
_CLUES = (
    "column {} is read as clues; if it is not, say so in columns",
    "La colonne {} a été lue comme des indices. Sinon, changez son menu.",
)
_ALL_WORDS = (
    "every cell is read as a word; for words with clues, choose columns=word,clue",
    "Chaque case a été lue comme un mot. S'il y a des indices, choisissez « Indice » au-dessus.",
)
_RUNS_AS_CLUES = (
    "{} is read as a word with its clue; if it heads a run of words, choose separator=,",
    "{} a été lu comme un mot et son indice. S'il annonce des mots, choisissez leur séparateur.",
)
_CARDS_ON_ONE_LINE = (
    "left out: the cards are all on one line; export them again, one card a line",
    "Les cartes sont toutes sur une ligne. Exportez-les de nouveau, une carte par ligne.",
)


def find_table(data: bytes, said: Choices, most: int) -> Table:
    """Make the choices that the host has not."""
    table = read_table(data, said, most, _find_separator)
    table.take_header(_find_header, lambda top: all(find_labels(top, x) for x in (WORD, CLUE)))
    _skip_other_rows(table)
    if table.said.columns is not None:
        table.columns = table.said.columns
    elif table.labels:
        table.columns = labels.find_word_columns(table.labels, _find_texts(table.rows))
    else:
        _give_roles_by_shape(table)
    _join_clues(table)
    table.doubt_first_row(_may_be_labels)
    return table


def _find_separator(lines: list[str]) -> str | None:
    """Take `:`, `=` or a dash if it comes first on half of the lines."""
    texts = [ASIDE.sub("", row.text[:300]) for row in split(lines, "")]
    firsts = [_FIRST_SIGN.match(text) for text in texts if not text.rstrip().endswith(":")]
    signs = [first and (first[1] or "-") for first in firsts]
    common = (sign for sign in _TYPED_SIGNS if 2 * signs.count(sign) >= max(1, len(signs)))
    return next(common, None) or find_separator(texts)


def _find_header(top: list[Row]) -> int | None:
    def count_labels(row: Row) -> int:
        """A row shaped like those below it is an entry, unless its cells are known labels."""
        cells, count = row.filled, len(find_labels(row.filled, WORD_LIST))
        if len(cells) == 1:
            return len(top) > 1 and len(find_labels(cells, WORD))
        if are_labels(cells, WORD_LIST) and not are_labels(cells, CATEGORY):
            return count
        has_a_role = find_labels(cells, WORD) or find_labels(cells[1:], CLUE)
        is_unlike = 2 * count > len(cells) or stands_out(top[top.index(row) :])
        return count if has_a_role and is_unlike else 0

    return find_header(top, count_labels, _is_a_phrase)


def _may_be_labels(row: Row) -> object:
    """Tell `Semaine douze`, `difficulté;Ce qui gêne` and `Allemand;Espagnol`."""
    cells = row.filled[:2]
    are_nouns = sum(cell.isalpha() and cell[0].isupper() for cell in cells) == 2
    return are_nouns or find_labels([cells[0].partition(" ")[0], *cells], WORD_LIST)


def _is_a_phrase(row: Row) -> bool:
    return len(row.filled) == 1 and " " in row.filled[0]


def _skip_other_rows(table: Table) -> None:
    """Skip a last row that counts the others, and the titles set apart by a gap."""
    rows = table.rows
    if len(rows) > 1 and _COUNT.fullmatch(text := " ".join(rows[-1].filled)):
        is_a_count = re.search(r"\d", text) or len(rows[-1].filled) < len(rows[-2].filled)
        table.skip(rows[-1:] if is_a_count else [], _TOTAL)
    gaps = list(pairwise(row.is_below_a_gap for row in rows[:5]))
    titles = rows[: gaps.index((True, False))] if (True, False) in gaps else []
    if not table.header and table.said.header is None and all(map(_is_a_phrase, titles)):
        table.skip(titles, _SET_APART, is_doubt=True)


def _give_roles_by_shape(table: Table) -> None:
    """Read runs of words, pairs as people type them, one word a line, or a table's columns."""
    rows, separator = table.rows, table.separator
    wide = [row for row in limited(rows) if len(row.texts) > 1]
    inner = rows[0].filled[1:-1] if len(rows) == 1 else []
    if inner and all(map(_BETWEEN_WORDS.search, inner)):
        table.skip(rows, _CARDS_ON_ONE_LINE, is_fault=True)
    elif wide and _are_runs(rows, wide, separator):
        texts = _find_texts(rows)
        table.columns = ["word" if place in texts else "" for place in range(max(texts) + 1)]
        if len(rows) > 1:
            table.note(wide[0], _ALL_WORDS, is_doubt=True)
    elif separator in _TYPED_SIGNS or (wide and separator == "," and ", " in wide[0].text[:100]):
        table.align("word", "clue")
        word = table.columns.index("word")
        if 2 * sum(_is_a_run(row.filled[-1]) for row in wide) > len(wide):
            table.note(wide[0], _RUNS_AS_CLUES, is_doubt=True)
        elif wide and _length(wide, word + 1) < _length(wide, word):
            table.note(wide[0], _CLUES, word + 2, is_doubt=True)
    elif wide:
        _choose_columns(table, wide)
    else:
        table.align("word")


def _choose_columns(table: Table, wide: list[Row]) -> None:
    """Take the first column of text, unless it repeats itself. Of two, the other holds clues."""
    width = min(len(row.cells) for row in wide)
    first, second, *others = sorted(at for at in _find_texts(wide) if at < width)
    roles = {first: "word"}
    if 2 * len({row.cell(first) for row in wide}) <= len(wide) > 2:
        roles = {second: "word"}
    elif not others:
        roles[second] = "clue"
        if _length(wide, second) <= _length(wide, first):
            table.note(wide[0], _CLUES, second + 1, is_doubt=True)
    table.columns = [roles.get(place, "") for place in range(width)]


def _are_runs(rows: list[Row], wide: list[Row], separator: str | None) -> bool:
    """Tell whether every cell is a word, as in `chat, chien, loup`."""
    is_long, are_short = len(wide[0].texts) > 2, _length(wide, 1) <= _length(wide, 0)
    if separator == ",":
        # A program writes rows of one width, with no space after its commas.
        is_typed = any(", " in row.text or len(row.cells) != len(rows[0].cells) for row in rows)
        return len(rows) == 1 or (is_typed and are_short)
    is_a_run = len(rows) == 1 or (separator == "-" and are_short)
    return is_long and is_a_run and separator not in (":", "=")


def _is_a_run(cell: str) -> bool:
    parts = _BETWEEN_WORDS.split(cell[:300])
    return len(parts) > 1 and any(map(_ONE_WORD.fullmatch, parts))


def _length(rows: list[Row], place: int) -> int:
    """Give how many words a column's cells usually have. Clues have more than what they follow."""
    return median_low(len(row.cell(place).split()) for row in rows)


def _find_texts(rows: list[Row]) -> set[int]:
    return {place for row in limited(rows) for place in row.texts}


def _join_clues(table: Table) -> None:
    """In text, let a last column of clues keep the separators within it."""
    columns = [*table.columns]
    columns += [""] if any(table.labels[len(columns) :]) else []
    if table.separator and "word" in columns:
        while columns[-2:] == ["clue", "clue"]:
            columns.pop()
        if columns[-1] == "clue":
            table.rows = [row.joined_from(len(columns) - 1) for row in table.rows]
    table.columns = columns
