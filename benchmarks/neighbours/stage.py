"""One server, on which a room floods a route while its neighbour goes on with a lesson."""

import secrets
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

import httpx

from benchmarks.hosts import Host
from benchmarks.neighbours.floods import Flood
from benchmarks.neighbours.scenes import Request, Scene, made_up_words
from benchmarks.neighbours.usage import Usage
from benchmarks.sites import BenchSite
from kermesse.settings import Settings
from tests.support.api import PASSWORD

HABITS = ("spin", "sign-in", "roster")

_SECONDS_TO_BUILD_UP = 0.2
_SECONDS_TO_CALM_DOWN = 3
_PAUSE_SECONDS = 0.02
# As long as the pages wait.
_PATIENCE_SECONDS = 10
_NO_ANSWER = "no answer"


class Trial(NamedTuple):
    waits: dict[str, list[float]]
    """The seconds that the neighbour waited, for each habit."""
    failures: Counter[str]
    answered: int
    """How many of the flood's requests were, refused or not."""
    refused: int
    peak_megabytes: float


class Stage:
    def __init__(self, site: BenchSite) -> None:
        # No rate limits, or one flood would use up what the next may send.
        site.settings |= {
            "moves_per_minute": 0,
            "sign_ins_per_minute": 0,
            "host_requests_per_minute": 0,
            "password_iterations": Settings.model_fields["password_iterations"].default,
        }
        self._host = Host(site)
        self.whole, self.tenth = (Scene(self._host, share) for share in (1, 0.1))
        host, ada = self.whole.room(), {"name": "Ada", "password": PASSWORD}
        roster = "\n".join(name.title() for name in made_up_words(35)).encode()
        visitor = host.holding(None)
        self._habits = [
            Request(visitor.sign_up("Ada")).build("POST", "/casino/slots/spin"),
            Request(visitor, ada).build("POST", "/sessions"),
            Request(host, roster).build("POST", "/host/readings/roster"),
        ]

    def cpu_seconds(self, flood: Flood, requests: list[httpx.Request]) -> tuple[float, str]:
        """Send the last few one by one. Gives the server's median time for one, and its status."""
        spent: list[float] = []
        while len(spent) < 3 and sum(spent) < 0.1:
            before = self._usage.cpu_seconds()
            status = self._send(requests[-1 - len(spent) % len(requests)])
            spent.append(self._usage.cpu_seconds() - before)
            # A refusal is cheap, and would hide what the route can cost.
            if status.startswith("4") and not flood.heavy.may_be_refused:
                raise SystemExit(f"{flood.title} was refused with a {status}: mend its request")
        if status == _NO_ANSWER:
            self.calm_down()
        return median(spent), status

    def trial(self, requests: list[httpx.Request], connections: int, seconds: int) -> Trial:
        script = Path(__file__).with_name("flood.lua")
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", f"-s{script}"]
        with tempfile.NamedTemporaryFile() as file, ThreadPoolExecutor(len(HABITS)) as pool:
            for wire in map(_as_bytes, requests):
                file.write(b"%d\n%s" % (len(wire), wire))
            file.flush()
            command += [self._host.server.url, "--", file.name, secrets.token_hex(8)]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
                time.sleep(_SECONDS_TO_BUILD_UP)
                repeating = [pool.submit(self._repeat, habit, wrk) for habit in self._habits]
                peak = self._usage.megabytes()
                while not all(each.done() for each in repeating):
                    time.sleep(0.05)
                    peak = max(peak, self._usage.megabytes())
                answered, refused = map(int, wrk.communicate()[0].splitlines()[-1].split())
        waits, failures = zip(*(each.result() for each in repeating), strict=True)
        by_habit = dict(zip(HABITS, waits, strict=True))
        return Trial(by_habit, sum(failures, Counter()), answered, refused, peak)

    def calm_down(self) -> bool:
        """Wait for the work that a flood left. False if it went on, and took a restart to end."""
        deadline = time.monotonic() + _SECONDS_TO_CALM_DOWN
        while self._usage.is_busy():
            if time.monotonic() > deadline:
                self._host.restart()
                return False
        return True

    def _repeat(self, habit: httpx.Request, wrk: subprocess.Popen) -> tuple[list[float], Counter]:
        waits, failures = [], Counter()
        while not waits or wrk.poll() is None:
            started = time.perf_counter()
            if not (status := self._send(habit)).startswith("2"):
                failures[status] += 1
            waits.append(time.perf_counter() - started)
            time.sleep(_PAUSE_SECONDS)
        return waits, failures

    def _send(self, request: httpx.Request) -> str:
        request.extensions["timeout"] = httpx.Timeout(_PATIENCE_SECONDS).as_dict()
        try:
            return str(self._host.server.api.client.send(request).status_code)
        except httpx.TransportError:
            return _NO_ANSWER

    @property
    def _usage(self) -> Usage:
        return Usage(self._host.server.process.pid)


def _as_bytes(request: httpx.Request) -> bytes:
    lines = [b"%s %s HTTP/1.1" % (request.method.encode(), request.url.raw_path)]
    lines += [b"%s: %s" % header for header in request.headers.raw]
    return b"\r\n".join([*lines, b"", request.content])
