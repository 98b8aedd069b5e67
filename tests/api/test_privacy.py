"""Who reads a room's boards, and whether a player may leave it for good."""

import pytest

from tests.support.api import PASSWORD, ok, refusal

BOARDS = ("/players", "/players?season=1", "/pendu/board", "/rpg/board", "/players/Bob")


@pytest.mark.one_database
@pytest.mark.parametrize(
    ("closed", "boards", "statuses"),
    [
        (False, None, [200, 200, 200]),
        (True, None, [401, 200, 200]),
        (True, "everyone", [200, 200, 200]),
        (False, "players", [401, 200, 200]),
        (False, "hosts", [401, 403, 200]),
        (True, "hosts", [401, 403, 200]),
    ],
)
def test_a_stranger_a_player_and_a_host_read_what_the_room_allows(api, closed, boards, statuses):
    host = api.new_room(closed=closed, boards=boards)
    ada, _ = host.session("Ada"), host.session("Bob")
    assert host.read("/room")["boards"] == boards
    for path in BOARDS:
        assert [who.get(path).status_code for who in (host.holding(None), ada, host)] == statuses


def test_hidden_boards_leave_a_player_their_own_results_and_tell_no_name(api):
    host = api.new_room(closed=True)
    ada = host.session("Ada")
    host.patch("/host/room", {"boards": "hosts"})
    host.patch("/host/room", {"title": "CM2"})
    assert ada.read("/players/ADA") == ada.read("/me")
    assert len(ada.read_all("/seasons")) == 1
    for path in ("/players/Personne", "/players/%3F", "/players?around=Ada"):
        assert refusal(ada.get(path)) == (403, "forbidden")
    host.patch("/host/room", {"boards": None})
    assert ada.read("/players")["total"] == 1


def test_a_room_may_forbid_self_deletion_and_logs_one_that_it_allows(api, caplog):
    caplog.set_level("INFO", "kermesse")
    host = api.new_room(self_deletion=False)
    ada = host.holding(None).sign_up("Ada")
    assert refusal(ada.post("/me/deletion", {"password": PASSWORD})) == (403, "forbidden")
    assert (ada.balance, "deleted" in caplog.text) == ("100.00", False)
    host.patch("/host/room", {"self_deletion": True})
    ada.play("/me/deletion", {"password": PASSWORD})
    assert "In room salle, the player 'Ada' deleted their own account" in caplog.text


@pytest.mark.one_database
def test_in_a_new_closed_room_pupils_cannot_erase_themselves_unless_the_host_says_so(api):
    choices = [{"closed": True}, {"closed": True, "self_deletion": True}, {}]
    rooms = [api.new_room(f"salle-{n}", **each).read("/room") for n, each in enumerate(choices)]
    assert [room["self_deletion"] for room in rooms] == [False, True, True]


def test_a_room_tells_whether_a_host_chose_to_leave_it_open(api):
    changes = [{"title": "École"}, {"closed": False}, {"title": "Fête"}, {"closed": True}]
    rooms = [ok(api.host.patch("/host/room", change))["room"] for change in changes]
    assert [room["open_by_choice"] for room in rooms] == [False, True, True, False]


def test_a_rooms_own_key_cannot_take_the_title_of_another(api):
    api.new_room("6a", title="6ème A")
    host = api.new_room("6b", title="6ème B")
    assert refusal(host.patch("/host/room", {"title": "6EME a"})) == (409, "room_taken")
    assert ok(host.patch("/host/room", {"title": "6ÈME B"}))["room"]["title"] == "6ÈME B"
    assert ok(host.host.patch("/host/room", {"title": "6ème A"}))["room"]["title"] == "6ème A"
