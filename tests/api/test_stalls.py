"""A room's open stalls."""

import pytest

from tests.support.api import refusal

ALL = ["slots", "roulette", "pendu", "duel"]


def test_a_closed_stall_takes_no_move_and_what_was_played_there_stays_readable(api):
    host = api.new_room(words=["ab"])
    ada = host.session("Ada")
    assert ada.read("/room")["stalls"] == ALL
    spin = ada.play("/casino/slots/spin", key="k")
    won, game = (ada.post("/pendu/games").headers["Location"] for _ in range(2))
    ada.play(f"{won}/guesses", {"word": "ab"})
    battle = ada.post("/rpg/battles").headers["Location"]
    moves = {
        "slots": {"/casino/slots/spin": None},
        "roulette": {"/casino/roulette/bets": {"stake": 1, "number": 1}},
        "pendu": {
            f"{game}/guesses": {"letter": "z"},
            f"{game}/hints": {"pay_with": "penalty"},
            **dict.fromkeys(["/pendu/games", f"{won}/next", f"{game}/forfeit"]),
        },
        "duel": {
            f"{battle}/turns": {"action": "attack"},
            **dict.fromkeys(["/rpg/battles", f"{battle}/forfeit"]),
        },
    }
    views = ("/me", "/me/ledger", "/pendu/board")
    before = [ada.read(view) for view in views]
    for stall, refused in moves.items():
        others = [each for each in ALL if each != stall]
        changed = host.patch("/host/room", {"stalls": others[::-1] * 2}).json()
        assert changed["room"]["stalls"] == others
        for path, body in refused.items():
            assert refusal(ada.post(path, body)) == (403, "stall_closed"), path
        offered = [bool(ada.read(each)["actions"]) for each in (won, game, battle)]
        assert offered == [stall != "pendu", stall != "pendu", stall != "duel"]
        assert ada.play("/casino/slots/spin", key="k") == spin
        assert [ada.read(view) for view in views] == before

    assert host.patch("/host/room", {"title": "x"}).json()["room"]["stalls"] == ALL[:3]
    host.patch("/host/room", {"stalls": ALL})
    for accepted in moves.values():
        assert all(ada.post(path, body).is_success for path, body in accepted.items())


@pytest.mark.one_database
def test_stalls_are_among_the_games(api):
    for stalls in (["casino"], ["pendu", 3], [["pendu"]], [0] * 300_000):
        response = api.host.post("/host/rooms", {"id": "a", "stalls": stalls})
        assert refusal(response) == (422, "invalid_request")
        assert "among slots, roulette, pendu, duel" in response.json()["detail"]
    assert api.new_room(stalls=["duel"]).read("/room")["stalls"] == ["duel"]


def test_a_room_may_have_no_stall(api):
    ada = api.new_room(stalls=[]).session("Ada")
    assert ada.read("/room")["stalls"] == []
    for path in ("/casino/slots/spin", "/pendu/games", "/rpg/battles"):
        assert refusal(ada.post(path)) == (403, "stall_closed")
