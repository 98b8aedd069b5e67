"""Short texts that people choose, such as titles, seeds and reasons."""

import re
import unicodedata

from jeux.rules.errors import Malformed
from kermesse.names import INVISIBLE

# Controls, and the halves of characters that a broken command line leaves.
_REFUSED_CATEGORIES = {"Cc", "Cs"}
# Line and paragraph separators, then the embeddings, overrides and isolates of direction.
_STEERING = re.compile("[\u2028-\u202e\u2066-\u2069]")


def to_line(text: str, what: str, most: int) -> str:
    """Check the length of a text that is only computed with, such as a seed."""
    if not 1 <= len(text) <= most or _REFUSED_CATEGORIES & set(map(unicodedata.category, text)):
        raise Malformed(
            f"{what} has 1 to {most} characters, and no control one.",
            f"Ce texte doit compter de 1 à {most} caractères, sur une ligne.",
        )
    return text


def to_label(text: str, what: str, most: int) -> str:
    """Check a text that others read: it shows something, and leaves what follows it in place."""
    if found := _STEERING.search(to_line(text, what, most)):
        raise Malformed(
            f"{what} cannot hold U+{ord(found[0]):04X}, which breaks or reverses a line.",
            "Ce texte contient un caractère invisible qui coupe ou retourne la ligne.",
        )
    if not any(_shows(each) for each in INVISIBLE.sub("", text)):
        raise Malformed(f"{what} cannot be blank.", "Ce texte ne peut pas être vide.")
    return text


def _shows(character: str) -> bool:
    # An emoji newer than this Python is unassigned to it. The blank of braille is a symbol.
    category = unicodedata.category(character)
    return category[0] not in "ZM" and category != "Cf" and character != "\u2800"
