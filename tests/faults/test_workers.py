"""The server's processes: slow to start, killed, unable to start, or hung up on."""

import os
import re
import signal
import sys
import time
from pathlib import Path

import pytest

from tests.support.site import KERMESSE
from tests.support.waiting import eventually

pytestmark = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it needs Linux")

OPEN = "Kermesse is open"
UVICORNS_PING_SECONDS = 5


def workers_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return {int(c) for c in children if b"spawn_main" in Path(f"/proc/{c}/cmdline").read_bytes()}


def saved_balance(site):
    return site.score_file.read_text().split(";")[1]


@pytest.fixture
def broken_app(sqlite_site, tmp_path, monkeypatch):
    """While this file exists, no process can make the app."""
    flag = tmp_path / "broken"
    (tmp_path / "sitecustomize.py").write_text(f"""
import os, fastapi
init = fastapi.FastAPI.__init__
def init_unless_broken(*args, **options):
    if os.path.exists({str(flag)!r}):
        raise MemoryError("no room for the app")
    init(*args, **options)
fastapi.FastAPI.__init__ = init_unless_broken
""")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return flag


def test_a_slow_worker_is_waited_for_and_a_dead_one_replaced(sqlite_site):
    server = sqlite_site.serve("--workers", "2", wait=False)
    slow = min(eventually(lambda: workers_of(server)))
    os.kill(slow, signal.SIGSTOP)
    time.sleep(UVICORNS_PING_SECONDS + 1)
    assert OPEN not in server.log
    os.kill(slow, signal.SIGCONT)
    first_two = workers_of(server.wait_until_ready())
    assert slow in first_two

    for worker in first_two:
        os.kill(worker, signal.SIGKILL)
    eventually(lambda: server.log.count("died") == 2)

    assert set(map(int, re.findall(r"Worker (\d+) died \(signal 9", server.log))) == first_two
    server.api.get("/health").raise_for_status()
    assert (server.stop(), server.log.count(OPEN), server.log.count("died")) == (0, 1, 2)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_server_that_cannot_start_says_why_and_never_says_open(sqlite_site, broken_app, workers):
    broken_app.touch()

    run = sqlite_site.run("serve", "--port", 0, "--workers", workers)

    assert run.returncode == 1
    assert "no room for the app" in run.stderr.splitlines()[-1]
    assert OPEN not in run.stderr


def test_a_worker_killed_as_it_starts_stops_the_server(sqlite_site):
    server = sqlite_site.serve("--workers", "2", wait=False)
    os.kill(min(eventually(lambda: workers_of(server))), signal.SIGKILL)

    assert server.process.wait(60) == 1
    assert "Error: a worker could not start: signal 9" in server.log


def test_a_replacement_that_cannot_start_stops_the_server_after_a_save(sqlite_site, broken_app):
    server = sqlite_site.serve("--workers", "2")
    server.api.sign_up("Ada")
    broken_app.touch()
    eventually(lambda: "Ada" in sqlite_site.score_file.read_text())
    sqlite_site.score_file.unlink()

    os.kill(min(workers_of(server)), signal.SIGKILL)

    assert server.process.wait(60) == 1
    assert "Error: a worker could not start: MemoryError('no room for the app')" in server.log
    assert saved_balance(sqlite_site) == "100"


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_closed_terminal_stops_the_server_with_its_last_save(sqlite_site, workers):
    server = sqlite_site.serve("--workers", workers)
    spin = server.api.sign_up("Ada").play("/casino/slots/spin")

    os.killpg(server.process.pid, signal.SIGHUP)

    assert server.process.wait(60) == 0
    assert saved_balance(sqlite_site) == spin["balance"].removesuffix(".00")
    assert "Kermesse is closed" in server.log
    assert "ERROR" not in server.log


def test_ctrl_c_stops_the_workers_where_it_interrupts_a_wait_as_on_windows(sqlite_site):
    as_on_windows = """
import os, signal
from kermesse.cli.main import main
from kermesse.server import supervisor

def wait(pipes, seconds, real=supervisor.wait):
    if os.path.exists("ctrl-c"):
        os.killpg(0, signal.SIGINT)
        raise InterruptedError
    return real(pipes, seconds)

supervisor.wait = wait
main()
"""
    server = sqlite_site.serve("--workers", "2", command=[sys.executable, "-c", as_on_windows])

    Path("ctrl-c").touch()

    assert server.process.wait(60) == 0
    assert "Traceback" not in server.log


def test_under_nohup_a_closed_terminal_changes_nothing(sqlite_site):
    server = sqlite_site.serve("--workers", "2", command=["nohup", *KERMESSE])

    for pid in {server.process.pid} | workers_of(server):
        ignored = re.search(r"SigIgn:\s*(\w+)", Path(f"/proc/{pid}/status").read_text())[1]
        assert int(ignored, 16) >> (signal.SIGHUP - 1) & 1
    os.killpg(server.process.pid, signal.SIGHUP)
    server.api.get("/health").raise_for_status()
