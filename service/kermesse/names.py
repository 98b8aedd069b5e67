"""Player names: which are allowed, and when two are the same."""

import re
import unicodedata

from jeux.rules.errors import Malformed

MAX_NAME_LENGTH = 32

_PUNCTUATION = " -_.'’"
_BLANKS = "\t \u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_LATIN_OR_DIGIT = "A-Za-zÀ-ÖØ-öø-ſ0-9"
# Nearly every name: checking these character by character would slow a large import.
_PLAIN_NAME = re.compile(f"[{_LATIN_OR_DIGIT}][{_LATIN_OR_DIGIT}{re.escape(_PUNCTUATION)}]*")
# Unicode files these under letters and marks, yet they draw nothing.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def to_name(typed: str) -> str:
    """Give the name as it is stored and shown, or refuse it with the cause."""
    name = unicodedata.normalize("NFC", typed.strip(_BLANKS))
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise Malformed(
            f"A name has 1 to {MAX_NAME_LENGTH} characters.",
            f"Un nom compte de 1 à {MAX_NAME_LENGTH} caractères.",
        )
    if not _PLAIN_NAME.fullmatch(name):
        _check_characters(name)
        _check_scripts(name)
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())


def _check_characters(name: str) -> None:
    previous = ""
    for character in name:
        category = unicodedata.category(character)
        allowed = (
            category[0] == "L"
            or category == "Nd"
            or (category[0] == "M" and previous.startswith(("L", "M")))
            or (character in _PUNCTUATION and previous != "")
        )
        if not allowed or _INVISIBLE.match(character):
            place = "hold" if previous else "start with"
            raise Malformed(
                f"A name cannot {place} U+{ord(character):04X}: it has letters and digits, and "
                "after the first character also space - _ . ' ’",
                "Un nom commence par une lettre ou un chiffre, et peut aussi contenir "
                "des espaces, des tirets, des points et des apostrophes.",
            )
        previous = category


def _check_scripts(name: str) -> None:
    # A Cyrillic А among Latin letters would pass for another player's name.
    letters = filter(str.isalpha, unicodedata.normalize("NFKC", name))
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in letters}
    if "LATIN" in scripts and scripts & {"CYRILLIC", "GREEK"}:
        raise Malformed(
            "A name cannot mix Latin letters with Cyrillic or Greek ones.",
            "Un nom ne peut pas mêler des lettres latines à des lettres cyrilliques ou grecques.",
        )
