import hashlib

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
