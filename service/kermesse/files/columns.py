"""Which column of a score table holds what, as its header tells."""

import re
from dataclasses import dataclass

from jeux.rules.pendu.letters import bare
from kermesse.files.amounts import is_amount


@dataclass(frozen=True, slots=True)
class Columns:
    """Every column that is not named here may hold a password."""

    name: int = 0
    money: int = 1
    ignored: frozenset[int] = frozenset()
    in_euros: bool = True


def _vocabulary(words: str) -> frozenset[str]:
    return frozenset(word + plural for word in words.split() for plural in ("", "s"))


_FILLER = _vocabulary("d de du l la le en in of the eur euro")
_NAME = _vocabulary(
    "nom prenom pseudo joueur joueuse utilisateur eleve name nickname player user username login"
)
_MONEY = _vocabulary(
    "argent solde montant somme cagnotte fortune gain credit money balance amount cash"
)
_SCORE = _vocabulary("score point total")
_OTHER_UNIT = _vocabulary("cent centime k millier thousand")
# Only these are passed over: under an unknown label, a column might hold passwords.
_HARMLESS = _SCORE | _vocabulary(
    "rang classement place position rank id index n no numero date heure time niveau level "
    "classe groupe equipe class group team age ville city email partie game "
    "note commentaire remarque comment remark"
)


def read_header(cells: list[str], labels_needed: int = 2) -> Columns | None:
    """None unless the cells name the columns. With one label known, position gives the other."""
    if sum(map(bool, cells)) < 2 or any(map(is_amount, cells)):
        return None
    labels = [set(re.findall(r"[^\W_]+", bare(cell.lower()))) - _FILLER for cell in cells]
    names = _find(labels, _NAME)[:1]
    monies = (_find(labels, _MONEY | _OTHER_UNIT) or _find(labels, _SCORE))[:1]
    if len(names + monies) < labels_needed:
        return None
    harmless = _find(labels, _HARMLESS)
    others = [place for place, cell in enumerate(cells) if cell and place not in names + monies]
    others.sort(key=lambda place: place in harmless)
    name, money = (names or others)[0], (monies or others)[0]
    # A row number has no label, or just a "#".
    unlabelled = [place for place in range(min(name, money)) if not labels[place]]
    ignored = frozenset(harmless + unlabelled) - {name, money}
    return Columns(name, money, ignored, in_euros=not labels[money] & _OTHER_UNIT)


def _find(labels: list[set[str]], vocabulary: frozenset[str]) -> list[int]:
    return [place for place, words in enumerate(labels) if words and words <= vocabulary]
