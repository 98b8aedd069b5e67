"""What clients do to a connection: offer upgrades, pipeline, send too much, or never read."""

import json
import select
import shutil
import socket
import subprocess
import sys
import time

import pytest

from kermesse.server.deadlines import SECONDS_TO_SEND_A_REQUEST
from tests.support.api import HOST_KEY
from tests.support.site import Site
from tests.support.waiting import eventually
from tests.support.wire import kermesse_after, peak_mib

pytestmark = pytest.mark.migrated

KIB = 1024
H2C = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
HEALTH = b"GET /health HTTP/1.1\r\nHost: x\r\n\r\n"
SPEC = b"GET /openapi.json HTTP/1.1\r\n\r\n"
CHUNKED = "Transfer-Encoding: chunked\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("connections") / "data") as site:
        running = site.serve()
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(scope="module")
def token(server):
    return server.api.sign_up("Ada").token


def rotation(token, seed, headers="", chunked=False):
    """(head, body) of a request whose body is optional, so that a lost one would go unnoticed."""
    body = json.dumps({"client_seed": seed})
    framing = CHUNKED if chunked else f"Content-Length: {len(body)}\r\n"
    head = f"POST /me/fairness/rotations HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n"
    if chunked:
        body = f"{len(body):x}\r\n{body}\r\n0\r\n\r\n"
    return f"{head}{headers}{framing}\r\n".encode(), body.encode()


def client_seed(answer):
    status, body = answer
    assert status == 200, body
    return body["client_seed"]


def padded(size, start=HEALTH[:-2] + b"X-Padding: ", end=b"\r\n\r\n"):
    return start.ljust(size - len(end), b"a") + end


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_curl_offering_http2_keeps_its_body(server, token):
    command = ["curl", "-s", "--http2", "--noproxy", "*", "-H", f"Authorization: Bearer {token}"]
    command += ["-d", '{"client_seed": "curl"}', f"{server.url}/me/fairness/rotations"]

    assert client_seed((200, json.loads(subprocess.check_output(command, timeout=60)))) == "curl"
    assert "upgrade" not in server.log.lower()


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("offer", [H2C, "Connection: upgrade\r\nUpgrade: websocket\r\n"])
def test_pipelined_requests_that_offer_an_upgrade_keep_their_bodies(
    server, token, connect, offer, chunked
):
    requests = [b"".join(rotation(token, seed, offer, chunked)) for seed in "abc"]
    wire = connect(server, b"".join(requests) + HEALTH)

    assert [client_seed(wire.answer()) for _ in requests] == ["a", "b", "c"]
    assert wire.answer()[1]["status"] == "ok"


def test_an_offer_is_declined_wherever_the_request_is_cut(server, token, connect):
    wire = connect(server)
    wire.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    head, body = rotation(token, "cut", H2C, chunked=True)

    for cut in range(len(head) - 6, len(head + body)):
        wire.send((head + body)[:cut])
        server.api.get("/health")
        wire.send((head + body)[cut:])
        assert client_seed(wire.answer()) == "cut"


def test_an_offer_with_expect_and_close(server, token, connect):
    headers = "Connection: Upgrade, close\r\nUpgrade: h2c\r\nExpect: 100-continue\r\n"
    head, body = rotation(token, "later", headers)
    wire = connect(server, head)

    assert wire.answer()[0] == 100
    wire.send(body)
    assert client_seed(wire.answer()) == "later"
    assert wire.is_closed()


def test_a_tunnel_is_refused(server, connect):
    assert connect(server, f"CONNECT /health HTTP/1.1\r\n{H2C}\r\n".encode()).answer()[0] == 405


@pytest.mark.parametrize(
    ("sent", "cure"),
    [
        ("GET /players?around=Léa HTTP/1.1\r\n\r\n", "L%C3%A9a"),
        ("GET /players?around=Jean secret HTTP/1.1\r\n\r\n", "percent-encode spaces"),
        ("GET http://x:secret/ HTTP/1.1\r\n\r\n", "Start the path with /"),
        ("GET http://secret HTTP/1.1\r\n\r\n", "Start the path with /"),
        ("\x16\x03\x01", "not https://"),
        ("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", "Send HTTP/1.1"),
        ("GET /health HTTP/1.1\n\n", "CR LF"),
        ("GET /me HTTP/1.1\r\nBearer secret\r\n\r\n", "'Name: value'"),
        ("POST /sessions HTTP/1.1\r\nContent-Length: ten\r\n\r\n", "in digits"),
        ("POST /sessions HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n", "chunked, or else"),
        (f"POST /sessions HTTP/1.1\r\n{CHUNKED}\r\nsecret\r\n", "hexadecimal"),
        ("POST /sessions HTTP/1.1\r\nContent-Length: 9\r\n\r\nsecret", "stops before its end"),
        ("GET /health HTTP/1.1\r\n", "empty line"),
    ],
)
def test_what_is_not_http_gets_a_problem_with_the_cure_in_its_turn(server, connect, sent, cure):
    for owed in (0, 2):
        wire = connect(server, HEALTH * owed + sent.encode())
        wire.socket.shutdown(socket.SHUT_WR)

        assert [wire.answer()[0] for _ in range(owed)] == [200] * owed
        status, problem = wire.answer()
        assert (status, problem["code"]) == (422, "invalid_request")
        assert cure in problem["detail"]
        assert "secret" not in problem["detail"]
        assert wire.headers["Content-Type"] == "application/problem+json"
        assert wire.headers["Connection"] == "close"
        assert wire.is_closed()


