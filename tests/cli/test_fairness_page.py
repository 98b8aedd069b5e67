"""docs/fairness.md is enough to check a draw: its code and its vectors are run as written."""

import hmac
import re
import sys

import pytest

from jeux.rules import draws as ours
from jeux.rules.house import PenduRules
from jeux.rules.pendu.game import PenduState
from jeux.rules.pendu.view import view
from tests.support.pages import Page

PAGE = Page("fairness.md")
(CODE,) = PAGE.code("python")
SEED, SEED_HASH, COMMITMENT, FIRST_BLOCK = (value for _, value in PAGE.rows("| Of |"))

theirs = {}
exec(CODE, theirs)

pytestmark = pytest.mark.one_database


@pytest.fixture
def rounds(ada):
    """Spins and bets in turn, and their revealed seed."""
    ada.play("/me/fairness/rotations", {"client_seed": "graine d'été"})
    moves = [("/casino/slots/spin", None), ("/casino/roulette/bets", {"stake": 1, "number": 7})]
    answers = [ada.play(*move) for move in moves * 10]
    return answers, ada.play("/me/fairness/rotations")["revealed"]["server_seed"]


def test_the_check_is_short_and_imports_only_the_standard_library():
    assert len([line for line in CODE.splitlines() if line]) <= 16
    assert set(re.findall(r"^(?:from|import) (\w+)", CODE, re.M)) <= sys.stdlib_module_names


def test_the_hashes_on_the_page_are_the_services():
    assert ours.sha256_hex(SEED) == SEED_HASH
    assert view(PenduState(SEED, "manège", PenduRules()))["commitment"] == COMMITMENT
    assert hmac.digest(SEED.encode(), b"ma graine:0:0", "sha256").hex() == FIRST_BLOCK


@pytest.mark.parametrize("vector", PAGE.rows("| Label | Ranges |"), ids=lambda row: row[-1])
def test_the_service_and_the_check_both_give_each_vector(vector):
    label, ranges, draws, _ = vector
    ranges = [tuple(map(int, ends.split("–"))) for ends in ranges.split(",")]
    expected = list(map(int, draws.split(",")))
    draw = ours.draws(SEED, label)
    assert [draw(*ends) for ends in ranges] == expected
    assert list(theirs["draws"](SEED, label, ranges)) == expected


def test_the_check_accepts_real_answers(rounds):
    answers, seed = rounds
    assert [theirs["is_fair"](answer, seed) for answer in answers] == [True] * 20


def test_the_check_refuses_a_changed_answer(rounds):
    (spin, bet, *_), seed = rounds
    first, *others = spin["reels"]
    for changed in (
        spin | {"reels": [first % 6 + 1, *others]},
        bet | {"drawn": (bet["drawn"] + 1) % 50},
        bet | {"proof": bet["proof"] | {"server_seed_hash": SEED_HASH}},
    ):
        assert not theirs["is_fair"](changed, seed)


def test_a_real_turn_of_the_duel_is_drawn_as_the_page_says(ada):
    path = f"/rpg/battles/{ada.play('/rpg/battles')['id']}"
    drunk, skipped = ada.play(f"{path}/turns", {"action": "potion"})["turns"]
    battle = ada.play(f"{path}/forfeit")
    seed, potion, blow = battle["seed"], battle["rules"]["potion"], battle["rules"]["enemy_attack"]
    assert list(theirs["draws"](seed, 1, [potion, blow])) == [drunk["healed"], drunk["taken"]]
    assert list(theirs["draws"](seed, 2, [blow])) == [skipped["taken"]]


def test_a_real_hint_is_drawn_as_the_page_says(site):
    site.use_words("ébouriffant")
    ada = site.open().sign_up("Ada")
    path = f"/pendu/games/{ada.play('/pendu/games')['id']}"
    ada.play(f"{path}/guesses", {"letter": "f"})
    letter = ada.play(f"{path}/hints", {"pay_with": "penalty"})["letter"]
    hidden = "abeinortu"
    (place,) = theirs["draws"](
        ada.play(f"{path}/forfeit")["seed"], "hint:1", [(0, len(hidden) - 1)]
    )
    assert letter == hidden[place]
