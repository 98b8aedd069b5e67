"""Every house rule changes play."""

from datetime import datetime, timedelta

import pytest

from tests.support.api import refusal
from tests.support.site import ROOT


@pytest.fixture
def under(site):
    def under(toml):
        site.use_rules(toml)
        site.use_words("banane")
        return site.open().sign_up("Ada")

    return under


def guess(player, game, letters):
    return [player.play(f"{game}/guesses", {"letter": letter}) for letter in letters][-1]


@pytest.mark.one_database
def test_the_default_rules_are_told_with_their_exact_returns(api):
    assert api.read("/rules") == {
        "players": {"starting_balance": "100.00", "refill": "0.00", "refill_every_hours": 24},
        "slots": {"stake": "1.00", "jackpot": "500.00", "return_to_player": "125/9"},
        "roulette": {"exact_multiplier": 3, "parity_multiplier": 0.5, "return_to_player": "3/10"},
        "pendu": {
            "allowed_penalties": 10,
            "points_per_hit": 2,
            "points_per_miss": 3,
            "hint_price": 5,
            "repeated_miss_costs": True,
        },
        "rpg": {
            "player_hp": 50,
            "enemy_hp": 50,
            "potions": 3,
            "attack": [5, 10],
            "enemy_attack": [5, 15],
            "potion": [15, 50],
        },
    }


@pytest.mark.one_database
def test_starting_balance_stake_and_jackpot(under):
    ada = under("[players]\nstarting_balance = 900.5\n[slots]\nstake = 0.25\njackpot = 9")
    assert ada.balance == "900.50"
    assert ada.read("/rules")["slots"]["return_to_player"] == "1/1"
    spins = (ada.play("/casino/slots/spin") for _ in range(1000))
    won = next(spin for spin in spins if len(set(spin["reels"])) == 1)
    assert (won["stake"], won["payout"]) == ("0.25", "9.00")


@pytest.mark.one_database
def test_exact_and_parity_multipliers(under):
    ada = under("[roulette]\nexact_multiplier = 20\nparity_multiplier = 1.15")
    assert ada.read("/rules")["roulette"]["return_to_player"] == "119/125"
    payouts = {}
    while len(payouts) < 3:
        bet = ada.play("/casino/roulette/bets", {"stake": "0.10", "number": 0})
        payouts[bet["outcome"]] = bet["payout"]
    assert payouts == {"exact": "2.00", "parity": "0.11", "lost": "0.00"}


@pytest.mark.one_database
def test_by_default_there_is_no_refill(ada):
    assert refusal(ada.post("/me/refills")) == (409, "refill_unavailable")


def test_refill_and_refill_every_hours(site, under):
    ada = under("[players]\nstarting_balance = 3\nrefill = 20\nrefill_every_hours = 2")
    assert ada.play("/me/refills")["balance"] == "20.00"
    entry = ada.read("/me/ledger")["items"][0]
    assert (entry["kind"], entry["change"]) == ("refill", "17.00")
    assert "moins de 20 €" in ada.post("/me/refills").json()["message"]

    an_hour_passes = "UPDATE players SET refilled_at_ms = refilled_at_ms - 3600000"
    site.sql("UPDATE players SET balance_cents = 1999")
    site.sql(an_hour_passes)
    assert "Prochaine recharge dans " in ada.post("/me/refills").json()["message"]
    site.sql(an_hour_passes)
    assert ada.play("/me/refills")["balance"] == "20.00"


def test_a_profile_tells_when_the_next_refill_is_allowed(site, under):
    ada = under("[players]\nstarting_balance = 3\nrefill = 20\nrefill_every_hours = 2")
    me = ada.read("/me")
    assert (me["can_refill"], me["next_refill_at"]) == (True, me["created_at"])
    ada.play("/me/refills")
    site.sql("UPDATE players SET balance_cents = 0")
    me, taken_at = ada.read("/me"), ada.read("/me/ledger")["items"][0]["at"]
    wait = datetime.fromisoformat(me["next_refill_at"]) - datetime.fromisoformat(taken_at)
    assert (me["can_refill"], wait) == (False, timedelta(hours=2))