def test_a_request_with_a_broken_body_gets_one_answer(server, connect):
    wire = connect(server, f"POST /me/fairness/rotations HTTP/1.1\r\n{CHUNKED}\r\nzz\r\n".encode())

    assert wire.answer()[0] == 401
    assert wire.is_closed()


@pytest.mark.parametrize("moves", [0, 1, 60])
def test_a_client_that_half_closes_gets_all_its_answers(server, token, connect, moves):
    seeds = [f"seed{number}" for number in range(moves)]
    wire = connect(server, b"".join(b"".join(rotation(token, seed)) for seed in seeds))
    wire.socket.shutdown(socket.SHUT_WR)

    assert [client_seed(wire.answer()) for _ in seeds] == seeds
    assert wire.is_closed()


def test_a_client_that_half_closes_gets_the_whole_of_a_streamed_answer(server, connect):
    request = f"GET /host/backup HTTP/1.1\r\nAuthorization: Bearer {HOST_KEY}\r\n\r\n"
    wire = connect(server, request.encode())
    wire.socket.shutdown(socket.SHUT_WR)

    with wire.socket.makefile("rb") as reader:
        head, body = reader.read().split(b"\r\n\r\n", 1)
    assert f"content-length: {len(body)}\r\n".encode() in head


def test_a_refusal_before_an_expected_body_closes_the_connection(server, token, connect):
    expect = "Expect: 100-continue\r\n"
    head, body = rotation(token, "asked", expect)
    wire = connect(server, head)
    assert wire.answer()[0] == 100
    wire.send(body)
    assert client_seed(wire.answer()) == "asked"

    wire.send(rotation("wrong", "unasked", expect)[0])
    assert (wire.answer()[0], wire.headers["Connection"]) == (401, "close")
    assert wire.is_closed()


@pytest.mark.parametrize("header", [b"Expect: 100-continue", b"Connection: close"])
def test_a_client_that_sends_all_before_it_reads_gets_an_early_refusal(server, connect, header):
    body = b" " * 8 * KIB * KIB
    head = b"POST /me/fairness/rotations HTTP/1.1\r\n%s\r\nContent-Length: %d\r\n\r\n"

    assert connect(server, head % (header, len(body)) + body).answer()[0] == 401


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_pipelined_requests_are_read_no_faster_than_they_are_answered(server, token, connect):
    request = f"GET /me HTTP/1.1\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
    wire = connect(server, request)
    wire.answer()
    before, unsent = peak_mib(server), memoryview(request * 100_000)

    for _ in range(300):
        if select.select([], [wire.socket], [], 0)[1]:
            unsent = unsent[wire.socket.send(unsent) :]
        assert wire.answer()[0] == 200
    assert peak_mib(server) - before < 10


def test_each_request_may_have_100_headers_of_64_kib_in_all(server, token, connect):
    wire = connect(server)
    for _ in range(2):
        wire.send(padded(64 * KIB))
        assert wire.answer()[0] == 200
    wire.send(HEALTH[:-2] + b"a:\r\n" * 99 + b"\r\n")
    assert wire.answer()[0] == 200
    head, body = rotation(token, "large")
    wire.send(padded(64 * KIB, head[:-2] + b"X-Padding: ") + body)
    assert client_seed(wire.answer()) == "large"


@pytest.mark.parametrize(
    "sent",
    [
        pytest.param(padded(64 * KIB + 1), id="one byte more"),
        pytest.param(padded(8 * KIB * KIB, end=b""), id="a header with no end"),
        pytest.param(padded(65 * KIB, b"GET /", end=b""), id="the URL"),
        pytest.param(HEALTH[:-2] + b"A: b\r\n" * 11_000, id="many small headers"),
        pytest.param(HEALTH[:-2] + b"a:\r\n" * 100 + b"\r\n", id="101 headers"),
        pytest.param(HEALTH[:-2] + b"a:\r\n" * 101, id="over 100 headers with no end"),
        pytest.param(b"\r\n" * 33 * KIB, id="blank lines"),
        pytest.param(
            padded(70 * KIB, f"POST /sessions HTTP/1.1\r\n{CHUNKED}\r\n0\r\nA: ".encode()),
            id="trailers",
        ),
    ],
)
def test_more_is_refused_without_waiting_for_its_end(server, connect, sent):
    wire = connect(server, sent)

    status, problem = wire.answer()
    assert (status, problem["status"], problem["code"]) == (431, 431, "headers_too_large")
    assert wire.headers["Content-Type"] == "application/problem+json"
    assert wire.is_closed()


