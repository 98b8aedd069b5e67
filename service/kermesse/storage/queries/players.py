"""Players. Whoever changes anything of a player's first locks the player's row."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from sqlalchemy import bindparam, delete, select, update

from jeux.rules.draws import new_seed, sha256_hex
from kermesse.storage.database import Transaction
from kermesse.storage.query import Query, given, insertion, matching
from kermesse.storage.schema import deleted_names, players, tokens

Stat = Literal["spins", "bets", "pendu_won", "pendu_lost", "battles_won", "battles_lost"]
STATS: tuple[Stat, ...] = get_args(Stat)


class Player(NamedTuple):
    id: int
    name: str
    name_key: str
    password_hash: str | None
    balance_cents: int
    created_at_ms: int
    refilled_at_ms: int | None
    server_seed: str
    next_server_seed: str
    client_seed: str
    seed_number: int
    nonce: int


class Newcomer(NamedTuple):
    name: str
    name_key: str
    balance_cents: int
    password_hash: str | None


THE_PLAYER = players.c.id == bindparam("player_id")

_SELECT = select(*(players.c[field] for field in Player._fields))
_by_name = _SELECT.where(*matching(players, "name_key"))
SIGNED_IN = _SELECT.join(tokens).where(tokens.c.expires_at_ms > bindparam("now_ms"))
_by_token = SIGNED_IN.where(*matching(tokens, "token_hash"))
_BY_NAME = {False: Query(_by_name), True: Query(_by_name.with_for_update())}
_BY_TOKEN = {False: Query(_by_token), True: Query(_by_token.with_for_update(of=players))}
_LOCK_AFTER = Query(
    _SELECT.where(players.c.id > bindparam("player_id"))
    .order_by(players.c.id)
    .limit(bindparam("limit"))
    .with_for_update()
)
_INSERT = insertion(
    players, *Newcomer._fields, "created_at_ms", "server_seed", "next_server_seed", "client_seed"
)
_STATS = Query(select(*(players.c[stat] for stat in STATS)).where(THE_PLAYER))
_COUNT = {
    stat: Query(update(players).where(THE_PLAYER).values({stat: players.c[stat] + 1}))
    for stat in STATS
}
_SET_PASSWORD = Query(update(players).where(THE_PLAYER).values(given("password_hash")))
_SET_REFILLED = Query(update(players).where(THE_PLAYER).values(given("refilled_at_ms")))
_DELETE = Query(delete(players).where(THE_PLAYER))
_REMEMBER_DELETED = insertion(deleted_names)


def by_name(tx: Transaction, name_key: str, *, lock: bool = False) -> Player | None:
    row = tx.row(_BY_NAME[lock], name_key=name_key)
    return Player._make(row) if row else None


def by_token(tx: Transaction, token_hash: str, now_ms: int, *, lock: bool) -> Player | None:
    row = tx.read_ahead.pop(token_hash, None)
    row = row or tx.row(_BY_TOKEN[lock], token_hash=token_hash, now_ms=now_ms)
    return Player._make(row) if row else None


def lock_after(tx: Transaction, player_id: int, limit: int) -> list[Player]:
    return list(map(Player._make, tx.rows(_LOCK_AFTER, player_id=player_id, limit=limit)))


def lock_named(tx: Transaction, name_keys: Sequence[str]) -> list[Player]:
    statement = _SELECT.where(players.c.name_key.in_(name_keys)).order_by(players.c.id)
    return list(map(Player._make, tx.rows(Query(statement.with_for_update()))))


def balances(tx: Transaction, name_keys: Sequence[str]) -> dict[str, int]:
    """For those of the names that are known."""
    statement = select(players.c.name_key, players.c.balance_cents)
    return dict(tx.rows(Query(statement.where(players.c.name_key.in_(name_keys)))))


def deleted_among(tx: Transaction, name_keys: Sequence[str]) -> set[str]:
    by_digest = {sha256_hex(key): key for key in name_keys}
    rows = tx.rows(Query(select(deleted_names).where(deleted_names.c.digest.in_(by_digest))))
    return {by_digest[digest] for (digest,) in rows}


def add(tx: Transaction, newcomers: Sequence[Newcomer], now_ms: int) -> None:
    """Call it through `ledger.open_accounts`, which writes the opening balances down."""
    tx.run_many(
        _INSERT,
        [
            newcomer._asdict()
            | {
                "created_at_ms": now_ms,
                "server_seed": new_seed(),
                "next_server_seed": new_seed(),
                "client_seed": new_seed()[:16],
            }
            for newcomer in newcomers
        ],
    )


def stats(tx: Transaction, player: Player) -> dict[Stat, int]:
    return dict(zip(STATS, tx.rows(_STATS, player_id=player.id)[0], strict=True))


def count(tx: Transaction, player: Player, stat: Stat) -> None:
    tx.run(_COUNT[stat], player_id=player.id)


def set_password(tx: Transaction, player: Player, password_hash: str) -> None:
    tx.run(_SET_PASSWORD, player_id=player.id, password_hash=password_hash)


def set_refilled(tx: Transaction, player: Player, now_ms: int) -> None:
    tx.run(_SET_REFILLED, player_id=player.id, refilled_at_ms=now_ms)


def remove(tx: Transaction, player: Player) -> None:
    """All their records follow. A digest stays, so that no old file brings the name back."""
    tx.run(_DELETE, player_id=player.id)
    if not deleted_among(tx, [player.name_key]):
        tx.run(_REMEMBER_DELETED, digest=sha256_hex(player.name_key))
