"""Players. Whoever changes anything of a player's first locks the player's row."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import Select, bindparam, select, update

from jeux.rules.draws import casino_seed, first_client_seed, sha256_hex
from kermesse.names import loose_key, name_key, search_key
from kermesse.storage.bulk import Fetch, among_rows, inserting, packed
from kermesse.storage.database import Transaction
from kermesse.storage.queries import board_sizes, rooms
from kermesse.storage.queries.rooms import StoredRoom
from kermesse.storage.query import Query, given, matching, newest_first, unindexed
from kermesse.storage.schema import deleted_names, players, scores, seasons, tokens
from kermesse.storage.schema import rooms as rooms_table

Counters = dict[str, int]


class Player(NamedTuple):
    id: int
    room_id: int
    name: str
    name_key: str
    external_id: str | None
    password_hash: str | None
    balance_cents: int
    created_at_ms: int
    refilled_at_ms: int | None
    last_played_at_ms: int | None
    server_seed: str
    next_server_seed: str
    client_seed: str
    seed_number: int
    nonce: int
    stats: Counters
    season_stats: Counters


class Newcomer(NamedTuple):
    name: str
    balance_cents: int
    password_hash: str | None
    external_id: str | None = None


COLUMNS = players.c[*Player._fields]
THE_PLAYER = players.c.id == bindparam("player_id")


def with_player_and_room(statement: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Join the player and their room to a statement's token. An ended one gives no row."""
    return (
        statement.join(players, players.c.id == tokens.c.player_id)
        .join(rooms_table, rooms_table.c.id == players.c.room_id)
        .join(seasons, rooms.CURRENT_SEASON)
        .where(unindexed(tokens.c.expires_at_ms) > bindparam("now_ms"), rooms.IS_LIVE)
    )


_in_room = select(*COLUMNS).where(*matching(players, "room_id"))
_by_name = _in_room.where(*matching(players, "loose_key"))
_holders = with_player_and_room(
    select(tokens.c.token_hash, *COLUMNS, *rooms.COLUMNS).select_from(tokens)
)
_by_token = _holders.where(*matching(tokens, "token_hash"))
_BY_TOKENS = Fetch(lambda dialect: _holders.where(among_rows(dialect, tokens.c.token_hash)))
_by_external_id = _in_room.where(*matching(players, "external_id"))
_BY_NAME = {False: Query(_by_name), True: Query(_by_name.with_for_update())}
_by_search_key = _in_room.where(*matching(players, "search_key"))
_BY_SEARCH_KEY = {False: Query(_by_search_key), True: Query(_by_search_key.with_for_update())}
_BY_TOKEN = {False: Query(_by_token), True: Query(_by_token.with_for_update(of=players))}
_BY_EXTERNAL_ID = Query(_by_external_id.with_for_update(read=True, key_share=True))
_LOCK_NAMED = Query(
    lambda dialect: _in_room.where(among_rows(dialect, players.c.loose_key)).with_for_update()
)
_LOCK_AFTER = Query(
    select(*COLUMNS)
    .where(players.c.id > bindparam("player_id"))
    .order_by(players.c.id)
    .limit(bindparam("limit"))
    .with_for_update()
)
_PAGE = newest_first(_in_room, players.c.id)
_NAMES = ("name_key", "loose_key", "search_key")
_SEEDS = ("server_seed", "next_server_seed", "client_seed")
_ADD = inserting(players, (*Newcomer._fields, *_NAMES, "room_id", "created_at_ms", *_SEEDS))
_SET_PASSWORD = Query(update(players).where(THE_PLAYER).values(given("password_hash")))
_RENAME = Query(update(players).where(THE_PLAYER).values(given("name", *_NAMES)))
_RENAME_SCORES = Query(
    update(scores).where(scores.c.player_id == bindparam("player")).values(given("name_key"))
)
_RETIRED = Query(
    lambda dialect: select(deleted_names.c.digest).where(
        *matching(deleted_names, "room_id"), among_rows(dialect, deleted_names.c.digest)
    )
)
_RETIRE = inserting(deleted_names, ("room_id", "digest"))


def from_row(row: Sequence[Any]) -> Player:
    *plain, stats, season_stats = row
    return Player._make((*plain, from_json(stats), from_json(season_stats)))


def read_external_id(stored: str | None) -> str | None:
    """Give a bot's id for its player. It is stored as JSON, since PostgreSQL stores no NUL."""
    return str(json.loads(stored)) if stored else None


def one_more(counters: Counters, name: str) -> Counters:
    return counters | {name: counters.get(name, 0) + 1}


