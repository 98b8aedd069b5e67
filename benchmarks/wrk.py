"""One bounded run of wrk against a server on loopback."""

import json
import secrets
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

CONNECTIONS = 64


class Player(NamedTuple):
    token: str
    room_path: str = ""


class Load(NamedTuple):
    per_second: float
    p50_ms: float
    p99_ms: float


def load(url: str, what: str, players: list[Player], seconds: int) -> Load:
    """Run wrk, and give its figures.

    `what` is a load that load.lua names, or a path to GET. Each player has a connection, unless
    there are more than 64, who then take turns.
    """
    script, connections = Path(__file__).with_name("load.lua"), min(len(players), CONNECTIONS)
    command = ["wrk", f"-t{connections}", f"-c{connections}", f"-d{seconds}s", f"-s{script}", url]
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(f"{player.token} {player.room_path}\n" for player in players)
        file.flush()
        arguments = [what, str(connections), str(secrets.randbits(48)), file.name]
        output = subprocess.run(
            [*command, "--timeout=10s", "--", *arguments],
            check=True,
            stdout=subprocess.PIPE,
            text=True,
            timeout=seconds + 60,
        ).stdout
    figures = json.loads(output.splitlines()[-1])
    # A refusal is quicker than a move, and would flatter the figures.
    if figures.pop("errors") or not figures["per_second"]:
        raise SystemExit(f"Some requests for {what} failed:\n{output}")
    return Load(**figures)


def warm_up(url: str, players: list[Player]) -> None:
    load(url, "spins", players, seconds=1)
