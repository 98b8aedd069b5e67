"""Guesses what the host has not said of a word list, be it a column, pairs or runs of words."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

from jeux.rules.errors import Malformed
from kermesse.files import lists
from kermesse.files.choices import Choices, Table
from kermesse.files.labels import ANSWER, BESIDE_WORD, CARD_SIDE, CATEGORY, CLUE, WORD, find_labels
from kermesse.files.lists import has_letters
from kermesse.files.table import DASH, Row, find_header, find_separator, note_title, split
from kermesse.files.text import Note
from kermesse.files.word_entries import ASIDE, HEADING

_LABELS_COUNTED = 1000
_TOTAL = re.compile(r"(?i)tota(?:l|ux)\b")
_FIRST_SIGN = re.compile(r"([\W\d_]*+[^\t;|,:=]*?)(?:([\t;|,:=])|\s[-–—]\s)\s*(\S.*)")
_BETWEEN_WORDS = re.compile(r"[,;|\t]|\s[-–—]\s")
_ONE_WORD = re.compile(r"(?i)\s*(?:(?:l[ea]s?|une?|des|du|se)\s+)?\S+\s*")
_PLURAL_OR_NUMBERED = re.compile(r"\w[sx]\s*$|[^\W\d]\s*\d")
_ALL_WORDS = (
    "Chaque case a été lue comme un mot. "
    "S'il y a des indices, choisissez « Indice » au-dessus d'eux, ou changez de séparateur."
)


def find_table(data: bytes, said: Choices, most: int, notes: list[Note]) -> Table:
    """Make the choices that the host has not."""
    guesses = lists.Guesses(_find_separator, _count_labels, _find_header)
    table, said = lists.read_list(data, said, guesses, most, notes)
    header, rows = table.header, table.rows
    if len(rows) > 1 and _is_a_total(*rows[-2:]):
        notes.append(Note(rows.pop().line, "skipped as a total", "Ligne de total ignorée."))
    titles = 0 if header else _count_titles(rows)
    notes += map(note_title, rows[:titles])
    table = table._replace(header=header, rows=rows[titles:])
    if said.columns is not None:
        return table._replace(columns=said.columns)
    if table.labels:
        return table._replace(columns=_find_labelled(table.labels, rows))
    if header and rows and len(rows[0].filled) == 1 and find_labels(rows[0].filled, CLUE):
        raise Malformed(*lists.ONE_CELL_A_LINE)
    return table._replace(columns=_find_unlabelled(table, notes))


def _find_separator(lines: Sequence[str]) -> str | None:
    """Take `:`, `=` or a dash if it comes first on most lines, unless a run follows it."""
    firsts = [_FIRST_SIGN.match(ASIDE.sub("", row.text[:300])) for row in split(lines, "")]
    for sign in ":=-":
        pairs = [(each[1], each[3]) for each in firsts if each and (each[2] or "-") == sign]
        runs = sum(_is_a_run(start, sign, rest) for start, rest in pairs)
        if 2 * len(pairs) > len(firsts) and 2 * runs < len(pairs):
            return sign
    return find_separator(lines)


def _is_a_run(start: str, sign: str, rest: str) -> bool:
    """Tell `chat - chien - loup` and `Noms : chat, chien` from a word with its clue."""
    if sign != ":" or len(DASH.findall(rest)) > 1:
        return bool(DASH.search(rest))
    parts = _BETWEEN_WORDS.split(rest)
    are_words = 2 * sum(bool(_ONE_WORD.fullmatch(part)) for part in parts) >= len(parts)
    return len(parts) > 1 and (are_words or bool(_PLURAL_OR_NUMBERED.search(start)))


def _find_labelled(labels: list[str], rows: list[Row]) -> list[str]:
    """The clues are under their label, or else in the only other column that may hold them."""
    beside = set(find_labels(labels, BESIDE_WORD | CARD_SIDE))
    unknown = [
        place for place, label in enumerate(labels) if len(label) > 2 and place not in beside
    ]
    word = (find_labels(labels, WORD) or find_labels(labels, ANSWER) or unknown or [0])[0]
    texts = {labels[place] for place in _find_texts(rows, len(labels))} - {labels[word], ""}
    others = texts - {labels[place] for place in find_labels(labels, CATEGORY)}
    clues = [place for place in find_labels(labels, CLUE) if place != word]
    clues += map(labels.index, others) if len(others) == 1 else []
    return lists.spread(labels, {word: "word"} | dict.fromkeys(clues[:1], "clue"))


def _find_unlabelled(table: Table, notes: list[Note]) -> list[str]:
    """Read runs of words, or else the first column of text and, of two, the other as clues."""
    rows = lists.plain_rows(table.rows, [])
    wide = [row for row in lists.limited(rows) if sum(map(has_letters, row.cells)) > 1]
    if wide and _are_runs(rows, wide, table.separator):
        width = max(len(row.cells) for row in rows)
        roles = dict.fromkeys(_find_texts(rows, width), "word")
        if len(rows) > 1:
            cure = "separator=:" if HEADING.match(wide[0].filled[0]) else "columns=word,clue"
            detail = f"every cell is read as a word; for words with clues, choose {cure}"
            notes.append(Note(wide[0].line, detail, _ALL_WORDS))
    else:
        width = min((len(row.cells) for row in wide or rows if has_letters(row.text)), default=1)
        texts = _find_texts(wide or rows, width) or [0]
        labelled = [place for place in texts[1:] if table.header and table.header.cell(place)]
        word = min(labelled or texts[:3], key=lambda place: _repeats_its_top(rows, place))
        roles = {word: "word"}
        if texts == [word, texts[-1]]:
            roles[texts[-1]] = "clue"
            number = texts[-1] + 1
            detail = f"column {number} is read as clues; if it holds words, say so in columns"
            message = f"La colonne {number} a été lue comme des indices."
            notes.append(Note(wide[0].line if wide else rows[0].line, detail, message))
    return [roles.get(place, "") for place in range(width)]


def _are_runs(rows: list[Row], wide: list[Row], separator: str | None) -> bool:
    """Tell whether every cell is a word, as in `chat, chien, loup`."""
    if len(rows) == 1 and (separator == "," or len(rows[0].filled) > 2):
        return separator not in (":", "=")
    if all(HEADING.match(row.filled[0]) for row in wide):
        return True
    # A program writes rows of one width, with no space after its commas.
    is_typed = any(", " in row.text or len(row.cells) != len(rows[0].cells) for row in rows)
    # Clues have more words than what they follow.
    first = median_low(len(row.filled[0].split()) for row in wide)
    others = median_low(len(cell.split()) for row in wide for cell in row.filled[1:])
    return separator == "," and is_typed and others <= first and not _repeats_its_top(wide, 1)


def _find_texts(rows: list[Row], width: int) -> list[int]:
    cells = (each for row in lists.limited(rows) for each in enumerate(row.cells[:width]))
    return sorted({place for place, cell in cells if has_letters(cell)})


def _repeats_its_top(rows: list[Row], place: int) -> bool:
    """Tell a column of categories."""
    cells = [cell for row in rows if (cell := row.cell(place))]
    return bool(cells) and cells.count(cells[0]) > 1


def _find_header(rows: Sequence[Row]) -> int | None:
    # A row that stands alone is a run of words, unless it has nothing but labels.
    if len(rows) == 1 and not 1 < len(rows[0].filled) == _count_labels(rows[0]):
        return None
    return find_header(rows, _count_labels, _is_a_phrase)


def _count_labels(row: Row) -> int:
    filled = row.filled[:_LABELS_COUNTED]
    if len(filled) == 1:
        return len(find_labels(filled, WORD))
    if len(find_labels(filled, WORD | BESIDE_WORD | CARD_SIDE)) == len(filled):
        return len(filled)
    count = len(find_labels(filled, WORD | BESIDE_WORD))
    # A typed "mot" or "niveau" makes no header, be it before its clue or in a run of words.
    is_typed = row.separator in (":", "=", "-") or (", " in row.text and 2 * count < len(filled))
    return 0 if is_typed else count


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
