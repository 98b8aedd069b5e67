"""The casino's seeds: each matches its hash, came in its turn, and had every nonce played once."""

from collections import Counter
from collections.abc import Iterable
from itertools import count, dropwhile, pairwise

from jeux._terminal.table import Answer
from jeux.rules.draws import sha256_hex
from kermesse.verifier.findings import Findings


def check_seeds(
    findings: Findings, before: Answer, rotation: Answer, revealed: Iterable[Answer]
) -> dict[str, Answer]:
    """Give the seeds by hash, oldest first, up to the one that the rotation retired."""
    newest_first = list(revealed)
    # Another client may have rotated since, and its seed may still have been gaining rounds.
    seeds = list(dropwhile(lambda seed: seed != rotation["revealed"], newest_first))[::-1]
    findings.require(bool(seeds), "the seed just retired is not among the revealed seeds")
    for seed in seeds:
        findings.checked["revealed seeds, against their hashes"] += 1
        recomputed = {"server_seed_hash": sha256_hex(seed["server_seed"])}
        findings.compare(f"seed {seed['server_seed']}", seed, recomputed)
    by_hash = {seed["server_seed_hash"]: seed for seed in seeds}
    succession = [*(seed["server_seed_hash"] for seed in seeds), rotation["server_seed_hash"]]
    findings.require(len(set(succession)) == len(succession), "a seed has served twice")
    findings.checked["rotation, against the commitments read just before"] += 1
    findings.require(
        (before["server_seed_hash"], before["next_server_seed_hash"]) in pairwise(succession),
        "the rotation did not keep to the commitments read just before",
    )
    if retired := by_hash.get(before["server_seed_hash"]):
        findings.require(
            retired["client_seed"] == before["client_seed"]
            and retired["rounds"] >= before["nonce"],
            "the retired seed has another client seed, or fewer rounds, than just before",
        )
    findings.commitments.update(succession, [rotation["next_server_seed_hash"]])
    return by_hash


def check_nonces(findings: Findings, seed: Answer, nonces: list[int]) -> None:
    """Check the nonces of a seed's rounds, given oldest first, for gaps and repeats."""
    subject, times = f"seed {seed['server_seed']}", Counter(nonces)
    missing = next(nonce for nonce in count() if nonce not in times)
    doubled = next((nonce for nonce in times if times[nonce] > 1), None)
    findings.require(missing >= seed["rounds"], f"{subject}: no round has nonce {missing}")
    findings.require(doubled is None, f"{subject}: nonce {doubled} was played more than once")
    findings.require(
        all(0 <= nonce < seed["rounds"] for nonce in times),
        f"{subject}: a round has a nonce beyond its {seed['rounds']} rounds",
    )
    findings.require(nonces == sorted(nonces), f"{subject}: the nonces are out of order")
