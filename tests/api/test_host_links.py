"""A link's code works once, and gives a sign-in that can be ended."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.api import Api, ok, refusal

REFUSED = (401, "not_signed_in")


def servers_code(site):
    return site.run_in_process("host-link").stdout.strip().partition("/hote#code=")[2]


def signed_in(api, secret):
    return api.holding(api.holding(secret).play("/host/sign-ins")["token"])


def time_left(site):
    ((expires_at_ms,),) = site.sql("SELECT max(expires_at_ms) FROM host_passes")
    return datetime.fromtimestamp(expires_at_ms / 1000, UTC) - datetime.now(UTC)


def test_the_servers_link_opens_every_room(site, api):
    room = api.new_room(closed=True)
    sign_in = api.holding(servers_code(site)).play("/host/sign-ins")
    assert sign_in["opens_every_room"]
    assert len(api.holding(sign_in["token"]).read("/host/rooms")["items"]) == 2
    assert room.holding(sign_in["token"]).read("/players")["total"] == 0


def test_a_colleagues_link_opens_its_room_alone(api):
    room, other = api.new_room(), api.new_room("autre")
    code = room.host.play("/host/links")["code"]
    assert refusal(other.holding(code).post("/host/sign-ins")) == REFUSED
    colleague = signed_in(room, code)
    assert colleague.read("/host/players")["items"] == []
    assert refusal(other.holding(colleague.token).get("/host/players")) == REFUSED
    assert refusal(api.holding(colleague.token).get("/host/rooms")) == (403, "forbidden")


def test_of_those_who_race_with_one_code_one_gets_in(site, api):
    rooms, code = [api.new_room(f"salle-{n}") for n in range(6)], servers_code(site)
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda room: room.holding(code).post("/host/sign-ins"), rooms)
    assert sorted(answer.status_code for answer in answers) == [201, *[401] * 5]


@pytest.mark.one_database
def test_a_code_opens_nothing_by_itself(site, api):
    holder = api.holding(servers_code(site))
    assert [refusal(holder.get(path)) for path in ("/host/players", "/host/rooms")] == [REFUSED] * 2


@pytest.mark.one_database
def test_a_sign_in_gives_no_other(api):
    assert refusal(signed_in(api, api.host.token).post("/host/sign-ins")) == REFUSED


@pytest.mark.one_database
def test_codes_expire_in_minutes_or_in_a_week(site, api):
    code = servers_code(site)
    assert timedelta(minutes=5) < time_left(site) <= timedelta(minutes=10)
    api.host.play("/host/links")
    assert timedelta(days=6, hours=23) < time_left(site) <= timedelta(days=7)
    site.sql("UPDATE host_passes SET expires_at_ms = 1")
    assert refusal(api.holding(code).post("/host/sign-ins")) == REFUSED


def test_signing_out_ends_that_sign_in_alone(site, api):
    tablet, computer = signed_in(api, servers_code(site)), signed_in(api, api.host.token)
    ok(tablet.delete("/host/sign-ins/current"))
    ok(api.host.delete("/host/sign-ins/current"))
    assert refusal(tablet.get("/host/players")) == REFUSED
    assert [each.get("/host/players").status_code for each in (computer, api.host)] == [200, 200]


def test_a_new_link_ends_the_earlier_ones_and_spares_its_maker_and_the_key(api):
    room = api.new_room()
    gone = signed_in(room, room.play("/host/links")["code"])
    maker = signed_in(room, room.token)
    unused = maker.play("/host/links")["code"]
    maker.play("/host/links")
    assert refusal(gone.get("/host/players")) == REFUSED
    assert refusal(room.holding(unused).post("/host/sign-ins")) == REFUSED
    assert [each.get("/host/players").status_code for each in (maker, room)] == [200, 200]


@pytest.mark.one_database
def test_a_sign_in_ends_with_its_key(site, api):
    room = api.new_room()
    of_room, of_server = signed_in(room, room.token), signed_in(api, api.host.token)
    room.play("/host/key")
    assert refusal(of_room.get("/host/players")) == REFUSED
    restarted = site.open(host_key="another-key-of-thirty-two-characters")
    assert refusal(Api(restarted.client, of_server.token).get("/host/players")) == REFUSED


def test_renewing_the_secrets_ends_every_sign_in(site, api):
    host = signed_in(api, servers_code(site))
    assert site.run_in_process("renew-secrets").returncode == 0
    assert refusal(host.get("/host/players")) == REFUSED
