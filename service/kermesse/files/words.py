"""Checks a list of words for pendu, from a file or from a request."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jeux.rules.pendu.game import Levels
from jeux.rules.pendu.letters import MAX_WORD_LENGTH, SHOWN_FROM_THE_START, is_word, spell
from jeux.rules.pendu.words import built_in_levels, into_levels
from kermesse.files.decoding import decode_lines
from kermesse.files.text import Note, Unreadable, escape, quote, read_bytes, summarise, unusable
from kermesse.files.word_entries import Entries, find_entries

logger = logging.getLogger(__name__)

# Normalising a long run of accents takes quadratic time.
_MAX_ENTRY_LENGTH = 16 * MAX_WORD_LENGTH


@dataclass(frozen=True, slots=True)
class WordList:
    words: list[str]
    """Spelled, distinct and in the list's order. There may be none."""
    notes: list[str]


def load_levels(path: Path | None) -> Levels:
    if path is None:
        return built_in_levels()
    word_list = read_word_list(path)
    for note in word_list.notes:
        logger.warning("%s, %s", escape(str(path)), note)
    if not word_list.words:
        raise unusable(path, "the file has no usable word; write one word a line")
    return into_levels(word_list.words)


def read_word_list(path: Path) -> WordList:
    """Raises OperatorError only if the file cannot be read as text."""
    return _check(find_entries(list(decode_lines(read_bytes(path), str(path)))))


def check_words(entries: Sequence[str]) -> WordList:
    return _check(Entries(list(enumerate(entries, start=1)), [], "word"))


def _check(entries: Entries) -> WordList:
    first_places: dict[str, str] = {}
    notes, unit = list(entries.notes), entries.unit
    for number, entry in entries.numbered:
        try:
            word = _to_word(entry)
        except Unreadable as flaw:
            notes.append(Note(number, f"left out: {quote(entry)} {flaw}", unit=unit))
            continue
        if word in first_places:
            cause = f"skipped: {quote(entry)} repeats {first_places[word]}"
            notes.append(Note(number, cause, is_fault=False, unit=unit))
        else:
            first_places[word] = f"{unit} {number}"
    notes.sort(key=lambda note: note.line)
    return WordList(list(first_places), [str(note) for note in summarise(notes)])


def _to_word(entry: str) -> str:
    if len(entry) > _MAX_ENTRY_LENGTH or len(word := spell(entry)) > MAX_WORD_LENGTH:
        raise Unreadable(f"has over {MAX_WORD_LENGTH} characters")
    if not word:
        raise Unreadable("is empty")
    if word != word.strip(SHOWN_FROM_THE_START):
        raise Unreadable("starts or ends with a hyphen or an apostrophe")
    if " - " in word or "\n" in entry.strip():
        raise Unreadable("is in several parts; give the word alone")
    for character in "" if is_word(word) else word:
        if character not in SHOWN_FROM_THE_START and not is_word(character):
            raise Unreadable(f"has {quote(character)}, which no key from a to z uncovers")
    return word
