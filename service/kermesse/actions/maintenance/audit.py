"""Checks every balance against its ledger."""

from dataclasses import dataclass

from jeux.rules.money import as_text
from kermesse.storage.database import Transaction
from kermesse.storage.queries import audit as audit_queries
from kermesse.storage.queries import rooms


@dataclass(frozen=True)
class Audit:
    players: int
    entries: int
    mismatches: list[str]


def audit(tx: Transaction) -> Audit:
    def who(slug: str, name: str) -> str:
        return name if slug == rooms.MAIN else f"{name}, in room {slug}"

    wrong_balances = [
        f"{who(slug, name)}: the balance is {as_text(balance)}, "
        f"but the ledger adds up to {as_text(total)}"
        for slug, name, balance, total in audit_queries.wrong_balances(tx)
    ]
    broken_chains = [
        f"{who(slug, name)}: the balance in entry {entry_id} does not follow from the entry before"
        for slug, name, entry_id in audit_queries.broken_chains(tx)
    ]
    return Audit(*audit_queries.sizes(tx), wrong_balances + broken_chains)
