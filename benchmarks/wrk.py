"""One bounded run of wrk against a server on loopback."""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple


class Load(NamedTuple):
    per_second: float
    p50_ms: float
    p99_ms: float


def load(url: str, what: str, tokens: list[str], seconds: int) -> Load:
    """`what` is spins, keyed-spins, pendu, duel, or a path to GET. Each token has a connection."""
    script, connections = Path(__file__).with_name("load.lua"), len(tokens)
    command = ["wrk", f"-t{connections}", f"-c{connections}", f"-d{seconds}s", f"-s{script}", url]
    output = subprocess.run(
        [*command, "--", what, *tokens],
        check=True,
        capture_output=True,
        text=True,
        timeout=seconds + 60,
    ).stdout
    figures = json.loads(output.splitlines()[-1])
    # A refusal is quicker than a move, and would flatter the figures.
    if figures.pop("errors"):
        raise SystemExit(f"Some requests for {what} failed:\n{output}")
    return Load(**figures)