def test_a_refill_taken_under_a_wrong_clock_does_not_block_the_next(site, under):
    ada = under("[players]\nstarting_balance = 3\nrefill = 20")
    ada.play("/me/refills")
    ahead = "UPDATE players SET balance_cents = 0, refilled_at_ms = refilled_at_ms + {}"
    site.sql(ahead.format(60_000))
    assert ada.post("/me/refills").status_code == 409, "replicas' clocks may differ a little"
    site.sql(ahead.format(365 * 86_400_000))
    assert ada.play("/me/refills")["balance"] == "20.00"


@pytest.mark.one_database
def test_the_five_rules_of_pendu(under):
    ada = under(
        "[pendu]\nallowed_penalties = 1\npoints_per_hit = 10\npoints_per_miss = 4\n"
        "hint_price = 1\nrepeated_miss_costs = false"
    )
    game = ada.post("/pendu/games").headers["Location"]
    assert guess(ada, game, "b")["game"]["points"] == 10
    assert guess(ada, game, "z")["game"]["points"] == 6
    assert guess(ada, game, "z")["outcome"] == "repeat"
    assert ada.play(f"{game}/hints", {"pay_with": "points"})["game"]["points"] == 5
    assert guess(ada, game, "y")["game"]["status"] == "lost"


@pytest.mark.one_database
def test_the_six_rules_of_the_duel(under):
    ada = under(
        "[rpg]\nplayer_hp = 10\nenemy_hp = 200\npotions = 1\n"
        "attack = [100, 100]\nenemy_attack = [1, 1]\npotion = [70, 70]"
    )
    turns = ada.post("/rpg/battles").headers["Location"] + "/turns"
    assert ada.play(turns, {"action": "potion"})["battle"]["player"] == {"hp": 78, "potions": 0}
    assert ada.play(turns, {"action": "attack"})["battle"]["enemy"] == {"hp": 100}


def test_games_in_play_keep_their_rules_and_word_across_a_restart_with_others(site, under):
    ada = under("[pendu]\npoints_per_hit = 7\n[rpg]\nattack = [3, 3]")
    game, battle = (ada.post(path).headers["Location"] for path in ("/pendu/games", "/rpg/battles"))
    site.close()
    site.use_rules("[pendu]\npoints_per_hit = 1\n[rpg]\nattack = [40, 40]")
    site.use_words("kiwi")
    ada = ada.on(site.open())
    assert ada.play(f"{battle}/turns", {"action": "attack"})["turns"][0]["dealt"] == 3
    won = guess(ada, game, "bane")["game"]
    assert (won["word"], won["points"], won["rules"]["points_per_hit"]) == ("banane", 28, 7)
    assert ada.play(f"{game}/next")["rules"]["points_per_hit"] == 1


def test_start_up_logs_one_line_only_when_a_game_pays_back_more_than_it_takes(sqlite_site):
    generous = sqlite_site.serve().log
    assert generous.count("pays back more") == 1
    assert "slots: 13.89 times" in generous
    lasting = sqlite_site.serve(rules_file=ROOT / "examples/lasting-economy.toml").log
    assert "pays back more" not in lasting


@pytest.mark.one_database
def test_a_rooms_rules_change_only_the_keys_that_they_name(site, tmp_path):
    site.use_rules("[slots]\njackpot = 35\n[roulette]\nparity_multiplier = 0.1")
    api = site.open()
    by_route = api.new_room(rules={"slots": {"stake": 2}}).prefix
    (file := tmp_path / "rules.toml").write_text("[slots]\nstake = 2")
    assert site.run_in_process("room", "create", "autre", "--rules", file).returncode == 0
    for room in (by_route, "/rooms/autre"):
        rules = api.read(f"{room}/rules")
        assert (rules["slots"]["stake"], rules["slots"]["jackpot"]) == ("2.00", "35.00")
        assert rules["roulette"]["parity_multiplier"] == 0.1
    site.use_rules("[slots]\njackpot = 70")
    assert site.open().read(f"{by_route}/rules")["slots"]["jackpot"] == "70.00"
