"""Hands: the stored games of a site's own, each of which holds its player's stakes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json
from sqlalchemy import select

from jeux.rules.draws import sha256_hex
from jeux.rules.money import as_text, pay_round
from kermesse.storage.bulk import among_rows, inserting, packed, updating
from kermesse.storage.database import Transaction
from kermesse.storage.query import Query
from kermesse.storage.schema import ledger, players

ENTRY_KIND = "hand"
KIND_PREFIX = "hand:"
"""Comes before a game's name, in the `kind` of its hands."""

HandStatus = Literal["playing", "ended", "abandoned"]


@dataclass(frozen=True)
class HandState:
    """The field names are a stored format."""

    seed: str
    status: HandStatus = "playing"
    stake_cents: int = 0
    """All its stakes so far."""
    payout_cents: int = 0
    tries: int = 0
    """Its moves, and its failures that drew. This labels the next draws."""
    secret: str = "null"
    """The game's own state. As JSON text, it is out of reach of a rule that changes its copy."""
    result: str = "{}"

    def shown(self) -> dict[str, Any]:
        """Give what both an answer and the ledger say of it."""
        return {
            "status": self.status,
            "result": from_json(self.result),
            "commitment": sha256_hex(self.seed),
            "seed": None if self.status == "playing" else self.seed,
        }

    def for_the_ledger(self, game: str, hand_id: str, stake_cents: int) -> str:
        """Write the entry of the move that led to this state, and that staked this much."""
        amounts = {"stake": as_text(stake_cents), "payout": as_text(self.payout_cents)}
        return to_json({"game": game, "hand": hand_id, **amounts, **self.shown()}).decode()


STATE = TypeAdapter(HandState)

_BALANCES = Query(
    lambda dialect: select(*players.c["id", "balance_cents"]).where(
        among_rows(dialect, players.c.id)
    )
)
_SET_BALANCES = updating(players, ("id", "balance_cents"))
_ADD_ENTRIES = inserting(
    ledger, ("player_id", "at_ms", "kind", "change_cents", "balance_cents", "result")
)


def balances(tx: Transaction, player_ids: Sequence[int]) -> dict[int, int]:
    return dict(tx.rows(_BALANCES, rows=packed([[player_id] for player_id in player_ids])))


def give_back(tx: Transaction, closed: Sequence[tuple[int, str, str, str]], now_ms: int) -> None:
    """Return the stakes of locked players' closed hands: each is (player id, id, kind, state)."""
    cents_of, entries = balances(tx, [player_id for player_id, *_ in closed]), []
    for player_id, hand_id, kind, stored in closed:
        state = STATE.validate_json(stored)
        returned, cents_of[player_id] = pay_round(cents_of[player_id], 0, state.stake_cents)
        state = replace(state, status="abandoned", payout_cents=returned)
        result = state.for_the_ledger(kind.removeprefix(KIND_PREFIX), hand_id, stake_cents=0)
        entries.append((player_id, now_ms, ENTRY_KIND, returned, cents_of[player_id], result))
    tx.run(_ADD_ENTRIES, rows=packed(entries))
    tx.run(_SET_BALANCES, rows=packed(list(cents_of.items())))
