"""Player names: which are allowed, when two are the same, and how to make one of any text.

Released migrations import this module by its path, so it cannot move.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from jeux.rules.errors import Malformed

MAX_NAME_LENGTH = 32

_PUNCTUATION = " -_.'’"
_SPACES = "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
# What keyboards and word processors put in place of the punctuation that a name may hold.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys(_SPACES, " ") | dict.fromkeys("‘‛′´", "’") | dict.fromkeys("‐‑‒–—−", "-")
)
# Unicode files all but the first under letters, so names have always been able to hold them.
_APOSTROPHE = re.compile("[’\u02b9\u02bb-\u02bf\u02c8\u02ca\u02cb\ua78c]")
_ACCENT = re.compile("[\u0300-\u036f]")
_TURKISH_I = re.compile("[iı]\u0307*")
# Letters that Unicode does not take apart into a plain one and its marks.
_PLAIN_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "-": None})
_LIKE_LATIN = {"CYRILLIC", "GREEK"}
_NAMELESS = "Joueur"
# Normalising a long run of accents takes quadratic time.
_WISH_CHARACTERS_READ = 1000
_LATIN_OR_DIGIT = "A-Za-zÀ-ÖØ-öø-ſ0-9"
# Nearly every name: checking these character by character would slow a large import.
_PLAIN_NAME = re.compile(f"[{_LATIN_OR_DIGIT}][{_LATIN_OR_DIGIT}{re.escape(_PUNCTUATION)}]*")
# Unicode files these under letters and marks, yet they draw nothing.
INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def to_name(typed: str) -> str:
    """Give the name as it is stored and shown, or refuse it with the cause."""
    name = _tidy(typed)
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
    """Give a key that is equal for names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())


def loose_key(name: str) -> str:
    """Give a key that also ignores the kind of apostrophe, runs of spaces, and İ, ı or i.

    Accents still count. Databases store it, so what it gives must never change.
    """
    key = _TURKISH_I.sub("i", unicodedata.normalize("NFD", name_key(_tidy(name))))
    return unicodedata.normalize("NFC", " ".join(_APOSTROPHE.sub("'", key).split()))


def search_key(name: str) -> str:
    """Give a key that also ignores accents and hyphens. Databases store it too."""
    apart = unicodedata.normalize("NFD", loose_key(name)).translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", _ACCENT.sub("", apart))


def search_words(typed: str) -> list[str]:
    """Give the parts that a name's search key must hold, for the name to be found."""
    return list(dict.fromkeys(search_key(re.sub("[-\0]", " ", _tidy(typed))).split()))


def names_for(wish: str | None) -> Iterator[str]:
    """Give endless allowed names, the nearest to the wish first: `Ada`, `Ada 2`, `Ada 3`..."""
    text = _tidy((wish or "")[:_WISH_CHARACTERS_READ])
    try:
        name = to_name(text)
    except Malformed:
        name = _salvage(text) or _NAMELESS
    yield name
    for number in count(2):
        yield numbered(name, number)


def numbered(name: str, number: int) -> str:
    """Add a number to a name, which is cut if need be."""
    suffix = f" {number}"
    return name[: MAX_NAME_LENGTH - len(suffix)].rstrip(" ") + suffix


def _tidy(typed: str) -> str:
    return unicodedata.normalize("NFC", typed).translate(_TYPOGRAPHY).strip("\t ")


def _salvage(text: str) -> str:
    kept = ""
    for character in _in_one_script(text):
        if _may_follow(kept[-1:], character):
            kept += character
        elif kept and _parts_words(character):
            kept += " "
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    return name[:MAX_NAME_LENGTH].rstrip(" -_")


def _in_one_script(text: str) -> str:
    """Of Latin letters and those that look like them, keep the more numerous."""
    latin = [character for character in text if "LATIN" in _scripts(character)]
    alike = [character for character in text if _LIKE_LATIN & _scripts(character)]
    dropped = set(alike if len(alike) <= len(latin) else latin)
    return "".join(character for character in text if character not in dropped)


def _parts_words(character: str) -> bool:
    return character.isspace() or unicodedata.category(character)[0] in "PS"


def _may_follow(previous: str, character: str) -> bool:
    if INVISIBLE.match(character):
        return False
    category = unicodedata.category(character)
    if category[0] == "M":
        return previous != "" and unicodedata.category(previous)[0] in "LM"
    return category[0] == "L" or category == "Nd" or (character in _PUNCTUATION and previous != "")


def _check_characters(name: str) -> None:
    previous = ""
    for character in name:
        if not _may_follow(previous, character):
            place = "hold" if previous else "start with"
            raise Malformed(
                f"A name cannot {place} U+{ord(character):04X}: it has letters and digits, and "
                "after the first character also space - _ . ' ’",
                "Un nom commence par une lettre ou un chiffre, et peut aussi contenir "
                "des espaces, des tirets, des points et des apostrophes.",
            )
        previous = character


def _check_scripts(name: str) -> None:
    # A Cyrillic А among Latin letters would pass for another player's name.
    scripts = _scripts(name)
    if "LATIN" in scripts and scripts & _LIKE_LATIN:
        raise Malformed(
            "A name cannot mix Latin letters with Cyrillic or Greek ones.",
            "Un nom ne peut pas mêler des lettres latines à des lettres cyrilliques ou grecques.",
        )


def _scripts(text: str) -> set[str]:
    letters = filter(str.isalpha, unicodedata.normalize("NFKC", text))
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in letters}