def test_the_refusal_comes_after_the_answers_that_are_owed(server, token, connect):
    requests = [b"".join(rotation(token, seed)) for seed in "ab"]
    wire = connect(server, b"".join(requests) + padded(70 * KIB))

    assert [client_seed(wire.answer()) for _ in requests] == ["a", "b"]
    assert wire.answer()[0] == 431


def test_a_large_body_is_not_taken_for_headers(server, connect):
    body = b" " * 200 * KIB
    head = b"POST /sessions HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % len(body)
    wire = connect(server, head + body + HEALTH)

    assert [wire.answer()[0], wire.answer()[0]] == [413, 200]


def test_only_connections_that_keep_the_server_waiting_are_closed(sqlite_site, connect):
    assert SECONDS_TO_SEND_A_REQUEST < 30
    hurry = "from kermesse.server import deadlines; deadlines.SECONDS_TO_SEND_A_REQUEST = 2"
    server = sqlite_site.serve(command=kermesse_after(hurry))
    token = server.api.sign_up("Ada").token
    head, body = rotation(token, "patient")
    idle, second_request = connect(server, HEALTH), connect(server, HEALTH)
    assert [idle.answer()[0], second_request.answer()[0]] == [200, 200]

    with sqlite_site.players_locked():
        waiting = connect(server, head + body)
        pipelining = connect(server, head + body + HEALTH[:10])
        second_request.send(HEALTH[:10])
        unfinished = [second_request, connect(server), connect(server, head + body[:-1])]
        unfinished.append(connect(server, rotation(token, "offer", H2C)[0]))
        dribbling = connect(server, HEALTH[:-2] + b"X-Slow: ")
        for _ in range(600):
            if dribbling.has_news():
                break
            dribbling.send(b"a")
            time.sleep(0.1)
        assert dribbling.has_news()
        assert all(wire.is_closed() for wire in [dribbling, *unfinished])

    assert [client_seed(waiting.answer()), client_seed(pipelining.answer())] == ["patient"] * 2
    pipelining.send(HEALTH[10:])
    idle.send(HEALTH)
    assert [pipelining.answer()[0], idle.answer()[0]] == [200, 200]
    assert "Traceback" not in server.log


@pytest.mark.parametrize("without_uvloop", ["", "import sys; sys.modules['uvloop'] = None"])
def test_a_client_that_stops_reading_is_dropped_and_a_slow_one_is_not(
    sqlite_site, connect, without_uvloop
):
    hurry = "from kermesse.server import deadlines; deadlines.SECONDS_WITHOUT_READING = 2"
    server = sqlite_site.serve(command=kermesse_after(f"{without_uvloop}\n{hurry}"))
    slow = connect(server, SPEC * 1000)
    slow.answer()
    deaf = connect(server, SPEC * 100)

    def is_dropped():
        assert slow.answer()[0] == 200
        time.sleep(0.1)
        return deaf.is_reset()

    eventually(is_dropped)
    assert {slow.answer()[0] for _ in range(20)} == {200}
    assert "Traceback" not in server.log


def test_clients_that_do_not_read_or_leave_do_not_trouble_a_stop(sqlite_site, connect):
    hurry = "from kermesse.server import deadlines; deadlines.SECONDS_AT_A_STOP = 1"
    server = sqlite_site.serve(command=kermesse_after(hurry))
    wires = [connect(server, sent) for sent in (SPEC * 100, SPEC * 1000, b"bonjour")]
    eventually(lambda: all(wire.has_news() for wire in wires))

    assert server.stop() == 0
    assert "ERROR" not in server.log


def test_a_low_limit_on_open_files_is_raised(sqlite_site, connect):
    low = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (64, 1024))"
    server = sqlite_site.serve(command=kermesse_after(low))

    wires = [connect(server, HEALTH) for _ in range(100)]

    assert {wire.answer()[0] for wire in wires} == {200}


def test_answers_are_not_delayed_without_uvloop(sqlite_site):
    telling = """
import socket, sys
sys.modules["uvloop"] = None
accept = socket.socket.accept
def accept_and_tell(listener):
    accepted, address = accept(listener)
    no_delay = accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    print("TCP_NODELAY", bool(no_delay), flush=True)
    return accepted, address
socket.socket.accept = accept_and_tell
"""
    server = sqlite_site.serve(command=kermesse_after(telling))

    assert eventually(lambda: "TCP_NODELAY" in server.log)
    assert "TCP_NODELAY True" in server.log
