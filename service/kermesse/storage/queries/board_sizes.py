"""How many players each board has, kept as they come and go: to count 100,000 takes 7 ms."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ClauseElement, Dialect, func, select, true

from kermesse.storage.bulk import insert_into, packed, unpacked
from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, matching
from kermesse.storage.schema import board_sizes

CASINO = "casino"


class BoardId(NamedTuple):
    room_id: int
    season: int
    board: str


def of_balances(room_id: int) -> BoardId:
    """Name the casino's board as it stands, which has every player and no season yet."""
    return BoardId(room_id, 0, CASINO)


def _growing(dialect: Dialect) -> ClauseElement:
    *key, change = unpacked(dialect, *board_sizes.c).c
    # Always in the same order, so that no two transactions wait for each other.
    changes = select(*key, func.sum(change)).where(true()).group_by(*key).order_by(*key)
    insert = insert_into(dialect, board_sizes).from_select(list(board_sizes.c), changes)
    grown = {"size": board_sizes.c.size + insert.excluded.size}
    return insert.on_conflict_do_update(index_elements=board_sizes.primary_key, set_=grown)


GROW = Query(_growing)
"""Changes sizes. Each row is a board's id, then the players that it gains."""

_SIZE = Query(select(board_sizes.c.size).where(*matching(board_sizes, *BoardId._fields)))


def size(tx: Transaction, board: BoardId) -> int:
    return int(tx.value(_SIZE, **board._asdict()) or 0)


def grow(tx: Transaction, boards: Sequence[BoardId], by: int) -> None:
    tx.run(GROW, rows=packed([(*board, by) for board in boards]))
