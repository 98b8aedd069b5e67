"""Whether each player has a printed slip that still works."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from kermesse.storage.bulk import among_rows, packed, updating
from kermesse.storage.database import Transaction
from kermesse.storage.query import Query
from kermesse.storage.schema import players


class Slip(NamedTuple):
    id: int
    """Its player's."""
    slip_printed: bool
    slip_url: str | None = None


_SAVE = updating(players, Slip._fields)
_OF_PLAYERS = Query(
    lambda dialect: select(*players.c[*Slip._fields]).where(among_rows(dialect, players.c.id))
)


def save(tx: Transaction, slips: Sequence[Slip]) -> None:
    tx.run(_SAVE, rows=packed(slips))


def of_players(tx: Transaction, player_ids: Sequence[int]) -> dict[int, Slip]:
    rows = tx.rows(_OF_PLAYERS, rows=packed([[player_id] for player_id in player_ids]))
    return {slip.id: slip for slip in map(Slip._make, rows)}
