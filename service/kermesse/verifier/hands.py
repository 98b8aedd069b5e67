"""Hands of a site's own games: their sums, their seeds, and that none is paid twice."""

from collections import defaultdict

from jeux._terminal.table import Answer
from jeux.rules.draws import sha256_hex
from jeux.rules.money import as_text, pay_round, to_cents
from kermesse.verifier.findings import Findings

HAND = "hand"


def check_hands(findings: Findings, entries: list[Answer]) -> None:
    """Check the ledger's entries of this kind, given newest first."""
    entries_of: dict[str, list[Answer]] = defaultdict(list)
    for entry in entries:
        entries_of[entry["round"]["hand"]].append(entry)
    for hand_id, own in entries_of.items():
        with findings.replaying(f"hand {hand_id}"):
            _check_hand(findings, f"hand {hand_id}", own)


def _check_hand(findings: Findings, subject: str, entries: list[Answer]) -> None:
    last, *earlier = moves = [entry["round"] for entry in entries]
    findings.commitments.add(last["commitment"])
    for entry, move in zip(entries, moves, strict=True):
        change_cents = to_cents(move["payout"]) - to_cents(move["stake"])
        findings.compare(subject, entry, {"change": as_text(change_cents)})
    for move in earlier:
        open_hand = {"status": "playing", "payout": "0.00", "commitment": last["commitment"]}
        findings.compare(subject, move, open_hand)
    if last["status"] == "playing":
        findings.left["hands still in play"] += 1
        return
    findings.compare(subject, last, {"commitment": sha256_hex(last["seed"])})
    if last["status"] == "abandoned":
        before_cents = to_cents(last["balance"]) - to_cents(last["payout"])
        returned, _ = pay_round(before_cents, 0, sum(to_cents(move["stake"]) for move in moves))
        findings.compare(subject, last, {"payout": as_text(returned)})
    findings.checked["hands of the site's own games: seed and sums"] += 1
    findings.unknown[f"hands of {last['game']!r}: the site's own rule"] += 1
