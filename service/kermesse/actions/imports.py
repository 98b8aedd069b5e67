"""Bring the lines of a score file into the database."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from kermesse.clock import now_ms
from kermesse.files.scores import ScoreLine
from kermesse.storage.database import Database, Transaction
from kermesse.storage.queries import ledger, players
from kermesse.storage.sqlite import LOCK_POLL_SECONDS

# A running server gets its turn between two transactions. An import cut short can be run again.
_LINES_PER_TRANSACTION = 2000


@dataclass
class ImportReport:
    imported: int = 0
    differing: list[str] = field(default_factory=list)
    """Known players whose amount in the file is not their balance."""
    deleted: list[str] = field(default_factory=list)


def import_lines(
    database: Database, lines: Sequence[ScoreLine], *, overwrite: bool
) -> ImportReport:
    report = ImportReport()
    for start in range(0, len(lines), _LINES_PER_TRANSACTION):
        with database.write() as tx:
            _import(tx, lines[start : start + _LINES_PER_TRANSACTION], overwrite, report)
        time.sleep(2 * LOCK_POLL_SECONDS)
    return report


def _import(
    tx: Transaction, lines: Sequence[ScoreLine], overwrite: bool, report: ImportReport
) -> None:
    tx.database.lock_names(tx)
    keys = [line.name_key for line in lines]
    balances = players.balances(tx, keys)
    # After the balances: a player deleted meanwhile is then in one of the two.
    deleted = players.deleted_among(tx, keys)
    newcomers, differing = [], {}
    for line in lines:
        if line.name_key in balances:
            if line.balance_cents != balances[line.name_key]:
                differing[line.name_key] = line
        elif line.name_key in deleted:
            report.deleted.append(line.name)
        else:
            newcomers.append(players.Newcomer(*line))
    ledger.open_accounts(tx, newcomers, "import", now_ms())
    if overwrite:
        for player in players.lock_named(tx, list(differing)):
            amount_cents = differing[player.name_key].balance_cents
            ledger.set_balance(tx, player, "adjustment", amount_cents, now_ms())
    report.imported += len(newcomers)
    report.differing += [line.name for line in differing.values()]
