"""Short texts that people choose, such as titles, seeds and reasons."""

import unicodedata

from jeux.rules.errors import Malformed

# Controls, and the halves of characters that a broken command line leaves.
_REFUSED_CATEGORIES = {"Cc", "Cs"}


def to_line(text: str, what: str, most: int) -> str:
    if not 1 <= len(text) <= most or _REFUSED_CATEGORIES & set(map(unicodedata.category, text)):
        raise Malformed(
            f"{what} has 1 to {most} characters, and no control one.",
            f"Ce texte doit compter de 1 à {most} caractères, sur une ligne.",
        )
    return text
