"""A game of one's own, settlements and the feed, under kills and races between processes."""

import itertools
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from decimal import Decimal

import httpx
import pytest

from tests.support.api import ok, refusal
from tests.support.between import pgbouncer
from tests.support.crowd import Crowd
from tests.support.site import ROOT
from tests.support.waiting import eventually

pytestmark = pytest.mark.migrated

CHEAP_GAMES = ("tests.support.coin_toss:create_cheap_games", "--factory", "--app-dir", str(ROOT))


class Follower:
    def __init__(self):
        self.events, self._query = [], {}

    def catch_up(self, host):
        """Reads one page, and tells whether it had any event."""
        page = host.read("/host/events", limit=100, **self._query)
        self.events += page["items"]
        self._query = {"cursor": page["next"]}
        return bool(page["items"])

    def assert_got_each_win_once(self, host, crowd):
        while self.catch_up(host):
            pass
        wins = Counter(
            (f"Joueur {number}", answer["payout"])
            for number, gambler in enumerate(crowd.gamblers)
            for answer in gambler.answers
            if Decimal(answer["payout"]) > Decimal(answer["stake"])
        )
        assert Counter((each["player"], each["payout"]) for each in self.events) == wins
        assert wins.total() > 20


def test_kills_under_retries_lose_and_double_no_round_of_ones_own_and_no_event(site):
    server = site.uvicorn(*CHEAP_GAMES, moves_per_minute=0)
    crowd, follower = Crowd(server.api, path="/centime"), Follower()
    for kill in range(3):
        with crowd.playing(bets_first=30 + 7 * kill):
            follower.catch_up(server.api.host)
            server.kill()
        server = site.uvicorn(*CHEAP_GAMES, moves_per_minute=0)
        crowd.move_to(server.api)
    crowd.assert_nothing_lost_or_doubled(site)
    follower.assert_got_each_win_once(server.api.host, crowd)


@pytest.mark.parametrize("is_pooled", [False, True], ids=["direct", "pgbouncer"])
def test_a_follower_of_two_replicas_gets_each_event_once(
    postgres_site, cluster, tmp_path, is_pooled
):
    site = postgres_site
    site.use_rules("[roulette]\nexact_multiplier = 2\nparity_multiplier = 2")
    with ExitStack() as stack:
        if is_pooled:
            port = stack.enter_context(pgbouncer(cluster.port, tmp_path))
            site.settings["database_url"] = site.database_url.replace(
                f":{cluster.port}/", f":{port}/"
            )
        replicas = [site.serve(moves_per_minute=0).api for _ in range(2)]
        # Commits then often end in another order than the one in which they drew their ids.
        site.sql(
            "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS "
            "'BEGIN PERFORM pg_sleep(random() / 30); RETURN NULL; END'; "
            "CREATE TRIGGER dawdle AFTER INSERT ON events EXECUTE FUNCTION dawdle()"
        )
        crowd, follower = Crowd(replicas[0]), Follower()
        crowd.move_to(*replicas)
        with crowd.playing(bets_first=1):
            for turn in range(5000):
                follower.catch_up(replicas[turn % 2].host)
                if crowd.answers > 300:
                    break
        crowd.assert_nothing_lost_or_doubled(site)
        follower.assert_got_each_win_once(replicas[0].host, crowd)


def test_settlements_that_cross_between_two_processes_neither_deadlock_nor_overdraw(site):
    servers = [site.serve(moves_per_minute=0) for _ in range(2)]
    crowd, chance = Crowd(servers[0].api, size=4), random.Random(1)
    crowd.move_to(*(server.api for server in servers))
    names = [f"Joueur {number}" for number in range(4)]

    def settle(number, loser, winner):
        entries = [{"name": loser, "stake": 70}, {"name": winner, "payout": 70}]
        body = {"reason": "Pari", "entries": entries[:: (1, -1)[number % 3 == 0]]}
        answer = servers[number % 2].api.host.post("/host/settlements", body)
        return "settled" if answer.is_success else refusal(answer)

    with crowd.playing(bets_first=1), ThreadPoolExecutor(8) as pool:
        sent = [pool.submit(settle, number, *chance.sample(names, 2)) for number in range(80)]
        outcomes = {each.result() for each in sent}
    assert outcomes == {"settled", (409, "insufficient_funds")}
    assert site.sql("SELECT sum(change_cents) FROM ledger WHERE kind = 'adjustment'") == [(0,)]
    site.assert_audit_passes()
    assert not any("ERROR" in server.log for server in servers)


def test_kills_of_two_processes_lose_and_double_no_stake_no_payout_and_no_once(site):
    site.use_rules("[players]\nstarting_balance = 100000")

    def serve():
        app = "tests.support.hands:games"
        return [site.serve("--app", app, moves_per_minute=0) for _ in range(2)]

    def send(api, path, body=None, key=None):
        """Send a request to each process in turn, until it is answered. Gives its answer."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            server = servers[next(attempts) % 2]
            with suppress(httpx.TransportError):
                if (answer := api.on(server.api).post(path, body, key=key)).status_code != 503:
                    return answer
            time.sleep(0.05)
        raise TimeoutError(path)

    def play(name, player):
        """Each turn stakes 2 + 1, wins 4 and is given 10."""
        for turn in itertools.takewhile(lambda _: not over.is_set(), range(2000)):
            hand = ok(send(player, "/des", key=f"start {turn}"))["id"]
            ok(send(player, f"/des/{hand}/lancers?stake=1", key=f"roll {turn}"))
            ok(send(player, f"/des/{hand}/fin", key=f"stop {turn}"))
            entries = [{"external_id": name, "payout": 10}]
            gift = {"reason": "Cadeau", "entries": entries, "once": f"{name} {turn}"}
            send(player.host, "/host/settlements", gift)
            assert refusal(send(player.host, "/host/settlements", gift))[1] == "already_settled"
            turns.append(name)

    servers, attempts, over, turns = serve(), itertools.count(), threading.Event(), []
    players = {name: servers[0].api.host.session(name) for name in "ABCDEFGH"}
    with ThreadPoolExecutor(len(players)) as pool:
        playing = [pool.submit(play, *each) for each in players.items()]
        try:
            for goal in (12, 36, 60):
                eventually(lambda goal=goal: len(turns) >= goal)
                for server in servers:
                    server.kill()
                servers = serve()
        finally:
            over.set()
    for each in playing:
        each.result()
    for name, player in players.items():
        player = player.on(servers[0].api)
        assert (player.balance, player.read("/des")) == (
            f"{100000 + 11 * turns.count(name)}.00",
            [],
        )
        assert len(player.read_all("/me/ledger")) == 1 + 4 * turns.count(name)
    site.assert_audit_passes()
