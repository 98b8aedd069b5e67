import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from types import SimpleNamespace

import pytest

from kermesse.actions.hosting import results, rooms
from kermesse.api.callers import limits
from kermesse.api.http import large_bodies
from tests.support.api import PASSWORD, refusal
from tests.support.waiting import eventually

pytestmark = pytest.mark.one_database

SPIN = "/casino/slots/spin"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.seconds))
    return clock


def sign_in(api, name, password=PASSWORD, **options):
    return api.post("/sessions", {"name": name, "password": password}, **options)


def test_a_loop_of_moves_stops_only_its_player_and_only_for_the_minute(site, clock):
    api = site.open(moves_per_minute=3)
    ada, bob = api.sign_up("Ada"), api.sign_up("Bob")
    assert [ada.post(SPIN).status_code for _ in range(4)] == [200, 200, 200, 429]
    clock.seconds = 45
    response = api.sign_in("Ada").get("/me")
    assert (refusal(response), response.headers["Retry-After"]) == ((429, "rate_limited"), "15")
    assert bob.post(SPIN).status_code == 200
    clock.seconds = 60
    assert ada.read("/me")["stats"]["spins"] == 3


def test_a_loop_with_a_rooms_key_stops_only_that_key(site, clock):
    api = site.open(host_requests_per_minute=2)
    looping, other = api.new_room("a"), api.new_room("b")
    ada = looping.session("Ada")
    assert [looping.get("/host/players").status_code for _ in range(2)] == [200, 429]
    answers = other.get("/host/players"), looping.host.get("/host/players"), ada.post(SPIN)
    assert [answer.status_code for answer in answers] == [200] * 3


def test_long_reads_that_pile_up_in_one_room_hold_up_no_other_read(api, monkeypatch):
    slow, other = api.new_room("a"), api.new_room("b")
    real, begun, may_end = results.as_csv, [], threading.Event()

    def as_csv(here, *arguments):
        if here.room.slug == "a":
            begun.append(here)
            assert may_end.wait(60)
        return real(here, *arguments)

    monkeypatch.setattr(results, "as_csv", as_csv)
    with ThreadPoolExecutor(12) as pool:
        exports = [pool.submit(slow.get, "/host/results") for _ in range(12)]
        try:
            eventually(lambda: begun)
            for path in ("/health", "/players", "/players?search=a", "/host/players") * 3:
                assert (slow.get(path).status_code, other.get(path).status_code) == (200, 200)
            assert (other.get("/host/results").status_code, len(begun)) == (200, 1)
        finally:
            may_end.set()
    assert {export.result().status_code for export in exports} == {200}


def test_a_flood_of_large_bodies_is_refused_in_its_own_room_alone(api, monkeypatch):
    monkeypatch.setattr(large_bodies, "MAX_WAITING_IN_A_ROOM", 2)
    flooding, other = api.new_room("a"), api.new_room("b")
    real, may_end = rooms.to_own_words, threading.Event()

    def to_own_words(word_list):
        assert word_list.words != ["flot"] or may_end.wait(60)
        return real(word_list)

    def send(host, word):
        return host.patch("/host/room", {"words": [word] * 3000}).status_code

    monkeypatch.setattr(rooms, "to_own_words", to_own_words)
    with ThreadPoolExecutor(4) as pool:
        flood = [pool.submit(send, flooding, "flot") for _ in range(4)]
        try:
            assert next(as_completed(flood)).result() == 503
            assert send(other, "calme") == 200
        finally:
            may_end.set()
    assert sorted(each.result() for each in flood) == [200, 200, 200, 503]


def test_an_ended_token_cannot_use_up_its_players_allowance(site):
    api = site.open(moves_per_minute=5)
    ended, ada = api.sign_up("Ada"), api.sign_in("Ada")
    ended.delete("/sessions/current")
    assert {ended.post(SPIN).status_code for _ in range(10)} == {401}
    assert ada.post(SPIN).status_code == 200


@pytest.mark.parametrize(
    "fault", [{"content": "{"}, {"body": {"?": 1}}, {"content": " " * 20_000}, {"key": ""}, {}]
)
def test_a_token_that_ended_elsewhere_gets_401_for_a_bad_request_and_costs_nothing(
    sqlite_site, clock, fault
):
    api = sqlite_site.open(moves_per_minute=6)
    ended = api.sign_up("Ada")
    ended.read("/me")
    sqlite_site.sql("DELETE FROM tokens")
    assert {ended.post(SPIN, **fault).status_code for _ in range(8)} == {401}
    ada = api.sign_in("Ada")
    assert [ada.post(SPIN).status_code for _ in range(6)] == [200] * 5 + [429]


