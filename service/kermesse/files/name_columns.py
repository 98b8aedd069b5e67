"""Which columns of a roster hold the names, as its header tells."""

from collections.abc import Sequence

from kermesse.files.lists import read_label

_FILLER = read_label("d de du des l la le et and of the")
_PERSON = read_label(
    "élève étudiant étudiante apprenant enfant participant joueur stagiaire "
    "student pupil learner child player"
)


def _labels(text: str) -> list[frozenset[str]]:
    return [read_label(label) - _FILLER for label in text.split(",")]


# Each best first: a "Prénom d'usage" beside a "Prénom" is mostly empty.
_GIVEN = _labels(
    "prénom, prénom 1, premier prénom, first name, firstname, given name, forename, first, "
    "prénom usuel, prénom d'usage"
)
_FAMILY = _labels(
    "nom, nom de famille, last name, lastname, surname, family name, last, patronyme, "
    "nom de naissance, nom d'usage"
)
_FULL = _labels(
    "nom complet, nom et prénom, full name, fullname, first and last name, identité, name"
)
_NAME = _labels("name")
_NICKNAME = _labels("pseudo, pseudonyme, nickname, username, display name")


def find_name_columns(cells: Sequence[str]) -> tuple[int, ...]:
    """Those that make up a name, first name first. Empty if the cells are no header."""
    labels = [_read(cell) for cell in cells]

    def find(wanted: list[frozenset[str]]) -> tuple[int, ...]:
        return next(((labels.index(label),) for label in wanted if label in labels), ())

    given, family = find(_GIVEN), find(_FAMILY)
    # Beside "First name" or "Surname", a plain "Name" is the other half.
    for halves in given + family, given + find(_NAME), find(_NAME) + family:
        if len(halves) == 2:
            return halves
    return find(_FULL) or given or family or find(_NICKNAME)


def _read(cell: str) -> frozenset[str]:
    """`Nom de l'élève` is `Nom`, and `Élève` alone is the whole name."""
    label = read_label(cell) - _FILLER
    return label - _PERSON or (_FULL[0] if label else label)
