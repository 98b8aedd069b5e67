"""Play seeded rounds of each casino game, and compare what happens with the exact odds.

Usage: python scripts/check_odds.py [ROUNDS]    (a million by default; exit 1 if they disagree)
"""

import math
import statistics
import sys
from fractions import Fraction
from typing import NamedTuple

from jeux.rules import roulette, slots
from jeux.rules.draws import casino_draws, sha256_hex
from jeux.rules.house import HouseRules

TOLERANCE = 4
"""In standard errors. A fair game strays further about once in 16,000 comparisons."""

_SEED = sha256_hex("kermesse")
_EURO = 1_00


class Comparison(NamedTuple):
    what: str
    exact: Fraction
    measured: float
    standard_errors: float


def measure(game: str, rounds: int) -> list[Comparison]:
    """Measure the return to the player, then how often each face or pocket came."""
    rules = HouseRules()
    streams = (casino_draws(_SEED, game, nonce) for nonce in range(rounds))
    if game == "slots":
        spins = [slots.spin(_EURO, rules.slots, draw) for draw in streams]
        payouts, exact = [s.payout_cents for s in spins], slots.return_to_player(rules.slots)
        drawn, possible = [face for s in spins for face in s.reels], range(1, slots.FACES + 1)
    else:
        bets = [roulette.bet(_EURO, _EURO, 17, rules.roulette, draw) for draw in streams]
        payouts, exact = [b.payout_cents for b in bets], roulette.return_to_player(rules.roulette)
        drawn, possible = [b.drawn for b in bets], range(roulette.POCKETS)

    mean, deviation = statistics.fmean(payouts) / _EURO, statistics.pstdev(payouts) / _EURO
    comparisons = [_compare("return", exact, mean, deviation, rounds)]
    chance = Fraction(1, len(possible))
    for number in possible:
        share, deviation = drawn.count(number) / len(drawn), math.sqrt(chance * (1 - chance))
        comparisons.append(_compare(f"share of {number}", chance, share, deviation, len(drawn)))
    return comparisons


def _compare(what: str, exact: Fraction, mean: float, deviation: float, size: int) -> Comparison:
    return Comparison(what, exact, mean, (mean - exact) / (deviation / math.sqrt(size)))


def main(rounds: int) -> bool:
    agreed = True
    for game in ("slots", "roulette"):
        returned, *shares = measure(game, rounds)
        for each in (returned, max(shares, key=lambda share: abs(share.standard_errors))):
            print(
                f"{game}, {each.what}: exact {each.exact} = {float(each.exact):.5f}, "
                f"measured {each.measured:.5f} ({each.standard_errors:+.2f} standard errors)"
            )
            agreed &= abs(each.standard_errors) < TOLERANCE
    return agreed


if __name__ == "__main__":
    sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000) else 1)
