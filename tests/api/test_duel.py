import hashlib
import threading

from kermesse.actions.play.duel import BATTLES
from tests.support.api import refusal


def test_a_battle_is_fought_to_its_end_and_then_shows_its_seed(ada):
    battle = started = ada.play("/rpg/battles")
    assert (battle["player"], battle["enemy"]) == ({"hp": 50, "potions": 3}, {"hp": 50})
    turns, played = f"/rpg/battles/{battle['id']}/turns", []
    while battle["status"] == "playing":
        assert battle["seed"] is None
        answer = ada.play(turns, {"action": "attack"})
        battle, played = answer["battle"], played + answer["turns"]
    assert battle["turns"] == played
    assert battle["enemy" if battle["status"] == "won" else "player"]["hp"] == 0
    assert hashlib.sha256(battle["seed"].encode()).hexdigest() == started["commitment"]
    assert refusal(ada.post(turns, {"action": "attack"})) == (409, "game_over")
    assert ada.read("/me")["stats"][f"battles_{battle['status']}"] == 1


def test_a_potion_brings_its_skipped_turn_and_the_fourth_is_refused_with_no_turn_passing(ada):
    battle = ada.post("/rpg/battles").headers["Location"]
    for _ in range(3):
        answer = ada.play(f"{battle}/turns", {"action": "potion"})
        assert [turn["action"] for turn in answer["turns"]] == ["potion", "skip"]
    assert answer["battle"]["actions"] == ["attack"]
    assert refusal(ada.post(f"{battle}/turns", {"action": "potion"})) == (409, "no_potion_left")
    assert refusal(ada.post(f"{battle}/turns", {"action": "skip"})) == (422, "invalid_request")
    assert ada.read(battle) == answer["battle"]


def test_a_page_of_very_long_battles_ends_early_and_the_next_goes_on(api, monkeypatch):
    monkeypatch.setattr("kermesse.actions.answers.FULL_PAGE_WEIGHT", 2)
    ada, started = api.sign_up("Ada"), []
    for _ in range(3):
        started.append(ada.play("/rpg/battles")["id"])
        ada.play(f"/rpg/battles/{started[-1]}/turns", {"action": "attack"})
    assert len(ada.read("/rpg/battles")["items"]) == 2
    assert [battle["id"] for battle in ada.read_all("/rpg/battles")] == started[::-1]


def long_battle(site, api, turns):
    """Gives a player, and the path of her battle, which is not in memory."""
    endless = {"rpg": {"enemy_hp": 10_000, "attack": [1, 1], "enemy_attack": [0, 0]}}
    ada = api.new_room(rules=endless).session("Ada")
    battle = ada.post("/rpg/battles").headers["Location"]
    state = f"""replace(state, '"choices":""', '"choices":"{"a" * turns}"')"""
    site.sql(f"UPDATE games SET version = {turns}, state = {state}")
    return ada, battle


def test_a_long_battle_that_is_not_in_memory_is_replayed_outside_the_shared_commit(
    site, api, monkeypatch
):
    ada, battle = long_battle(site, api, turns=400)
    threads, decode = [], BATTLES.decode

    def noting_the_thread(stored):
        threads.append(threading.current_thread().name)
        return decode(stored)

    monkeypatch.setattr(BATTLES, "decode", noting_the_thread)
    turns = [ada.play(f"{battle}/turns", {"action": "attack"}, key=key) for key in "ab"]
    assert [each["battle"]["enemy"]["hp"] for each in turns] == [9599, 9598]
    ada.play(f"{battle}/forfeit")
    assert ada.play(f"{battle}/turns", {"action": "attack"}, key="a") == turns[0]
    assert [name.startswith("long-read") for name in threads] == [True, True]


def test_a_very_long_battle_ends_as_a_small_row_and_reads_back_whole(site, api):
    ada, battle = long_battle(site, api, turns=1001)
    ended = ada.play(f"{battle}/forfeit")
    assert (ended["status"], len(ended["turns"])) == ("abandoned", 1001)
    assert ada.read(battle) == ended
    assert site.sql("SELECT length(state) FROM games")[0][0] < 2000
