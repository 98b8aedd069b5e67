"""Retire the seed, then read a player's whole history and check it."""

from collections.abc import Iterator

import click

from jeux._terminal.table import Answer
from kermesse.catalogue import SCORED_GAMES
from kermesse.client.calls import Client
from kermesse.verifier.findings import Findings
from kermesse.verifier.games import check_games
from kermesse.verifier.ledger import Outset, check_ledger
from kermesse.verifier.seeds import check_seeds

_PROGRESS_EVERY = 500


def check_history(client: Client, findings: Findings) -> Answer:
    """Check all of a player's history.

    Give the commitments now in force. The player may go on playing elsewhere meanwhile.
    """
    # Read first, to tell the rounds that the rotation must open from those played after it.
    last_id = max((entry["id"] for entry in client.get("/me/ledger", limit=1)["items"]), default=0)
    player = client.get("/me")
    before = client.get("/me/fairness")
    rotation = client.post("/me/fairness/rotations")

    stats = player["stats"]
    seeds = check_seeds(findings, before, rotation, client.items("/me/fairness/rotations"))
    entries = _counting(
        client.items("/me/ledger"), "ledger entries", stats["spins"] + stats["bets"]
    )
    check_ledger(findings, entries, seeds, Outset(last_id, player["balance"]))
    for kind in SCORED_GAMES:
        finished = stats[f"{kind.stat}_won"] + stats[f"{kind.stat}_lost"]
        games = _counting(client.items(kind.path), f"{kind.noun}s", finished)
        check_games(findings, kind, games, stats)
    return rotation


def _counting(items: Iterator[Answer], what: str, expected: int) -> Iterator[Answer]:
    # About twenty lines at most, however long the history.
    step = _PROGRESS_EVERY * max(1, expected // (20 * _PROGRESS_EVERY))
    for done, item in enumerate(items, start=1):
        yield item
        if done % step == 0:
            click.echo(f"{done:,} of about {max(done, expected):,} {what}...", err=True)