def test_every_route_that_takes_a_password_counts_against_the_address(site, clock):
    api = site.open(sign_ins_per_minute=4)
    ada = api.sign_up("Ada")
    api.sign_in("Ada")
    ada.put("/me/password", {"current": "x", "new": PASSWORD})
    ada.post("/me/deletion", {"password": "x"})
    assert refusal(sign_in(api, "Bob")) == (429, "rate_limited")
    assert ada.post(SPIN).status_code == 200


def test_each_class_behind_a_schools_address_has_its_own_sign_ins(site, clock):
    api = site.open(sign_ins_per_minute=2)
    for room in (api.new_room(name).holding(None) for name in "abc"):
        room.sign_up("Ada")
        assert [sign_in(room, "Ada").status_code for _ in range(2)] == [201, 429]


def test_a_loop_of_sign_ins_leaves_room_for_the_class_behind_the_same_address(api, ada, clock):
    assert {sign_in(api, "Ada").status_code for _ in range(300)} == {201, 429}
    assert api.sign_up("Bob").balance == "100.00"


def test_zero_lifts_a_limit(sqlite_site, clock):
    api = sqlite_site.open(sign_ins_per_minute=0, moves_per_minute=0)
    ada = api.sign_up("Ada")
    assert {sign_in(api, "Ada").status_code for _ in range(250)} == {201}
    assert {ada.get("/me/fairness").status_code for _ in range(1210)} == {200}


def test_ten_wrong_passwords_lock_that_name_for_five_minutes_from_the_tenth(api, ada, clock):
    api.sign_up("Bob")
    assert {sign_in(api, "ADA", "wrong").status_code for _ in range(9)} == {401}
    clock.seconds = 200
    assert ada.post("/me/deletion", {"password": "wrong"}).status_code == 403
    clock.seconds = 499
    locked = sign_in(api, "Ada")
    assert (refusal(locked), locked.headers["Retry-After"]) == ((429, "rate_limited"), "1")
    assert sign_in(api, "Bob").status_code == 201
    clock.seconds = 500
    assert sign_in(api, "Ada").status_code == 201


def test_a_burst_of_guesses_gets_no_more_than_ten(api, ada):
    with ThreadPoolExecutor(30) as pool:
        statuses = list(pool.map(lambda n: sign_in(api, "Ada", str(n)).status_code, range(30)))
    assert sorted(statuses) == [401] * 10 + [429] * 20


@pytest.mark.parametrize(("trusted", "second_status"), [("", 429), ("127.0.0.0/31", 401)])
def test_x_forwarded_for_counts_only_from_a_trusted_proxy(sqlite_site, trusted, second_status):
    api = sqlite_site.serve(sign_ins_per_minute=1, trusted_proxies=trusted).api
    statuses = [
        sign_in(api, "Ada", headers={"X-Forwarded-For": address}).status_code
        for address in ("127.0.0.2", "127.0.0.3", "127.0.0.3")
    ]
    assert statuses == [401, second_status, 429]


@pytest.mark.slow
def test_thirty_pupils_sign_up_at_once_on_the_defaults_while_a_game_goes_on(sqlite_site):
    del sqlite_site.settings["password_iterations"]
    api = sqlite_site.serve().api
    ada = api.sign_up("Ada")
    with ThreadPoolExecutor(30) as pool:
        pupils = [pool.submit(api.sign_up, f"Élève {number}") for number in range(30)]
        next(as_completed(pupils))
        for _ in range(10):
            ada.play(SPIN)
        assert not all(pupil.done() for pupil in pupils), "the spins waited for the hashes"
    assert {pupil.result().balance for pupil in pupils} == {"100.00"}
    assert "pbkdf2_sha512$220000$" in sqlite_site.sql("SELECT password_hash FROM players")[0][0]


def test_ended_windows_are_forgotten(clock):
    allowance = limits.Allowance(5, seconds=60)
    for clock.seconds in range(1000):
        allowance.use(clock.seconds)
    assert len(allowance) == 60