def by_name(tx: Transaction, room_id: int, name: str, *, lock: bool = False) -> Player | None:
    """Find a player by a name like theirs. Of several alike, the exact spelling wins."""
    rows = tx.rows(_BY_NAME[lock], room_id=room_id, loose_key=loose_key(name))
    alike, key = list(map(from_row, rows)), name_key(name)
    return min(alike, key=lambda player: (player.name_key != key, player.id), default=None)


def by_plain_name(tx: Transaction, room_id: int, name: str, *, lock: bool) -> Player | None:
    """Find the player with this name, accents aside, if there is only one."""
    rows = tx.rows(_BY_SEARCH_KEY[lock], room_id=room_id, search_key=search_key(name))
    return from_row(rows[0]) if len(rows) == 1 else None


def by_token(
    tx: Transaction, token_hash: str, now_ms: int, *, lock: bool = False
) -> tuple[Player, StoredRoom] | None:
    if tx.sharing and token_hash in (hashes := tx.sharing.credential_hashes):
        row = _BY_TOKENS.once_by_key(tx, hashes, now_ms=now_ms).get(token_hash)
    else:
        row = tx.row(_BY_TOKEN[lock], token_hash=token_hash, now_ms=now_ms)
    room_starts = 1 + len(Player._fields)
    return (from_row(row[1:room_starts]), StoredRoom._make(row[room_starts:])) if row else None


def by_external_id(tx: Transaction, room_id: int, external_id: str) -> Player | None:
    """Find a bot's player, who can play on but not be deleted until the transaction ends."""
    row = tx.row(_BY_EXTERNAL_ID, room_id=room_id, external_id=external_id)
    return from_row(row) if row else None


def lock_named(tx: Transaction, room_id: int, names: Sequence[str]) -> list[Player]:
    """Lock all whose name could be taken for one of these, and give them oldest first."""
    keys = packed([[loose_key(name)] for name in names])
    return sorted(map(from_row, tx.rows(_LOCK_NAMED, room_id=room_id, rows=keys)))


def lock_after(tx: Transaction, player_id: int, limit: int) -> list[Player]:
    """Lock the next players by id, in any room."""
    return list(map(from_row, tx.rows(_LOCK_AFTER, player_id=player_id, limit=limit)))


def page(tx: Transaction, room_id: int, before: int, limit: int) -> list[Player]:
    return list(map(from_row, tx.rows(_PAGE, room_id=room_id, before=before, limit=limit)))


def add(tx: Transaction, room: StoredRoom, newcomers: Sequence[Newcomer], now_ms: int) -> None:
    """Insert players. Call it through `ledger.open_accounts`, which books their balances."""
    rows = [
        (
            *(*newcomer, *_keys(newcomer.name), room.id, now_ms),
            *(casino_seed(room.seed, 0), casino_seed(room.seed, 1), first_client_seed(room.seed)),
        )
        for newcomer in newcomers
    ]
    tx.run(_ADD, rows=packed(rows))
    board_sizes.grow(tx, [board_sizes.of_balances(room.id)], by=len(rows))


def set_password(tx: Transaction, player: Player, password_hash: str) -> None:
    tx.run(_SET_PASSWORD, player_id=player.id, password_hash=password_hash)


def rename(tx: Transaction, player: Player, name: str) -> Player:
    key = name_key(name)
    tx.run(_RENAME, player_id=player.id, name=name, **dict(zip(_NAMES, _keys(name), strict=True)))
    tx.run(_RENAME_SCORES, player=player.id, name_key=key)
    retire_name(tx, player)
    return player._replace(name=name, name_key=key)


def retire_name(tx: Transaction, player: Player) -> None:
    """Keep a digest of the name, so that no old file brings it back."""
    digests = _digests(player.name)
    new = digests - _retired_digests(tx, player.room_id, digests)
    tx.run(_RETIRE, rows=packed([(player.room_id, digest) for digest in new]))


def retired_among(tx: Transaction, room_id: int, names: Sequence[str]) -> set[str]:
    digests = {name: _digests(name) for name in names}
    retired = _retired_digests(tx, room_id, set().union(*digests.values()))
    return {name for name in names if digests[name] & retired}


def _keys(name: str) -> tuple[str, str, str]:
    return name_key(name), loose_key(name), search_key(name)


def _digests(name: str) -> set[str]:
    return {sha256_hex(key) for key in {name_key(name), loose_key(name)}}


def _retired_digests(tx: Transaction, room_id: int, digests: set[str]) -> set[str]:
    rows = tx.rows(_RETIRED, room_id=room_id, rows=packed([[digest] for digest in digests]))
    return {digest for (digest,) in rows}
