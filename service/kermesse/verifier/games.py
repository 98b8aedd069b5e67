"""Pendu and the duel: each finished game follows from its seed and its moves."""

from collections import Counter
from collections.abc import Iterable

from jeux._terminal.table import Answer
from kermesse.catalogue import ScoredGame
from kermesse.verifier.findings import Findings
from kermesse.verifier.replay import GAME_REPLAYS


def check_games(
    findings: Findings, kind: ScoredGame, games: Iterable[Answer], stats: Answer
) -> None:
    statuses: Counter[str] = Counter()
    for game in games:
        statuses[game["status"]] += 1
        findings.commitments.add(game["commitment"])
        if game["status"] == "playing":
            findings.left[f"{kind.noun}s still in play"] += 1
            continue
        if game.get("withheld"):
            findings.left[f"{kind.noun}s whose word is in the open contest"] += 1
            continue
        if kind.name not in GAME_REPLAYS:
            findings.unknown[f"{kind.noun}s"] += 1
            continue
        findings.checked[f"{kind.noun}s: commitment and every move"] += 1
        subject = f"{kind.noun} {game['id']}"
        with findings.replaying(subject):
            findings.compare(subject, game, GAME_REPLAYS[kind.name](game))
    # There may be more: games end meanwhile, and renew-secrets closes some with no loss counted.
    findings.require(
        statuses["won"] >= stats[f"{kind.stat}_won"]
        and statuses["lost"] + statuses["abandoned"] >= stats[f"{kind.stat}_lost"],
        f"a {kind.noun} that the player's record counts is missing",
    )
