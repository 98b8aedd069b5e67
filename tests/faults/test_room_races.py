"""Hosts and players at the same moment, on real processes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from decimal import Decimal

import httpx
import pytest

from kermesse.storage.steps import PLAYERS_PER_STEP
from tests.support.api import refusal
from tests.support.crowd import Crowd
from tests.support.waiting import eventually

pytestmark = pytest.mark.migrated

CROWD = 10 * PLAYERS_PER_STEP


def test_hosts_race_players_and_each_other_on_two_processes(site):
    starting = [site.serve(wait=False, moves_per_minute=0) for _ in range(2)]
    apis = [server.wait_until_ready().api for server in starting]
    host = apis[0].new_room()
    hosts = [host.on(api) for api in apis]

    def at_once(request, times=8):
        with ThreadPoolExecutor(8) as pool:
            return list(pool.map(lambda number: request(hosts[number % 2], number), range(times)))

    at_once(lambda host, _: host.session("Ada"))
    assert [player["name"] for player in host.read_all("/host/players")] == ["Ada"]
    at_once(lambda host, n: host.play("/host/sessions", {"external_id": str(n), "name": "Bob"}))
    assert host.read("/players")["total"] == 9

    crowd = Crowd(host.holding(None), size=4)
    crowd.move_to(*apis)

    def reward(host, number):
        """Each is sent twice."""
        path = f"/host/players/Joueur {number // 2 % 4}/adjustments"
        host.play(path, {"change": 1, "reason": "Bravo"}, key=str(number // 2))

    with crowd.playing():
        at_once(reward, times=80)
    for gambler in crowd.gamblers:
        won = sum(Decimal(bet["payout"]) - Decimal(bet["stake"]) for bet in gambler.answers)
        assert Decimal(gambler.api.balance) == 110 + won

    with crowd.playing():
        seasons = at_once(lambda host, _: host.play("/host/seasons")["number"], times=4)
    assert sorted(seasons) == [2, 3, 4, 5]
    for gambler in crowd.gamblers:
        entries, name = gambler.api.read_all("/me/ledger"), gambler.api.read("/me")["name"]
        assert [e["round"] for e in reversed(entries) if e["round"]] == gambler.answered()
        for entry in entries:
            if (entry["reason"] or "").startswith("Début de la saison"):
                ended = int(entry["reason"].split()[-1]) - 1
                (final,) = host.read("/players", season=ended, around=name, limit=1)["items"]
                assert Decimal(final["balance"]) == 100 - Decimal(entry["change"])
    site.assert_audit_passes()


def test_a_win_that_races_a_new_season_counts_wholly_in_one_of_the_two(site):
    apis = [site.serve(moves_per_minute=0).api for _ in range(2)]
    host = apis[0].new_room(rules={"rpg": {"enemy_hp": 1}})
    players = [host.session(f"Joueur {number}").on(apis[number % 2]) for number in range(4)]

    def wins_of(player):
        battles = (player.post("/rpg/battles").headers["Location"] for _ in range(30))
        turns = [player.post(f"{battle}/turns", {"action": "attack"}) for battle in battles]
        assert {refusal(turn) for turn in turns if not turn.is_success} <= {(409, "game_over")}
        return sum(turn.is_success for turn in turns)

    with ThreadPoolExecutor(4) as pool:
        playing = [pool.submit(wins_of, player) for player in players]
        while not all(each.done() for each in playing):
            last = host.play("/host/seasons")["number"]
    boards = [host.read("/rpg/board", season=number)["items"] for number in range(1, last + 1)]
    counted = sum(row["score"] for board in boards for row in board)
    assert counted == sum(each.result() for each in playing)
    assert counted == sum(player.read("/me")["stats"]["battles_won"] for player in players)
    assert {player.read("/me")["stats"]["battles_lost"] for player in players} == {0}


def test_a_kill_during_a_new_season_or_a_deletion_leaves_it_done(site):
    site.score_file.write_text("".join(f"p{number};5\n" for number in range(CROWD)))
    server = site.serve()
    host = server.api.new_room()
    site.sql("UPDATE players SET room_id = 2")

    def count(rows):
        return site.sql(f"SELECT count(*) FROM {rows}")[0][0]

    def kill_during(request, has_begun):
        with ThreadPoolExecutor(1) as pool:
            sent = pool.submit(request)
            eventually(has_begun)
            server.kill()
        with suppress(httpx.TransportError):
            sent.result()

    kill_during(lambda: host.post("/host/seasons", key="k"), lambda: count("scores"))
    server = site.serve()
    host = host.on(server.api)
    assert host.play("/host/seasons", key="k")["number"] == 2
    assert host.read("/players", season=1)["total"] == CROWD
    assert count("players WHERE balance_cents = 10000") == CROWD
    site.assert_audit_passes()

    kill_during(
        lambda: server.api.host.delete("/host/rooms/salle"), lambda: count("players") < CROWD
    )
    site.assert_audit_passes()
    assert refusal(host.on(site.serve().api).get("/room")) == (404, "not_found")
    assert eventually(lambda: count("ledger") + count("players") + count("scores") == 0)
