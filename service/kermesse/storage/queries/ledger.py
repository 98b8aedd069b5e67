"""The ledger. A balance changes only together with the entry that explains it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import BigInteger, and_, bindparam, cast, func, insert, select, update

from kermesse.storage.database import Transaction
from kermesse.storage.queries import batches
from kermesse.storage.queries import players as player_queries
from kermesse.storage.queries.players import THE_PLAYER, Newcomer, Player
from kermesse.storage.query import Query, given, insertion, matching, newest_first
from kermesse.storage.schema import ledger, players, revealed_seeds

CasinoGame = Literal["slots", "roulette"]
Kind = Literal["grant", "import", "adjustment", "refill", CasinoGame]


class Entry(NamedTuple):
    id: int
    at_ms: int
    kind: Kind
    change_cents: int
    balance_cents: int
    nonce: int | None
    result: str | None
    rules: str | None
    server_seed: str
    client_seed: str


_ENTRY = ("player_id", "at_ms", "kind", "change_cents", "balance_cents")
_ADD_ENTRY = insertion(ledger, *_ENTRY)
_ADD_OPENING_ENTRY = Query(
    insert(ledger).from_select(
        _ENTRY,
        select(
            players.c.id,
            players.c.created_at_ms,
            bindparam("kind", type_=ledger.c.kind.type),
            players.c.balance_cents.label("change_cents"),
            players.c.balance_cents,
        ).where(*matching(players, "name_key")),
    )
)
_set_balance = update(players).where(THE_PLAYER).values(given("balance_cents"))
_SET_BALANCE = Query(_set_balance)
_spend_nonce = _set_balance.values(nonce=players.c.nonce + 1)
_SETTLE = {
    "slots": Query(_spend_nonce.values(spins=players.c.spins + 1)),
    "roulette": Query(_spend_nonce.values(bets=players.c.bets + 1)),
}
_ADD_ROUND = Query(
    insert(ledger)
    .values(given(*_ENTRY, "seed_number", "nonce", "result", "rules"))
    .returning(ledger.c.id)
)
_PAGE = newest_first(
    select(
        *(ledger.c[field] for field in Entry._fields[:-2]),
        func.coalesce(revealed_seeds.c.server_seed, bindparam("server_seed")),
        func.coalesce(revealed_seeds.c.client_seed, bindparam("client_seed")),
    )
    .outerjoin(
        revealed_seeds,
        and_(
            revealed_seeds.c.player_id == ledger.c.player_id,
            revealed_seeds.c.seed_number == ledger.c.seed_number,
        ),
    )
    .where(*matching(ledger, "player_id")),
    ledger.c.id,
)

_sum = cast(func.coalesce(func.sum(ledger.c.change_cents), 0), BigInteger)
_WRONG_BALANCES = Query(
    select(players.c.name, players.c.balance_cents, _sum)
    .outerjoin(ledger)
    .group_by(players.c.id)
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
    select(players.c.name, func.min(_steps.c.id))
    .join(_steps, _steps.c.player_id == players.c.id)
    .where(_steps.c.gap != 0)
    .group_by(players.c.id)
    .order_by(players.c.id)
)
_SIZE = Query(select(func.count()).select_from(ledger))


def open_accounts(
    tx: Transaction, newcomers: Sequence[Newcomer], kind: Literal["grant", "import"], now_ms: int
) -> None:
    player_queries.add(tx, newcomers, now_ms)
    tx.run_many(_ADD_OPENING_ENTRY, [{"name_key": new.name_key, "kind": kind} for new in newcomers])


def set_balance(
    tx: Transaction,
    player: Player,
    kind: Literal["adjustment", "refill"],
    balance_cents: int,
    now_ms: int,
) -> None:
    if balance_cents != player.balance_cents:
        tx.run(_SET_BALANCE, player_id=player.id, balance_cents=balance_cents)
        tx.run(_ADD_ENTRY, **_entry(player, kind, balance_cents, now_ms))


def add_round(
    tx: Transaction,
    player: Player,
    game: CasinoGame,
    balance_cents: int,
    now_ms: int,
    *,
    result: str,
    rules: str,
) -> int:
    """Also spends the player's nonce. Gives the entry's id."""
    entry = _entry(player, game, balance_cents, now_ms)
    entry.update(seed_number=player.seed_number, nonce=player.nonce, result=result, rules=rules)
    if player.id in tx.reserved_entry_ids:
        return batches.hold_round(tx, entry)
    tx.run(_SETTLE[game], player_id=player.id, balance_cents=balance_cents)
    return int(tx.value(_ADD_ROUND, **entry))


def page(tx: Transaction, player: Player, before: int, limit: int) -> list[Entry]:
    rows = tx.rows(
        _PAGE,
        player_id=player.id,
        server_seed=player.server_seed,
        client_seed=player.client_seed,
        before=before,
        limit=limit,
    )
    return list(map(Entry._make, rows))


def size(tx: Transaction) -> int:
    return int(tx.value(_SIZE))


def wrong_balances(tx: Transaction) -> list[tuple[str, int, int]]:
    """(name, balance, sum of the changes) wherever the two differ."""
    return tx.rows(_WRONG_BALANCES)


def broken_chains(tx: Transaction) -> list[tuple[str, int]]:
    """(name, id) of each player's first entry that does not follow from the one before."""
    return tx.rows(_BROKEN_CHAINS)


def _entry(player: Player, kind: Kind, balance_cents: int, now_ms: int) -> dict[str, object]:
    return {
        "player_id": player.id,
        "at_ms": now_ms,
        "kind": kind,
        "change_cents": balance_cents - player.balance_cents,
        "balance_cents": balance_cents,
    }
