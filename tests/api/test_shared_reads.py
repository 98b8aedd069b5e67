"""Short reads that wait share a transaction. Each still gets its own answer, and a fresh one."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from kermesse.actions.hosting import rooms
from kermesse.actions.players import profiles
from kermesse.storage import read_queue
from kermesse.storage.queries import board
from kermesse.storage.runner import Runner
from tests.support.api import ok, refusal
from tests.support.waiting import eventually


@pytest.fixture
def together(monkeypatch):
    """Sends requests while the readers' thread is held. Gives their answers, and the batches."""
    real, submit = read_queue._read_together, read_queue.ReadQueue.submit
    batches, submitted, is_open = [], [], threading.Event()
    is_open.set()

    def read_together(database, reads):
        assert is_open.wait(60)
        batches.append([read.slug for read in reads])
        return real(database, reads)

    def counting(*arguments):
        submitted.append(arguments)
        return submit(*arguments)

    def send(*requests):
        is_open.clear()
        submitted.clear()
        batches.clear()
        with ThreadPoolExecutor(len(requests)) as pool:
            answers = []
            for request in requests:
                answers.append(pool.submit(request))
                eventually(lambda: len(submitted) == len(answers))
            is_open.set()
        return [answer.result() for answer in answers], batches

    monkeypatch.setattr(read_queue, "_read_together", read_together)
    monkeypatch.setattr(read_queue.ReadQueue, "submit", counting)
    return send


def with_balances(host, **balances):
    players = [host.session(name) for name in balances]
    entries = [{"name": name, "payout": more} for name, more in balances.items()]
    host.play("/host/settlements", {"reason": "Lots", "entries": entries})
    return players


def test_reads_that_wait_together_get_what_each_would_get_alone(together, api):
    a, b = api.new_room("a", closed=True), api.new_room("b", boards="hosts")
    ada, bob, eve = with_balances(a, Ada=1, Bob=2, Eve=2)
    (zoe,) = with_balances(b, Zoé=7)
    ended = a.session("Ada")
    ok(ended.delete("/sessions/current"))
    callers = (ada, bob, eve, zoe, ended, a, b, a.holding(None), b.holding(ada.token))
    paths = ("/me", "/players", "/players?limit=1&offset=1", "/pendu/board", "/room")
    requests = [partial(who.get, path) for who in callers for path in paths]
    alone = [request() for request in requests]

    shared, batches = together(*requests)

    assert max(map(len, batches)) == len(requests) - 1
    assert [each.json() for each in shared] == [each.json() for each in alone]
    assert [each.json().get("rank") for each in shared[:25:5]] == [3, 1, 1, 1, None]
    assert {each.status_code for each in shared} == {200, 401, 403}


@pytest.mark.one_database
def test_a_board_takes_one_read_which_also_admits_its_reader(together, api):
    (ada,) = with_balances(api.new_room(closed=True), Ada=1)

    (board,), batches = together(partial(ada.get, "/players"))

    assert (ok(board)["total"], batches) == (1, [["salle"]])


@pytest.mark.one_database
@pytest.mark.parametrize("query", ["limit=0", "search=a", "around=Bob", "around=a&offset=1"])
def test_a_stranger_to_a_closed_room_learns_nothing_from_a_boards_query(api, query, monkeypatch):
    stranger = api.new_room(closed=True).holding(None)
    monkeypatch.delattr(Runner, "read_at_length")

    assert refusal(stranger.get(f"/players?{query}")) == (401, "not_signed_in")
    assert refusal(api.get(f"/rooms/ailleurs/players?{query}")) == (404, "not_found")


def test_a_read_sees_at_once_what_another_process_has_answered(site):
    writer, reader = site.open(), site.open()
    ada = writer.sign_up("Ada")
    for _ in range(5):
        balance = ada.play("/casino/roulette/bets", {"stake": 1, "number": 7})["balance"]
        assert ada.on(reader).balance == balance
        assert reader.read("/players")["items"][0]["balance"] == balance
    ok(ada.delete("/sessions/current"))
    assert ada.on(reader).get("/me").status_code == 401


def test_a_read_far_down_a_board_leaves_the_shared_thread(api, monkeypatch):
    monkeypatch.setattr(board, "MOST_ROWS_SHARED", 2)
    host = api.new_room()
    players = with_balances(host, Ada=4, Bob=3, Eve=3, Léa=2, Zoé=1)
    real, shared_for = profiles.show_ranked, []

    def show_ranked(here, player, rank):
        shared_for.append(bool(here.tx.sharing))
        return real(here, player, rank)

    monkeypatch.setattr(profiles, "show_ranked", show_ranked)
    assert [player.read("/me")["rank"] for player in players] == [1, 2, 2, 4, 5]
    assert shared_for == [True, True, True, False, False]
    for query in ({"offset": 3}, {"around": "Zoé", "limit": 2}):
        assert [row["rank"] for row in host.read("/players", **query)["items"]] == [4, 5]


@pytest.mark.one_database
def test_a_room_of_slow_reads_has_only_its_share_of_a_transaction(together, api, monkeypatch):
    slow, other = api.new_room("a").session("Ada"), api.new_room("b").session("Bob")
    assert slow.balance == other.balance
    real, served = profiles.read_me, []

    def read_me(me):
        served.append(me.player.name)
        until = time.thread_time() + 2 * read_queue.ROOM_SHARE_SECONDS
        while me.player.name == "Ada" and time.thread_time() < until:
            pass
        return real(me)

    monkeypatch.setattr(profiles, "read_me", read_me)
    answers, batches = together(*[partial(slow.get, "/me")] * 6, partial(other.get, "/me"))

    assert {answer.status_code for answer in answers} == {200}
    assert served.index("Bob") <= 2
    assert len(batches) >= 6


def test_a_statement_that_fails_costs_only_its_own_read(together, api, monkeypatch):
    ada = api.sign_up("Ada")
    assert ada.balance == "100.00"
    monkeypatch.setattr(rooms, "read", lambda here: here.tx.sql("SELECT nothing"))
    me = partial(ada.get, "/me")

    answers, _ = together(me, me, partial(ada.client.get, "/room"), me, me)

    assert [answer.status_code for answer in answers] == [200, 200, 500, 200, 200]
