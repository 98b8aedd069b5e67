"""The built-in words, and the measure that sorts any list of words into levels."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import pairwise
from zlib import crc32

from jeux.rules.pendu.game import LAST_LEVEL, Levels
from jeux.rules.pendu.letters import bare

FREQUENCY_ORDER = "esaitnrulodcpmvqfbghjxyzwk"
"""The letters of written French, accents aside, commonest first."""


def misses(word: str) -> int:
    """The wrong letters of a player who types FREQUENCY_ORDER until the whole word shows."""
    letters = set(bare(word))
    typed = 1 + max(map(FREQUENCY_ORDER.index, letters))
    return typed - len(letters)


def into_levels(words: Iterable[str]) -> Levels:
    """Share distinct spelled words evenly between the levels, fewest misses first."""
    ranked = tuple(sorted(words, key=_rank))
    if not ranked:
        raise ValueError("Pendu needs at least one word.")
    bounds = (len(ranked) * level // LAST_LEVEL for level in range(LAST_LEVEL + 1))
    # A level whose share is empty borrows the next word.
    return tuple(ranked[first : max(end, first + 1)] for first, end in pairwise(bounds))


@cache
def built_in_levels() -> Levels:
    return into_levels((files("jeux") / "_data" / "words.txt").read_text("utf-8").split())


def _rank(word: str) -> tuple[int, int, str]:
    # Ties split by the alphabet alone would let the level hint at the first letter.
    return misses(word), crc32(word.encode()), word
