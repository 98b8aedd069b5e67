"""The casino's rules, tested whole: all 216 spins and all 2,500 roulette pairs."""

import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest

from jeux.rules import roulette, slots
from jeux.rules.errors import InsufficientFunds, Malformed
from jeux.rules.house import RouletteRules, SlotsRules
from jeux.rules.money import MAX_BALANCE_CENTS

ALL_REELS = list(product(range(1, 7), repeat=3))


def drawing(*numbers, between):
    left = iter(numbers)

    def draw(low, high):
        assert (low, high) == between
        return next(left)

    return draw


def spin(reels, balance_cents=100_00, rules=SlotsRules()):
    return slots.spin(balance_cents, rules, drawing(*reels, between=(1, 6)))


def bet(number, drawn, stake_cents=10_00, balance_cents=100_00, rules=RouletteRules()):
    draw = drawing(drawn, between=(0, 49))
    return roulette.bet(balance_cents, stake_cents, number, rules, draw)


def test_from_100_euros_every_spin_leaves_99_or_599():
    for reels in ALL_REELS:
        played = spin(reels)
        assert played.reels == reels
        assert played.balance_cents == (599_00 if len(set(reels)) == 1 else 99_00)


def test_from_100_euros_every_bet_of_10_leaves_120_or_95_or_90():
    outcomes = Counter()
    for number, drawn in product(range(50), repeat=2):
        played = bet(number, drawn)
        if number == drawn:
            assert (played.outcome, played.balance_cents) == ("exact", 120_00)
        elif (number + drawn) % 2 == 0:
            assert (played.outcome, played.balance_cents) == ("parity", 95_00)
        else:
            assert (played.outcome, played.balance_cents) == ("lost", 90_00)
        outcomes[played.outcome] += 1
    assert outcomes == {"exact": 50, "parity": 1200, "lost": 1250}


@pytest.mark.parametrize("stake_cents", [1, 29, 101, MAX_BALANCE_CENTS - 1])
@pytest.mark.parametrize("multiplier", ["0.5", "0.29", "0.9999"])
def test_a_share_of_the_stake_is_rounded_down_to_the_cent(stake_cents, multiplier):
    rules = RouletteRules(parity_multiplier=Decimal(multiplier))
    played = bet(0, 2, stake_cents, stake_cents, rules)
    assert played.payout_cents == math.floor(stake_cents * Fraction(multiplier))


def test_the_stake_must_be_covered_even_by_a_winning_round():
    with pytest.raises(InsufficientFunds):
        spin((1, 1, 1), balance_cents=99)
    with pytest.raises(InsufficientFunds):
        bet(7, 7, stake_cents=100_01)


def test_a_win_stops_at_the_ceiling_and_the_payout_says_so():
    played = spin((6, 6, 6), balance_cents=MAX_BALANCE_CENTS - 50)
    assert (played.payout_cents, played.balance_cents) == (1_50, MAX_BALANCE_CENTS)


@pytest.mark.parametrize("number", [-1, 50, True])
def test_a_number_off_the_table_is_malformed(number):
    with pytest.raises(Malformed):
        bet(number, 0)


def test_the_default_returns_are_125_ninths_and_three_tenths():
    assert slots.return_to_player(SlotsRules()) == Fraction(125, 9)
    assert roulette.return_to_player(RouletteRules()) == Fraction(3, 10)


def test_the_stated_returns_are_the_mean_of_all_rounds_under_other_rules():
    machine, wheel = SlotsRules(2_50, 77_77), RouletteRules(Decimal(17), Decimal("1.25"))
    paid = sum(spin(reels, rules=machine).payout_cents for reels in ALL_REELS)
    assert slots.return_to_player(machine) == Fraction(paid, 216 * 2_50)
    paid = sum(bet(13, drawn, rules=wheel).payout_cents for drawn in range(50))
    assert roulette.return_to_player(wheel) == Fraction(paid, 50 * 10_00)


def test_rounds_are_told_in_french():
    assert spin((1, 2, 3)).message == "1 - 2 - 3 : perdu. Il vous reste 99 €."
    assert "Vous gagnez 500 € et avez maintenant 1 499 €" in spin((4, 4, 4), 1000_00).message
    assert "vous récupérez 1,25 €" in bet(0, 2, 2_51).message


def test_the_whole_balance_may_be_staked():
    assert spin((1, 2, 3), balance_cents=1_00).balance_cents == 0
    assert bet(7, 8, stake_cents=100_00).balance_cents == 0
