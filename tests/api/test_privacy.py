"""Who reads a room's boards, and whether a player may leave it for good."""

import pytest

from tests.support.api import PASSWORD, refusal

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
