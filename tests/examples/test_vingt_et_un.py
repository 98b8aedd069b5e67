"""The example of a game of several moves."""

import runpy
from decimal import Decimal

import pytest
from fastapi.testclient import TestClient

from tests.support.api import Api, refusal
from tests.support.site import ROOT

pytestmark = pytest.mark.migrated

EXAMPLE = ROOT / "examples/vingt_et_un.py"
PATH = "/vingt-et-un"


@pytest.fixture
def example(sqlite_site, monkeypatch):
    for name, value in sqlite_site.environment().items():
        monkeypatch.setenv(name, value)
    return runpy.run_path(EXAMPLE)


@pytest.fixture
def ada(example):
    with TestClient(example["games"]) as client:
        yield Api(client).new_room(seed="21").session("Ada")


def open_hand(player):
    return next(
        hand for hand in iter(lambda: player.play(PATH), None) if hand["status"] == "playing"
    )


@pytest.mark.parametrize(
    ("player", "dealer", "cards_left", "payout"),
    [
        ("R D", "10 9", "", 4),
        ("A 8", "V 9", "", 2),
        ("A A 6", "10 6", "3", 0),
        ("2 3", "10 6", "R", 4),
        ("R D 2", "10 6", "", 0),
        ("10 8", "A 6", "", 4),
    ],
)
def test_the_dealer_draws_to_17_and_the_better_total_wins(
    example, player, dealer, cards_left, payout
):
    shoe = [example["RANKS"].index(rank) for rank in cards_left.split()]
    table = {"player": player.split(), "dealer": dealer.split()}
    assert example["show_down"](table, lambda low, high: shoe.pop(0))._cents == 100 * payout
    assert shoe == []


@pytest.mark.parametrize(("move", "stake"), [("rester", "2.00"), ("doubler", "4.00")])
def test_the_dealers_second_card_shows_only_at_the_end(sqlite_site, ada, move, stake):
    hand = open_hand(ada)
    assert (len(hand["result"]["dealer"]), ada.read(PATH)) == (1, [hand])
    ended = ada.play(f"{PATH}/{hand['id']}/{move}?version=0")
    assert (ended["status"], ended["stake"]) == ("ended", stake)
    assert len(ended["result"]["player"]) == 2 + (move == "doubler")
    assert len(ended["result"]["dealer"]) >= 2
    assert ended["result"]["dealer"][:1] == hand["result"]["dealer"]
    change = Decimal(ended["payout"]) - Decimal(stake) + 2
    assert Decimal(ada.balance) == Decimal(hand["balance"]) + change
    sqlite_site.assert_audit_passes()


def test_there_is_no_doubling_after_a_card(ada):
    after_a_card = iter(lambda: ada.play(f"{PATH}/{open_hand(ada)['id']}/carte"), None)
    hand = next(each for each in after_a_card if each["status"] == "playing")
    refused = ada.post(f"{PATH}/{hand['id']}/doubler")
    assert refusal(refused) == (409, "illegal_move")
    assert refused.json()["message"] == "On ne double que sur ses deux premières cartes."
    assert ada.balance == hand["balance"]
