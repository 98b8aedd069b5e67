"""The feed: what it tells, what it forgets, and how it is waited for."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from kermesse.actions.maintenance import upkeep
from kermesse.settings import Settings
from kermesse.storage.folder import database_for
from tests.support.api import refusal

EVENTS, BET = "/host/events", "/casino/roulette/bets"
WAGER = {"stake": 2, "number": 17}
# Half of the draws win.
GENEROUS = {"roulette": {"exact_multiplier": 3, "parity_multiplier": 3}}


@pytest.fixture
def host(api):
    return api.new_room(seed="42", rules=GENEROUS, words=["chat"])


def give_up(player):
    game = player.play("/rpg/battles")["id"]
    player.play(f"/rpg/battles/{game}/forfeit", key=game)
    return game


def told(host, **query):
    return [event["message"] for event in host.read(EVENTS, limit=100, **query)["items"]]


def test_it_tells_wins_ended_games_and_new_seasons_oldest_first(api, host):
    ada = host.session("Ada")
    bets = [ada.play(BET, WAGER, key=str(number)) for number in range(6)]
    ada.play(BET, WAGER, key="0")
    wins = sum(bet["payout"] == "6.00" for bet in bets)
    game = ada.play("/pendu/games")["id"]
    ada.play(f"/pendu/games/{game}/guesses", {"word": "chat"})
    ada.play(f"/pendu/games/{game}/next")
    battle = give_up(ada)
    host.play("/host/seasons")

    events = [event | {"at": None} for event in host.read(EVENTS)["items"]]
    ada_did = {"at": None, "player": "Ada", "external_id": "Ada"}
    win = {"kind": "win", "game": "roulette", "stake": "2.00", "payout": "6.00"}
    won = {"kind": "game_ended", "game": "pendu", "id": game, "status": "won"}
    left = {"kind": "game_ended", "game": "duel", "id": battle, "status": "abandoned"}
    assert 0 < wins < 6
    assert events == [
        *[ada_did | win | {"message": "Roulette : Ada gagne 6 € pour une mise de 2 € !"}] * wins,
        ada_did | won | {"message": "Pendu : Ada a gagné."},
        ada_did | left | {"message": "Duel : Ada a abandonné."},
        {"at": None, "kind": "season_started", "season": 2, "message": "La saison 2 commence."},
    ]
    assert api.host.read(EVENTS) == {"items": [], "next": "0"}


def test_a_cursor_outlives_a_deleted_player_whose_events_go(host):
    ada, bob = host.session("Ada"), host.session("Bob")
    for player in (ada, ada, bob):
        give_up(player)
    cursor = host.read(EVENTS, limit=1)["next"]
    host.delete("/host/players/Ada")
    host.patch("/host/players/Bob", {"name": "Robert"})
    assert told(host) == told(host, cursor=cursor) == ["Duel : Robert a abandonné."]
    end = host.read(EVENTS)["next"]
    assert host.read(EVENTS, cursor=end) == {"items": [], "next": end}


def test_a_cursor_at_the_end_outlives_the_player_of_the_last_events(host):
    ada = host.session("Ada")
    give_up(ada)
    give_up(ada)
    cursor = host.read(EVENTS)["next"]
    host.delete("/host/players/Ada")
    assert told(host) == told(host, cursor=cursor) == []
    host.play("/host/seasons")
    assert told(host, cursor=cursor) == ["La saison 2 commence."]


def test_a_cursor_past_the_last_event_has_expired(host):
    give_up(host.session("Ada"))
    past_the_end = int(host.read(EVENTS)["next"]) + 1
    assert refusal(host.get(EVENTS, params={"cursor": past_the_end})) == (409, "cursor_expired")


def test_only_a_cursor_that_missed_an_old_event_expires(site, api, host):
    ada, cursors = host.session("Ada"), [host.read(EVENTS)["next"]]
    for _ in range(2):
        give_up(ada)
        cursors.append(host.read(EVENTS)["next"])
    elsewhere = api.host.read(EVENTS)["next"]
    site.sql("UPDATE events SET at_ms = at_ms - 24 * 3600 * 1000")
    host.play("/host/seasons")
    with closing(database_for(Settings(**site.settings))) as database:
        assert upkeep.purge(database) is None

    for missed in cursors[:2]:
        assert refusal(host.get(EVENTS, params={"cursor": missed})) == (409, "cursor_expired")
    assert told(host) == told(host, cursor=cursors[2]) == ["La saison 2 commence."]
    assert told(api.host, cursor=elsewhere) == []


def test_a_wait_ends_with_an_event_from_another_process_or_with_its_time(site):
    here, there = site.serve().api, site.open()
    host = here.new_room()
    began = time.monotonic()
    assert host.read(EVENTS, wait=0.5)["items"] == []
    assert time.monotonic() - began >= 0.5
    with ThreadPoolExecutor(20) as followers:
        # More than there are threads that read.
        held = [followers.submit(told, host, wait=20) for _ in range(20)]
        there.host.play("/host/seasons")
        assert host.read(EVENTS, wait=0.3)["items"] == []
        assert not any(each.done() for each in held)
        host.on(there).play("/host/seasons")
        assert [each.result(10) for each in held] == [["La saison 2 commence."]] * 20
    assert refusal(host.get(EVENTS, params={"wait": 21})) == (422, "invalid_request")
