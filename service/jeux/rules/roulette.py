"""Roulette: the number picked pays most, another of its parity pays some."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from jeux.rules.draws import Draw
from jeux.rules.errors import Malformed
from jeux.rules.house import RouletteRules
from jeux.rules.money import in_french, pay_round

POCKETS = 50

Outcome = Literal["exact", "parity", "lost"]


@dataclass(frozen=True, slots=True)
class Bet:
    number: int
    drawn: int
    outcome: Outcome
    stake_cents: int
    payout_cents: int
    balance_cents: int

    @property
    def message(self) -> str:
        payout = in_french(self.payout_cents)
        result = {
            "exact": f"c'est votre numéro ! Vous gagnez {payout}",
            "parity": f"même parité que le {self.number}, vous récupérez {payout}",
            "lost": f"vous perdez {in_french(self.stake_cents)}",
        }[self.outcome]
        return f"Le {self.drawn} sort : {result}. Votre solde : {in_french(self.balance_cents)}."


def to_number(picked: object) -> int:
    if type(picked) is not int or not 0 <= picked < POCKETS:
        raise Malformed(
            f"The number must be an integer from 0 to {POCKETS - 1}.",
            f"Choisissez un numéro entier de 0 à {POCKETS - 1}.",
        )
    return picked


def bet(balance_cents: int, stake_cents: int, number: int, rules: RouletteRules, draw: Draw) -> Bet:
    drawn = draw(0, POCKETS - 1)
    outcome, multiplier = _judge(to_number(number), drawn, rules)
    numerator, denominator = multiplier.as_integer_ratio()
    prize_cents = stake_cents * numerator // denominator
    return Bet(
        number, drawn, outcome, stake_cents, *pay_round(balance_cents, stake_cents, prize_cents)
    )


def return_to_player(rules: RouletteRules) -> Fraction:
    """Give the mean payout for a euro, before rounding. All picks have the odds of 0."""
    return sum(Fraction(_judge(0, drawn, rules)[1]) for drawn in range(POCKETS)) / Fraction(POCKETS)


def _judge(number: int, drawn: int, rules: RouletteRules) -> tuple[Outcome, Decimal]:
    if drawn == number:
        return "exact", rules.exact_multiplier
    if drawn % 2 == number % 2:
        return "parity", rules.parity_multiplier
    return "lost", Decimal(0)
