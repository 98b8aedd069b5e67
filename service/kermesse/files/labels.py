"""Which column of a table holds what, as the labels of its header tell."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from jeux.rules.pendu.letters import bare

_FILLER = {"", "a", "d", "de", "du", "en", "et", "l", "la", "le", "and", "in", "of", "the", "to"}


def _words(label: str) -> frozenset[str]:
    """Give the words that count in a label, with no case, accent or plural."""
    return _find_words(label[:1000])


@lru_cache(maxsize=1024)
def _find_words(label: str) -> frozenset[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\((?:s|e|es)\)", "", label))
    words = re.findall(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+", spaced.lower())
    stems = [bare(word).removesuffix("s") for word in words]
    # A last word links nothing: `Élève A` is a name.
    return frozenset(stems[:-1]) - _FILLER | frozenset(filter(None, stems[-1:]))


# A roster's labels are matched whole, best first: a "Prénom d'usage" is mostly empty.
_NAME_PARTS = {
    "given": "prénom, prénom 1, premier prénom, first name, firstname, given name, forename, "
    "first, prénom usuel, prénom d'usage",
    "family": "nom, nom de famille, last name, lastname, surname, family name, last, patronyme, "
    "nom de naissance, nom d'usage",
    "whole": "nom complet, nom et prénom, full name, fullname, first and last name, identité, name",
    "nickname": "pseudo, pseudonyme, nickname, username, display name",
    "name": "name",
}
# Every row of a roster may be a header, so those of a very wide one are not searched whole.
_MAX_NAME_COLUMNS = 1000
_NAME_LABELS = [list(map(_words, labels.split(","))) for labels in _NAME_PARTS.values()]
_PERSON = _words(
    "élève étudiant étudiante apprenant enfant participant joueur joueuse stagiaire "
    "student pupil learner child player"
)
_PLAYER = _PERSON | _words("nom prénom pseudo utilisateur name nick nickname user username login")
_MONEY = _words("argent solde montant somme cagnotte fortune gain crédit money balance amount cash")
_SCORE = _words("score point total")
_OTHER_UNIT = _words("cent centime k millier thousand")
# Only these are passed over in a score file: under an unknown label, there might be passwords.
_HARMLESS = _SCORE | _words(
    "rang classement place position rank id index n no numéro date heure time niveau level classe "
    "class groupe group équipe team âge ville city email partie game note commentaire remarque "
    "comment remark pendu duel spin bet battle won lost external created last played at utc"
)
SCORE_TITLE = _PLAYER | _MONEY | _SCORE
WORD = _words("mot word")
CLUE = _words("indice définition clue hint")
_ANSWER = _words("réponse solution terme recto answer term front")
_BESIDE_WORD = _words(
    "traduction anglais question devinette sens signification verso explication exemple synonyme "
    "translation english meaning back example"
)
CATEGORY = _words(
    "catégorie thème niveau difficulté fréquence semaine jour date période leçon groupe classe "
    "nature grammaticale genre type n no numéro id category level difficulty frequency week day "
    "lesson unit group class part speech pos"
)
WORD_LIST = WORD | CLUE | _ANSWER | _BESIDE_WORD | CATEGORY
_QUALIFIERS = _words("eur euro liste list pendu deviner trouver français")


class ScoreColumns(NamedTuple):
    """The places of a score table's cells. Any other column may hold a password."""

    name: int
    money: int
    ignored: frozenset[int] = frozenset()
    in_euros: bool = True


def find_labels(cells: Sequence[str], vocabulary: frozenset[str]) -> list[int]:
    """Give the places of the cells that are made of the vocabulary's words."""
    labels = (_words(cell) - _QUALIFIERS for cell in cells)
    return [place for place, words in enumerate(labels) if words and words <= vocabulary]


def are_labels(cells: Sequence[str], vocabulary: frozenset[str]) -> bool:
    return all(_words(cell) - _QUALIFIERS <= vocabulary for cell in cells)


def find_name_columns(cells: Sequence[str]) -> dict[int, str]:
    """Give the role of each place that makes up a name, or none if this is no header."""
    # The results of a word contest have a column for each word, which may be `prénom`.
    if list(cells[:2]) == ["rank", "name"]:
        return {1: "name"}
    # "Nom de l'élève" is "Nom", and "Élève" alone is the whole name.
    found = map(_words, cells[:_MAX_NAME_COLUMNS])
    labels = [words and (words - _PERSON or _words("full name")) for words in found]
    given, family, whole, nickname, name = (
        [labels.index(label) for label in wanted if label in labels][:1] for wanted in _NAME_LABELS
    )
    # Beside "First name" or "Surname", a plain "Name" is the other half.
    for pair in given + family, given + name, name + family:
        if len(pair) == 2:
            return {pair[0]: "first_name", pair[1]: "last_name"}
    return dict.fromkeys(whole or given or family or nickname, "name")


def find_word_columns(cells: Sequence[str], texts: set[int]) -> list[str]:
    """The clues are under their label, or else in the only other column that may hold them."""
    known = find_labels(cells, WORD_LIST)
    texts = {place for place in texts if place < len(cells) and cells[place]}
    unknown = sorted(texts.difference(known)) or sorted(texts) or [0]
    word = (find_labels(cells, WORD) or find_labels(cells, _ANSWER) or unknown)[0]
    others = {cells[at] for at in texts.difference(find_labels(cells, CATEGORY))} - {cells[word]}
    clues = [place for place in find_labels(cells, CLUE) if place != word]
    clues += map(cells.index, others) if len(others) == 1 else []
    return spread(cells, {word: "word"} | dict.fromkeys(clues[:1], "clue"))


def spread(labels: Sequence[str], roles: dict[int, str]) -> list[str]:
    """Give each column its role. Lists that stand side by side repeat the whole header."""
    filled = [label for label in labels if label]
    width = filled.index(filled[0], 1) if filled and filled[0] in filled[1:] else len(filled)
    if width < len(filled) and filled == filled[:width] * (len(filled) // width):
        by_label = {labels[place]: role for place, role in roles.items()}
        return [by_label.get(label, "") for label in labels]
    return [roles.get(place, "") for place in range(len(labels))]


def find_score_columns(cells: Sequence[str]) -> ScoreColumns | None:
    """Give the columns of a score table, if the cells name both the player's and the money's."""
    names = find_labels(cells, _PLAYER)
    monies = find_labels(cells, _MONEY | _OTHER_UNIT) or find_labels(cells, _SCORE)
    if not (names and monies):
        return None
    # A row number has no label, or just a "#".
    unlabelled = (place for place in range(names[0]) if not _words(cells[place]))
    ignored = frozenset([*find_labels(cells, _HARMLESS), *unlabelled]) - {monies[0]}
    in_euros = not _words(cells[monies[0]]) & _OTHER_UNIT
    return ScoreColumns(names[0], monies[0], ignored, in_euros)
