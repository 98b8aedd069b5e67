"""Reads an operator's word list for pendu: one word a line."""

import logging
from collections.abc import Iterable
from pathlib import Path

from jeux.rules.pendu.game import Levels
from jeux.rules.pendu.letters import MAX_WORD_LENGTH, SHOWN_FROM_THE_START, is_word, spell
from jeux.rules.pendu.words import built_in_levels, into_levels
from kermesse.files.decoding import decode_lines
from kermesse.files.text import Note, escape, quote, read_bytes, unusable

logger = logging.getLogger(__name__)

# What a spreadsheet puts around the cells of a single column.
_PADDING = '";,\t \u00a0'


def load_levels(path: Path | None) -> Levels:
    if path is None:
        return built_in_levels()
    words, notes = _read_words(decode_lines(read_bytes(path), str(path)))
    source = escape(str(path))
    for note in notes:
        logger.warning("%s, %s", source, note)
    if not words:
        raise unusable(path, "the file has no usable word; write one word a line")
    return into_levels(words)


def _read_words(lines: Iterable[str]) -> tuple[list[str], list[Note]]:
    first_lines: dict[str, int] = {}
    notes = []
    for number, line in enumerate(lines, start=1):
        entry = line.strip(_PADDING)
        word = spell(entry)
        if not word or word.startswith("#"):
            continue
        if flaw := _find_flaw(word):
            notes.append(Note(number, f"left out: {quote(entry)} {flaw}"))
        elif (first_line := first_lines.setdefault(word, number)) != number:
            cause = f"skipped: {quote(entry)} is already on line {first_line}"
            notes.append(Note(number, cause, is_fault=False))
    return list(first_lines), notes


def _find_flaw(word: str) -> str | None:
    if len(word) > MAX_WORD_LENGTH:
        return f"has over {MAX_WORD_LENGTH} characters"
    if word != word.strip(SHOWN_FROM_THE_START):
        return "starts or ends with a hyphen or an apostrophe"
    if is_word(word):
        return None
    stranger = next(c for c in word if c not in SHOWN_FROM_THE_START and not is_word(c))
    if stranger.isspace():
        return "has a space: a line holds one word"
    return f"has {quote(stranger)}, which no key from a to z uncovers"
