"""Every balance against its ledger, in every room."""

from sqlalchemy import BigInteger, and_, cast, func, select

from kermesse.storage.database import Transaction
from kermesse.storage.queries.rooms import IS_LIVE
from kermesse.storage.query import Query
from kermesse.storage.schema import ledger, players, rooms

# A ledger that is being swept away no longer adds up.
_live_players = players.join(rooms, and_(rooms.c.id == players.c.room_id, IS_LIVE))
_sum = cast(func.coalesce(func.sum(ledger.c.change_cents), 0), BigInteger)
_WRONG_BALANCES = Query(
    select(rooms.c.slug, players.c.name, players.c.balance_cents, _sum)
    .select_from(_live_players)
    .outerjoin(ledger)
    .group_by(players.c.id, rooms.c.slug)
    .having(players.c.balance_cents != _sum)
    .order_by(players.c.id)
)
_balance_before = func.lag(ledger.c.balance_cents).over(
    partition_by=ledger.c.player_id, order_by=ledger.c.id
)
_steps = select(
    ledger.c.id,
    ledger.c.player_id,
    (ledger.c.balance_cents - ledger.c.change_cents - func.coalesce(_balance_before, 0)).label(
        "gap"
    ),
).subquery()
_BROKEN_CHAINS = Query(
    select(rooms.c.slug, players.c.name, func.min(_steps.c.id))
    .select_from(_live_players)
    .join(_steps, _steps.c.player_id == players.c.id)
    .where(_steps.c.gap != 0)
    .group_by(players.c.id, rooms.c.slug)
    .order_by(players.c.id)
)
_PLAYERS = Query(select(func.count()).select_from(_live_players))
_ENTRIES = Query(select(func.count()).select_from(_live_players.join(ledger)))


def sizes(tx: Transaction) -> tuple[int, int]:
    """Count the players, and their entries."""
    return tx.value(_PLAYERS), tx.value(_ENTRIES)


def wrong_balances(tx: Transaction) -> list[tuple[str, str, int, int]]:
    """List (room, name, balance, sum of the changes) wherever the last two differ."""
    return tx.rows(_WRONG_BALANCES)


def broken_chains(tx: Transaction) -> list[tuple[str, str, int]]:
    """List (room, name, id) of each player's first entry that does not follow from the last."""
    return tx.rows(_BROKEN_CHAINS)
