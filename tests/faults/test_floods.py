"""Floods of connections, each bounded, at a server whose memory, time and files are capped."""

import resource
import socket
import sys
from pathlib import Path

import psutil
import pytest

from kermesse.api.http.large_bodies import MAX_WAITING_IN_A_ROOM
from tests.support.waiting import eventually
from tests.support.wire import kermesse_after, peak_mib

pytestmark = [
    pytest.mark.migrated,
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux"),
]

MIB = 1024 * 1024
SPIN = "/casino/slots/spin"
HEALTH = b"GET /health HTTP/1.1\r\n"
FEW_FILES = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, 256))"


def capped(server):
    # A free-threaded Python reserves a gibibyte at its start, which it does not use.
    most = psutil.Process(server.process.pid).memory_info().data + 1024 * MIB
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (most,) * 2)
    resource.prlimit(server.process.pid, resource.RLIMIT_CPU, (60,) * 2)
    return server


@pytest.fixture
def server(sqlite_site):
    running = capped(sqlite_site.serve(host_requests_per_minute=0))
    yield running
    assert "Traceback" not in running.log


def open_files(server):
    return len(list(Path(f"/proc/{server.process.pid}/fd").iterdir()))


def head_of(host, method, path, more=""):
    lines = f"{method} {host.prefix}{path} HTTP/1.1\r\nAuthorization: Bearer {host.token}\r\n{more}"
    return f"{lines}\r\n".encode()


@pytest.mark.parametrize(
    ("headers", "status"),
    [(b"a:\r\n" * 15_000, b"431"), (b"a: %s\r\n" % (b"a" * 60_000), b"200")],
    ids=["many headers", "a long one"],
)
def test_a_closed_connection_keeps_nothing(server, connect, headers, status):
    before = peak_mib(server)
    for _ in range(600):
        wire = connect(server, HEALTH + headers + b"\r\n")
        assert wire.socket.recv(12) == b"HTTP/1.1 " + status
        wire.close()
    assert peak_mib(server) - before < 12


def test_past_the_bound_the_longest_silent_goes_first(sqlite_site, connect):
    server = capped(sqlite_site.serve(command=kermesse_after(FEW_FILES)))
    host = server.api.new_room()
    poll = connect(server, head_of(host, "GET", "/host/events?wait=20"))
    talkative, silent = connect(server), []

    for _ in range(20):
        silent += [connect(server) for _ in range(20)]
        talkative.send(HEALTH + b"\r\n")
        assert talkative.answer()[0] == 200

    assert connect(server, HEALTH + b"\r\n").answer()[0] == 200
    assert [silent[0].has_news(), silent[-1].has_news(), poll.has_news()] == [True, False, False]
    server.api.sign_up("Ada").play(SPIN)
    eventually(lambda: "Ada;" in sqlite_site.score_file.read_text())
    assert "ERROR" not in server.log


def test_held_polls_do_not_crowd_out_a_newcomer(sqlite_site, connect):
    server = capped(sqlite_site.serve(command=kermesse_after(FEW_FILES)))
    poll = head_of(server.api.new_room(), "GET", "/host/events?wait=20")
    polls = [connect(server, poll) for _ in range(150)]
    eventually(polls[0].has_news)

    newcomer = connect(server)
    for _ in range(20):
        connect(server, poll)
    newcomer.send(HEALTH + b"\r\n")

    assert newcomer.answer()[0] == 200


def test_bodies_that_stop_short_count_among_their_rooms(server, connect):
    flooding, other = server.api.new_room("a"), server.api.new_room("b")
    head = head_of(flooding, "PATCH", "/host/room", f"Content-Length: {MIB}\r\n")
    before = peak_mib(server)

    wires = [connect(server, head + b" " * (MIB - 1)) for _ in range(200)]

    eventually(lambda: sum(not wire.has_news() for wire in wires) == MAX_WAITING_IN_A_ROOM, 15)
    assert {wire.answer()[0] for wire in wires if wire.has_news()} == {503}
    # Holding them all would take 200 MiB or more.
    assert peak_mib(server) - before < 4 * MAX_WAITING_IN_A_ROOM
    assert other.patch("/host/room", {"words": ["calme"] * 3000}).status_code == 200


def test_held_polls_end_with_their_clients(server, connect):
    poll = head_of(server.api.new_room(), "GET", "/host/events?wait=20")
    before = open_files(server)
    wires = [connect(server, poll) for _ in range(200)]
    eventually(lambda: open_files(server) > before + 190)

    for wire in wires:
        wire.close()

    assert eventually(lambda: open_files(server) < before + 30, seconds=15)


def test_a_poll_whose_client_closes_its_own_half_gets_its_empty_page(server, connect):
    wire = connect(server, head_of(server.api.new_room(), "GET", "/host/events?wait=20"))
    wire.socket.shutdown(socket.SHUT_WR)

    assert wire.answer() == (200, {"items": [], "next": "0"})
