"""The slot machine: three equal reels pay the jackpot."""

from dataclasses import dataclass
from fractions import Fraction

from jeux.rules.draws import Draw
from jeux.rules.house import SlotsRules
from jeux.rules.money import in_french, pay_round

FACES = 6


@dataclass(frozen=True, slots=True)
class Spin:
    reels: tuple[int, int, int]
    stake_cents: int
    payout_cents: int
    balance_cents: int

    @property
    def message(self) -> str:
        reels = "{} - {} - {}".format(*self.reels)
        balance = in_french(self.balance_cents)
        if _is_jackpot(self.reels):
            prize = in_french(self.payout_cents)
            return f"{reels} : jackpot ! Vous gagnez {prize} et avez maintenant {balance}."
        return f"{reels} : perdu. Il vous reste {balance}."


def spin(balance_cents: int, rules: SlotsRules, draw: Draw) -> Spin:
    reels = (draw(1, FACES), draw(1, FACES), draw(1, FACES))
    prize_cents = rules.jackpot_cents if _is_jackpot(reels) else 0
    return Spin(reels, rules.stake_cents, *pay_round(balance_cents, rules.stake_cents, prize_cents))


def return_to_player(rules: SlotsRules) -> Fraction:
    return Fraction(FACES, FACES**3) * Fraction(rules.jackpot_cents, rules.stake_cents)


def _is_jackpot(reels: tuple[int, int, int]) -> bool:
    return reels[0] == reels[1] == reels[2]
