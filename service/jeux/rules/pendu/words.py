"""The built-in words, and the measure that sorts any other list into levels."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import pairwise
from zlib import crc32

from jeux.rules.pendu.game import LAST_LEVEL, Levels
from jeux.rules.pendu.letters import bare

FREQUENCY_ORDER = "esaitnrulodcpmvqfbghjxyzwk"
"""The letters of written French, accents aside, commonest first."""

_MIN_WORDS_TO_SPLIT = 50


def misses(word: str) -> int:
    """Count the wrong letters of a player who types FREQUENCY_ORDER until the word shows."""
    letters = set(bare(word))
    typed = 1 + max(map(FREQUENCY_ORDER.index, letters))
    return typed - len(letters)


def into_levels(words: Iterable[str]) -> Levels:
    """Share distinct spelled words evenly between the levels, fewest misses first.

    A seed picks a word by its place, so this order must never change.
    """
    return _split(_ranked(words))


def room_levels(words: Iterable[str]) -> Levels:
    """Share a room's words between the levels. Each level has the whole of a short list."""
    ranked = _ranked(words)
    return _split(ranked) if len(ranked) >= _MIN_WORDS_TO_SPLIT else (ranked,) * LAST_LEVEL


@cache
def built_in_levels() -> Levels:
    # The file is ranked already, by a measure that needs to know how common each word is.
    return _split(tuple((files("jeux") / "_data" / "words.txt").read_text("utf-8").split()))


def _split(ranked: tuple[str, ...]) -> Levels:
    bounds = (len(ranked) * level // LAST_LEVEL for level in range(LAST_LEVEL + 1))
    # A level whose share is empty borrows the next word.
    return tuple(ranked[first : max(end, first + 1)] for first, end in pairwise(bounds))


def _ranked(words: Iterable[str]) -> tuple[str, ...]:
    ranked = tuple(sorted(words, key=_rank))
    if not ranked:
        raise ValueError("Pendu needs at least one word.")
    return ranked


def _rank(word: str) -> tuple[int, int, str]:
    # Ties split by the alphabet alone would let the level hint at the first letter.
    return misses(word), crc32(word.encode()), word
