import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kermesse.api.http.bodies import MAX_BODY_BYTES
from kermesse.errors import Unavailable
from tests.support.api import PASSWORD, Api, ok, refusal

SPIN = "/casino/slots/spin"
REPLICA_HOSTS = ("127.0.0.11", "127.0.0.12")
A_PAGE = {"Origin": "https://example.org"}


@pytest.fixture
def start_replicas(proxy, postgres_site):
    def start(**settings):
        # The proxy's connections to any loopback address come from 127.0.0.1.
        replicas = [
            postgres_site.serve("--host", host, wait=False, trusted_proxies="127.0.0.1", **settings)
            for host in REPLICA_HOSTS
        ]
        proxy.start(*(replica.wait_until_ready().url for replica in replicas))
        return replicas

    return start


class StandIn(BaseHTTPRequestHandler):
    """A replica that reads any request. At /dies, it is then gone before it answers."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.received.append((self.path, self.headers))
        if self.path == "/dies":
            self.close_connection = True
        else:
            self.send_response_only(204)
            self.end_headers()

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET  # noqa: N815


@pytest.fixture
def received(proxy):
    """(path, headers) of all that reaches two stand-ins for the replicas."""
    with ThreadingHTTPServer((REPLICA_HOSTS[0], 0), StandIn) as server:
        server.received = []
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            proxy.start(*["http://{}:{}".format(*server.server_address)] * 2)
            yield server.received
        finally:
            server.shutdown()


@pytest.fixture
def outage(proxy):
    """A client of a proxy whose replicas refuse every connection."""
    with socket.socket() as closed:
        closed.bind((REPLICA_HOSTS[0], 0))
        proxy.start(*["http://{}:{}".format(*closed.getsockname())] * 2)
        yield proxy.client()


def sign_up(api, name, **options):
    return api.post("/players", {"name": name, "password": PASSWORD}, **options)


def test_a_game_through_the_proxy_is_played_on_both_replicas(postgres_site, proxy, start_replicas):
    postgres_site.use_words("manège")
    replicas = start_replicas()
    ada = proxy.client().sign_up("Ada")
    path = ada.post("/pendu/games").headers["Location"]

    for letter in "maneg":
        game = ada.play(f"{path}/guesses", {"letter": letter})["game"]

    assert (game["status"], game["word"]) == ("won", "manège")
    for replica in replicas:
        assert 'route="/pendu/games/{id}/guesses"' in replica.api.get("/metrics").text


def test_play_goes_on_when_a_replica_is_killed(postgres_site, proxy, start_replicas):
    replicas = start_replicas()
    ada = proxy.client().sign_up("Ada")
    spins = [ada.play(SPIN) for _ in range(4)]

    replicas[0].kill()
    for key in "abcd":
        answer = ada.post(SPIN, key=key)
        # The proxy may yet hold a connection to the dead one, and then the client must retry.
        spins.append(ada.play(SPIN, key=key) if answer.status_code == 503 else ok(answer))

    rounds = [entry["id"] for entry in ada.read_all("/me/ledger") if entry["kind"] == "slots"]
    assert rounds == [spin["id"] for spin in reversed(spins)]
    postgres_site.assert_audit_passes()


def test_limits_count_the_clients_address_whatever_it_claims(proxy, start_replicas):
    start_replicas(sign_ins_per_minute=1)
    first, second = proxy.client("127.0.0.2"), proxy.client("127.0.0.3")
    # Each replica counts for itself.
    assert [sign_up(first, name).status_code for name in ("Ada", "Bob")] == [201, 201]

    for headers in ({}, {"X-Forwarded-For": "127.0.0.3"}, {"X-Forwarded-For": "127.0.0.4"}):
        assert refusal(sign_up(first, "Eve", headers=headers)) == (429, "rate_limited")
    assert sign_up(second, "Eve", headers={"X-Forwarded-For": "127.0.0.2"}).status_code == 201


def test_a_replica_is_told_the_clients_address_and_no_other(proxy, received):
    proxy.client("127.0.0.3").client.get("/rules", headers={"X-Forwarded-For": "127.0.0.4"})

    [(_, headers)] = received
    assert headers.get_all("X-Forwarded-For") == ["127.0.0.3"]


@pytest.mark.parametrize("reads_before", [0, 2], ids=["new connection", "kept connection"])
@pytest.mark.parametrize(
    ("method", "times_sent"), [("POST", 1), ("PUT", 1), ("PATCH", 1), ("DELETE", 1), ("GET", 2)]
)
def test_only_a_read_is_sent_again_once_a_replica_has_it(
    proxy, received, reads_before, method, times_sent
):
    api = proxy.client()
    for _ in range(reads_before):
        api.client.get("/rules")

    assert refusal(api.request(method, "/dies")) == (503, "unavailable")
    assert [path for path, _ in received].count("/dies") == times_sent


@pytest.mark.parametrize("method", ["POST", "PUT"])
def test_a_request_that_reached_no_replica_goes_whole_to_the_other(proxy, sqlite_site, method):
    replica = sqlite_site.serve()
    ada = replica.api.sign_up("Ada")
    with socket.socket() as closed:
        closed.bind((REPLICA_HOSTS[0], 0))
        proxy.start("http://{}:{}".format(*closed.getsockname()), replica.url)

        if method == "POST":
            ok(sign_up(proxy.client(), "Bob"))
        else:
            change = {"current": PASSWORD, "new": "pomme d'amour"}
            ok(ada.on(proxy.client()).put("/me/password", change))


def test_only_rules_words_and_files_may_take_a_mebibyte(proxy, received):
    client, mebibyte = proxy.client().client, b" " * 2**20
    large = [("POST", "/host/rooms"), ("PATCH", "/host/room"), ("PATCH", "/rooms/4b/host/room")]
    for path in ("seasons", "readings/roster", "settlements", "practice", "slips"):
        large.append(("POST", f"/rooms/4b/host/{path}"))

    for method, path in large:
        assert client.request(method, path, content=mebibyte).status_code == 204
        assert client.request(method, path, content=iter([mebibyte])).status_code == 204
        answer = client.request(method, path, content=mebibyte + b" ")
        assert refusal(answer) == (413, "body_too_large")
        assert "1,024 KiB" in answer.json()["detail"]
    for path in ("/host/rooms/4b", "/host/players", "/rooms/4b/players", "/players/host/room"):
        answer = client.post(path, content=mebibyte[: MAX_BODY_BYTES + 1])
        assert refusal(answer) == (413, "body_too_large")


def test_the_proxy_limits_bodies_as_the_api_does(proxy, sqlite_site):
    replica = sqlite_site.serve()
    proxy.start(replica.url, replica.url)
    ada = proxy.client().sign_up("Ada")
    largest = b"{}".ljust(MAX_BODY_BYTES)
    own = ada.on(replica.api).post(SPIN, content=largest + b" ")

    for frame in (bytes, lambda body: iter([body])):
        assert ada.post(SPIN, content=frame(largest)).status_code == 200
        answer = ada.post(SPIN, content=frame(largest + b" "), headers=A_PAGE)
        assert refusal(answer) == (413, "body_too_large")
        assert answer.json() == own.json()
        assert answer.headers["Access-Control-Allow-Origin"] == "*"


def test_with_no_replica_up_a_page_can_read_the_503(outage):
    asked = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    preflight = outage.request("OPTIONS", SPIN, headers=A_PAGE | asked)
    answer = Api(outage.client, "a-token").post(SPIN, key="a", headers=A_PAGE)

    assert preflight.status_code == 204
    assert preflight.headers["Access-Control-Allow-Origin"] == "*"
    assert preflight.headers["Access-Control-Allow-Methods"] == "POST"
    assert preflight.headers["Access-Control-Allow-Headers"] == "authorization,idempotency-key"
    assert refusal(answer) == (503, "unavailable")
    assert answer.json()["message"] == Unavailable.message
    assert answer.headers["Retry-After"] == "1"
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    assert answer.headers["Access-Control-Expose-Headers"] == "Retry-After"


@pytest.mark.parametrize(
    ("method", "path", "headers", "expected"),
    [
        ("GET", "/metrics", {}, (404, "not_found")),
        ("GET", "/%6Detrics", {}, (404, "not_found")),
        ("GET", "/.proxy/unavailable", {}, (404, "not_found")),
        ("TRACE", "/rules", {}, (405, "method_not_allowed")),
        ("GET", "/" + "a" * 9000, {}, (422, "invalid_request")),
        ("POST", SPIN, {"Idempotency-Key": "a" * 9000}, (422, "invalid_request")),
    ],
    ids=["metrics", "escaped metrics", "error page", "trace", "long URL", "long header"],
)
def test_what_the_proxy_refuses_by_itself_is_a_problem(outage, method, path, headers, expected):
    answer = outage.client.request(method, path, headers=headers)

    assert refusal(answer) == expected
    assert answer.json().keys() == {"type", "title", "status", "detail", "code", "message"}
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
