"""How French is spelled, and what of it counts in a guess."""

import re
import unicodedata
from functools import lru_cache

from jeux.rules.errors import Malformed

MAX_WORD_LENGTH = 64
SHOWN_FROM_THE_START = "-' "

_VARIANTS = str.maketrans(
    {"œ": "oe", "æ": "ae", "ß": "ss"} | dict.fromkeys("’‘ʼ", "'") | dict.fromkeys("‐‑", "-")
)
# What keyboards offer in their place. In a list, a dash may part a word from its clue.
_TYPED_VARIANTS = str.maketrans(dict.fromkeys("`´′‛", "'") | dict.fromkeys("‒–—−", "-"))
_FINAL_MARKS = ".!?… "
_LETTERS = re.compile("[a-z]+")


def spell(text: str) -> str:
    """Give a word as it is shown: lower case, accents, œ as oe, ß as ss, single plain spaces."""
    return unicodedata.normalize("NFC", " ".join(text.lower().split())).translate(_VARIANTS)


@lru_cache(maxsize=4096)
def bare(spelled: str) -> str:
    """Give what a guess is compared on: no accent, hyphen, apostrophe or space."""
    return "".join(
        character
        for character in unicodedata.normalize("NFD", spelled)
        if not unicodedata.combining(character) and character not in SHOWN_FROM_THE_START
    )


def is_word(spelled: str) -> bool:
    """Tell whether the keys a to z can uncover each of its characters."""
    return (
        len(spelled) <= MAX_WORD_LENGTH
        and not any(map(unicodedata.combining, spelled))
        and _LETTERS.fullmatch(bare(spelled)) is not None
    )


def to_letter(typed: str) -> str:
    spelled = spell(typed)
    if len(spelled) != 1 or not is_word(spelled):
        raise Malformed(
            "A letter guess is one letter from a to z, with or without an accent.",
            "Proposez une seule lettre, de a à z.",
        )
    return bare(spelled)


def to_word(typed: str) -> str:
    """Check a whole word, and give it as typed, with single plain spaces and no final mark."""
    word = unicodedata.normalize("NFC", " ".join(typed.translate(_TYPED_VARIANTS).split()))
    word = word.rstrip(_FINAL_MARKS)
    if not is_word(spell(word)):
        raise Malformed(
            f"A word guess has 1 to {MAX_WORD_LENGTH} letters, hyphens, apostrophes and spaces.",
            "Proposez un mot, fait de lettres.",
        )
    return word
