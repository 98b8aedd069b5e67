"""A clue as a player may see it before they have found its word."""

import re
import unicodedata
from functools import lru_cache

from jeux.rules.pendu.letters import spell

# Runs of letters, and each sign between them.
_PIECES = re.compile(r"[^\W_ʼ]+|.")


@lru_cache(maxsize=4096)
def without_its_word(clue: str, *spellings: str) -> str:
    """Put `…` wherever the clue holds one of these words, whole and in any case."""
    pieces = _PIECES.findall(unicodedata.normalize("NFC", clue))
    spelled = list(map(spell, pieces))
    for word in sorted(spellings, key=len, reverse=True):
        sought = list(map(spell, _PIECES.findall(word)))
        for start in reversed(range(len(pieces))):
            place = slice(start, start + len(sought))
            if spelled[place] == sought:
                pieces[place] = spelled[place] = ["…"]
    return "".join(pieces)
