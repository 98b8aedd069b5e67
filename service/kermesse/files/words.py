"""Checks words for pendu and their clues, from a file or from a request."""

import logging
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from jeux.rules.errors import Malformed
from jeux.rules.pendu.game import Levels
from jeux.rules.pendu.letters import MAX_WORD_LENGTH, SHOWN_FROM_THE_START, is_word, spell
from jeux.rules.pendu.words import built_in_levels, into_levels
from kermesse.files.choices import NOTHING_SAID, Choices
from kermesse.files.decoding import MAX_LINES
from kermesse.files.rows import limited
from kermesse.files.tables import Table
from kermesse.files.text import (
    Note,
    cite,
    escape,
    left_out,
    quote,
    read_file,
    summarise,
    unusable,
)
from kermesse.files.word_tables import find_table
from kermesse.files.written_words import MAX_ENTRY_LENGTH, read_entries
from kermesse.values.texts import to_label

MAX_CLUE_LENGTH = 200
MAX_OTHER_SPELLINGS = 5

logger = logging.getLogger(__name__)


class WordEntry(NamedTuple):
    word: str
    """The form that is played, such as `soeur`. Two entries with the same one are a repeat."""
    as_written: str
    """The host's own spelling, such as `Sœur`."""
    clue: str | None = None
    also: tuple[str, ...] = ()
    """Other spellings that are just as right, as the host wrote them."""


class WordList(NamedTuple):
    """Distinct entries in the list's order, perhaps none, and notes on the rest."""

    entries: list[WordEntry]
    notes: list[Note]

    @property
    def words(self) -> list[str]:
        return [entry.word for entry in self.entries]


def load_levels(path: Path | None) -> Levels:
    """Read the server's own list, about which nobody can be asked: of several sheets, the first."""
    if path is None:
        return built_in_levels()
    word_list, _ = read_file(path, lambda data: parse_words(data, Choices(sheet="")))
    for note in summarise(word_list.notes):
        logger.warning("%s, %s", escape(str(path)), note)
    if not word_list.entries:
        raise unusable(path, "the file has no usable word; write one word a line")
    return into_levels(word_list.words)


def parse_words(
    data: bytes, said: Choices = NOTHING_SAID, most: int = MAX_LINES
) -> tuple[WordList, Table]:
    """Read a word list's bytes. Raises Malformed only if the whole file cannot be read."""
    table = find_table(data, said, most)
    return _check(limited(read_entries(table), most), table.notes, "line"), table


def check_words(words: Sequence[str]) -> WordList:
    """Keep the usable words of a request. Its notes count words, not lines."""
    numbered = enumerate(limited(words), start=1)
    entries, notes = _check(((place, [word], "") for place, word in numbered), [], "word")
    return WordList(entries, [note._replace(unit="word") for note in summarise(notes)])


def to_entry(typed: str, clue: str | None = None, also: Sequence[str] = ()) -> WordEntry:
    """Check one word, its clue and its other spellings, or raise Malformed, which names it."""
    if len(also) > MAX_OTHER_SPELLINGS:
        raise Malformed(
            f"{quote(typed)} has over {MAX_OTHER_SPELLINGS} other spellings",
            f"{cite(typed)} a plus de {MAX_OTHER_SPELLINGS} autres orthographes.",
        )
    as_written, *others = map(_to_spelling, [typed, *also])
    return WordEntry(spell(as_written), as_written, _to_clue(clue, typed), tuple(others))


def _to_spelling(typed: str) -> str:
    if flaw := _find_flaw(typed, spell(typed[:MAX_ENTRY_LENGTH])):
        raise Malformed(f"{quote(typed)} {flaw[0]}", f"{cite(typed)} {flaw[1]}.")
    return unicodedata.normalize("NFC", " ".join(typed.split()))


def _check(items: Iterable[tuple[int, list[str], str]], notes: list[Note], unit: str) -> WordList:
    entries: dict[str, tuple[int, WordEntry]] = {}
    for line, (typed, *also), clue in items:
        cells = [" / ".join([typed, *also]), clue]
        try:
            entry = to_entry(typed, None, also)
            if first := entries.get(entry.word):
                detail = f"skipped: {quote(typed)} repeats {unit} {first[0]}"
                notes.append(Note(line, detail, f"{cite(typed)} est déjà là.", cells=cells))
            else:
                # The word goes in first, so that a bad clue is left out alone.
                entries[entry.word], cells = (line, entry), []
                entries[entry.word] = line, entry._replace(clue=_to_clue(clue, typed))
        except Malformed as cause:
            notes.append(left_out(line, cause, cells))
    return WordList([entry for _, entry in entries.values()], sorted(notes, key=lambda n: n.line))


def _to_clue(typed: str | None, word: str) -> str | None:
    clue = " ".join((typed or "").split())
    try:
        return to_label(clue, f"The clue of {quote(word)}", MAX_CLUE_LENGTH) if clue else None
    except Malformed as refusal:
        message = f"L'indice de {cite(word)} ne convient pas. {refusal.message}"
        raise Malformed(refusal.detail, message) from None


def _find_flaw(typed: str, word: str) -> tuple[str, str] | None:
    """Say in English and in French why a word cannot be played."""
    if len(typed) > MAX_ENTRY_LENGTH or len(word) > MAX_WORD_LENGTH:
        return f"has over {MAX_WORD_LENGTH} characters", f"dépasse {MAX_WORD_LENGTH} caractères"
    if not word:
        return "is empty", "est vide"
    if word != word.strip(SHOWN_FROM_THE_START):
        return "starts or ends with a hyphen or an apostrophe", "commence ou finit par un signe"
    if " - " in word or "\n" in typed.strip():
        return "is in several parts; give the word alone", "est en plusieurs parties"
    for sign in "" if is_word(word) else word:
        if sign not in SHOWN_FROM_THE_START and not is_word(sign):
            detail = f"has {quote(sign)}, which no key from a to z uncovers"
            return detail, f"contient {cite(sign)}, qui n'est pas une lettre de a à z"
    return None
