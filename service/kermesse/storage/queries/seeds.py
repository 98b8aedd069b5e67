"""The casino's seeds that have been revealed. The two secret ones are in the player's row."""

from typing import NamedTuple

from sqlalchemy import select

from kermesse.storage.database import Transaction
from kermesse.storage.query import matching, newest_first
from kermesse.storage.schema import revealed_seeds


class Revealed(NamedTuple):
    seed_number: int
    server_seed: str
    client_seed: str
    rounds: int


_PAGE = newest_first(
    select(*revealed_seeds.c[*Revealed._fields]).where(*matching(revealed_seeds, "player_id")),
    revealed_seeds.c.seed_number,
)


def page(tx: Transaction, player_id: int, before: int, limit: int) -> list[Revealed]:
    rows = tx.rows(_PAGE, player_id=player_id, before=before, limit=limit)
    return list(map(Revealed._make, rows))
