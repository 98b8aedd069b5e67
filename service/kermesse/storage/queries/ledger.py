"""The ledger. A balance changes only together with the entry that explains it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Dialect,
    Insert,
    and_,
    bindparam,
    cast,
    column,
    func,
    insert,
    literal,
    select,
    table,
)
from sqlalchemy.dialects.postgresql import REGCLASS

from kermesse.names import name_key
from kermesse.storage.bulk import among_rows, packed
from kermesse.storage.database import Transaction
from kermesse.storage.queries import players as player_queries
from kermesse.storage.queries.players import Newcomer, Player
from kermesse.storage.queries.rooms import StoredRoom
from kermesse.storage.query import AFTER_EVERY_NUMBER, Query, matching, newest_first
from kermesse.storage.schema import ledger, players, revealed_seeds


class NewEntry(NamedTuple):
    """An entry to write. The balance that it leads to is worked out when it is stored."""

    id: int
    at_ms: int
    kind: str
    change_cents: int
    reason: str | None = None
    seed_number: int | None = None
    nonce: int | None = None
    result: str | None = None
    rules: str | None = None


class Entry(NamedTuple):
    id: int
    at_ms: int
    kind: str
    change_cents: int
    balance_cents: int
    reason: str | None
    nonce: int
    result: str | None
    rules: str | None
    server_seed: str
    client_seed: str


def unused_id(dialect: Dialect, place: ColumnElement[int]) -> ColumnElement[int]:
    """Draw an id for each `place`, from 0. Do so under the player's lock, so their ids rise."""
    if dialect.name != "sqlite":
        # In a subquery, the sequence is looked up once and not for each row.
        sequence = select(cast(func.pg_get_serial_sequence("ledger", "id"), REGCLASS))
        return func.nextval(sequence.scalar_subquery())
    counters = table("sqlite_sequence", column("name"), column("seq"))
    last = select(counters.c.seq).where(counters.c.name == "ledger").scalar_subquery()
    return func.coalesce(last, 0) + 1 + place


def _opening_entries(dialect: Dialect) -> Insert:
    return insert(ledger).from_select(
        ["player_id", "at_ms", "kind", "change_cents", "balance_cents"],
        select(
            players.c.id,
            players.c.created_at_ms,
            bindparam("kind", type_=ledger.c.kind.type),
            players.c.balance_cents.label("change_cents"),
            players.c.balance_cents,
        ).where(*matching(players, "room_id"), among_rows(dialect, players.c.name_key)),
    )


_ADD_OPENING_ENTRIES = Query(_opening_entries)
_UNUSED_ID = Query(lambda dialect: select(unused_id(dialect, literal(0))))
_COUNT_ROUNDS = Query(
    lambda dialect: (
        select(ledger.c.player_id, ledger.c.kind, func.count())
        .where(among_rows(dialect, ledger.c.player_id), ledger.c.result.is_not(None))
        .where(ledger.c.at_ms >= bindparam("from_ms"), ledger.c.at_ms < bindparam("until_ms"))
        .group_by(ledger.c.player_id, ledger.c.kind)
    )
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


def open_accounts(
    tx: Transaction,
    room: StoredRoom,
    newcomers: Sequence[Newcomer],
    kind: Literal["grant", "import"],
    now_ms: int,
) -> None:
    player_queries.add(tx, room, newcomers, now_ms)
    keys = packed([[name_key(newcomer.name)] for newcomer in newcomers])
    tx.run(_ADD_OPENING_ENTRIES, room_id=room.id, kind=kind, rows=keys)


def next_id(tx: Transaction) -> int:
    return int(tx.value(_UNUSED_ID))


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


def count_rounds(
    tx: Transaction, some: Sequence[Player], from_ms: int, until_ms: int
) -> dict[tuple[int, str], int]:
    """Count these players' casino rounds between two times, by player id and kind."""
    ids = packed([[player.id] for player in some])
    rows = tx.rows(_COUNT_ROUNDS, rows=ids, from_ms=from_ms, until_ms=until_ms)
    return {(player_id, kind): count for player_id, kind, count in rows}


def newest(tx: Transaction, player: Player) -> Entry:
    return page(tx, player, before=AFTER_EVERY_NUMBER, limit=1)[0]
