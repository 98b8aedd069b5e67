"""The ledger: each balance follows from the one before, and each round from its seed."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from jeux._terminal.table import Answer
from jeux.rules.money import as_text, to_cents
from kermesse.cli.checks import replay
from kermesse.cli.checks.findings import Findings
from kermesse.cli.checks.seeds import check_nonces


@dataclass(frozen=True)
class Outset:
    """The wallet before the rotation: the last entry's id, and the balance read just after."""

    last_id: int
    balance: str


def check_ledger(
    findings: Findings, entries: Iterable[Answer], seeds: dict[str, Answer], outset: Outset
) -> None:
    """`entries` come newest first, and are not kept: there may be millions."""
    nonces: dict[str, list[int]] = {seed_hash: [] for seed_hash in seeds}
    recent_balances = set()
    newer = None
    for entry in entries:
        findings.checked["ledger entries, each balance against the one before"] += 1
        if entry["id"] >= outset.last_id:
            recent_balances.add(entry["balance"])
        if newer:
            _check_step(findings, newer, entry["balance"])
        with findings.replaying(_subject(entry)):
            if entry["round"] or entry["kind"] in ("slots", "roulette"):
                _check_round(findings, entry, seeds, nonces, is_new=entry["id"] > outset.last_id)
        newer = entry
    if newer:
        _check_step(findings, newer, "0.00")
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
    findings: Findings,
    entry: Answer,
    seeds: dict[str, Answer],
    nonces: dict[str, list[int]],
    *,
    is_new: bool,
) -> None:
    proof = entry["round"]["proof"]
    seed = seeds.get(proof["server_seed_hash"])
    if seed is None and is_new:
        findings.left["rounds played meanwhile, under a seed that is still secret"] += 1
    elif seed is None:
        findings.mismatches.append(f"{_subject(entry)}: its seed was never revealed")
    else:
        findings.checked["casino rounds: nonce, draws and payout"] += 1
        nonces[proof["server_seed_hash"]].append(int(proof["nonce"]))
        before_cents = to_cents(Decimal(entry["balance"]) - Decimal(entry["change"]))
        findings.compare(_subject(entry), entry, replay.casino_round(entry, seed, before_cents))


def _subject(entry: Answer) -> str:
    return f"ledger entry {entry['id']}"
