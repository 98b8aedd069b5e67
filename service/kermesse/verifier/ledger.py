"""The ledger: each balance follows from the one before, and each round from its seed."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from jeux._terminal.table import Answer
from jeux.rules.draws import casino_draws
from jeux.rules.money import as_text, to_cents
from kermesse.verifier.findings import Findings
from kermesse.verifier.hands import HAND, check_hands
from kermesse.verifier.replay import CUSTOM, ROUND_REPLAYS, TRANSFERS, VOID
from kermesse.verifier.seeds import check_nonces


@dataclass(frozen=True)
class Outset:
    """The wallet before the rotation: the last entry's id, and the balance read just after."""

    last_id: int
    balance: str


def check_ledger(
    findings: Findings, entries: Iterable[Answer], seeds: dict[str, Answer], outset: Outset
) -> None:
    """Check each entry, newest first. Only those of hands are kept: there may be millions."""
    nonces: dict[str, list[int]] = {seed_hash: [] for seed_hash in seeds}
    recent_balances = set()
    newer, of_hands = None, []
    for entry in entries:
        findings.checked["ledger entries, each balance against the one before"] += 1
        if entry["id"] >= outset.last_id:
            recent_balances.add(entry["balance"])
        if newer:
            _check_step(findings, newer, entry["balance"])
        with findings.replaying(_subject(entry)):
            proof = (entry.get("round") or {}).get("proof")
            # A round of an unknown kind has used up its nonce all the same.
            if proof and proof["server_seed_hash"] in nonces:
                nonces[proof["server_seed_hash"]].append(int(proof["nonce"]))
            if entry["kind"] in ROUND_REPLAYS:
                _check_round(findings, entry, seeds, is_new=entry["id"] > outset.last_id)
            elif entry["kind"] == HAND:
                of_hands.append(entry)
            elif entry["kind"] in TRANSFERS:
                findings.compare(_subject(entry), entry, {"round": None})
            else:
                findings.unknown[f"ledger entries of the kind {entry['kind']!r}"] += 1
        newer = entry
    if newer:
        _check_step(findings, newer, "0.00")
    check_hands(findings, of_hands)
    findings.require(
        outset.balance in recent_balances,
        f"the balance is {outset.balance}, which is not where the ledger ends",
    )
    for seed_hash, seed in seeds.items():
        check_nonces(findings, seed, nonces[seed_hash][::-1])


def _check_step(findings: Findings, entry: Answer, balance_before: str) -> None:
    with findings.replaying(_subject(entry)):
        change = as_text(to_cents(entry["balance"]) - to_cents(balance_before))
        findings.require(
            entry["change"] == change,
            f"{_subject(entry)}: a change of {entry['change']} does not lead "
            f"from {balance_before} to {entry['balance']}",
        )


def _check_round(
    findings: Findings, entry: Answer, seeds: dict[str, Answer], *, is_new: bool
) -> None:
    proof = entry["round"]["proof"]
    seed = seeds.get(proof["server_seed_hash"])
    if seed is None and is_new:
        findings.left["rounds played meanwhile, under a seed that is still secret"] += 1
    elif seed is None:
        findings.mismatches.append(f"{_subject(entry)}: its seed was never revealed")
    else:
        _count_round(findings, entry)
        before_cents = to_cents(Decimal(entry["balance"]) - Decimal(entry["change"]))
        draw = casino_draws(seed["server_seed"], seed["client_seed"], proof["nonce"])
        played = ROUND_REPLAYS[entry["kind"]](entry, before_cents, draw)
        proven = {**played, "proof": {"client_seed": seed["client_seed"]}}
        findings.compare(_subject(entry), entry, {"round": proven, "balance": played["balance"]})


def _count_round(findings: Findings, entry: Answer) -> None:
    if entry["kind"] == CUSTOM:
        findings.checked["rounds of the site's own games: nonce and sums"] += 1
        findings.unknown[f"rounds of {entry['round']['game']!r}: the site's own rule"] += 1
    elif entry["kind"] == VOID:
        findings.checked[
            f"rounds of {entry['round']['game']!r} that failed after a draw: nonce"
        ] += 1
    else:
        findings.checked["casino rounds: nonce, draws and payout"] += 1


def _subject(entry: Answer) -> str:
    return f"ledger entry {entry['id']}"
