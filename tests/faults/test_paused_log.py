"""A log that nobody reads, as when a click has paused the terminal."""

import re
import subprocess
import sys

import httpx
import pytest

from tests.support.site import KERMESSE

# Each request logs 50 bytes: a pipe takes fewer than these, once it is made small.
REQUESTS = 200

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs a pipe of a chosen size")


def test_the_server_answers_and_stops_all_the_same(sqlite_site):
    command, environment = [*KERMESSE, "serve", "--port", "0"], sqlite_site.environment()
    environment["KERMESSE_ACCESS_LOG"] = "true"
    with subprocess.Popen(
        command, env=environment, stderr=subprocess.PIPE, text=True, pipesize=4096
    ) as server:
        try:
            opening = next(line for line in server.stderr if "play at" in line)
            with httpx.Client(base_url=re.search(r"http\S+", opening)[0], trust_env=False) as http:
                assert {http.get("/health").status_code for _ in range(REQUESTS)} == {200}
            server.terminate()
            assert server.wait(60) == 0
            assert server.stderr.read().count("GET /health") < REQUESTS
        finally:
            server.kill()


def test_lines_past_a_megabyte_are_counted_where_they_were_lost():
    program = """
import logging
from kermesse.system.logs import server_log

with server_log():
    for number in range(5000):
        logging.warning("line %d %s", number, "é" * 1000)
    print(flush=True)
    input()
"""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program], text=True, **pipes) as process:
        process.stdout.readline()
        number = kept = 0
        while number < 5000:
            line = process.stderr.readline()
            if lost := re.search(r"WARNING Lines lost .*: (\d+)$", line):
                number += int(lost[1])
            else:
                assert f"WARNING line {number} é" in line
                number, kept = number + 1, kept + 1
        process.communicate("\n")
    assert number == 5000
    # One megabyte waits while another is being written.
    assert 900 < kept < 2100
