"""The first half of a shared commit: all that its moves need, in two statements at most."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import (
    BigInteger,
    Dialect,
    Select,
    Text,
    and_,
    bindparam,
    case,
    column,
    func,
    or_,
    select,
)

from kermesse.storage.bulk import among_rows, packed, unpacked
from kermesse.storage.database import Transaction
from kermesse.storage.queries import games as game_queries
from kermesse.storage.queries import ledger
from kermesse.storage.queries import players as player_queries
from kermesse.storage.queries import rooms as room_queries
from kermesse.storage.queries.players import Player
from kermesse.storage.queries.replies import Reply
from kermesse.storage.queries.rooms import StoredRoom
from kermesse.storage.query import Query, unindexed
from kermesse.storage.registry import Stored
from kermesse.storage.schema import games, players, replies, rooms, seasons, tokens


class Wanted(NamedTuple):
    player_id: int
    token_hash: str | None
    """None for a player whom the site itself vouches for."""
    idempotency_key: str | None
    kind: str | None
    game_id: str | None
    known_version: int | None
    most_moves: int | None
    """The state of a game with more is left unread."""


class Loaded(NamedTuple):
    is_locked_elsewhere: bool
    player: Player
    room: StoredRoom
    reply: Reply | None
    game: Stored[str] | None
    """The game asked for. Its state is empty if it is at the known version, or very long."""
    games_in_play: int
    entry_id: int
    """The id of the ledger entry that the move may write."""


def _load(dialect: Dialect) -> Select[*tuple[Any, ...]]:
    numbers = {"place", "player_id", "known_version", "most_moves"}
    fields = (column(n, BigInteger if n in numbers else Text) for n in ("place", *Wanted._fields))
    wanted = unpacked(dialect, *fields)
    is_spared = or_(
        games.c.version == wanted.c.known_version, games.c.version > wanted.c.most_moves
    )
    others = games.alias()
    in_play = select(func.count()).where(
        others.c.player_id == players.c.id,
        others.c.kind == wanted.c.kind,
        others.c.status == "playing",
    )
    found = [
        wanted.c.place,
        *player_queries.COLUMNS,
        *room_queries.COLUMNS,
        *replies.c[*Reply._fields],
        *list(game_queries.COLUMNS)[:-1],
        case((is_spared, ""), else_=games.c.state),
        in_play.scalar_subquery(),
        ledger.unused_id(dialect, wanted.c.place),
    ]
    if dialect.name == "sqlite":
        # As one value, since Python's sqlite3 gives the GIL away at each row.
        found = [func.json_group_array(func.json_array(*found))]
    is_signed_in = or_(
        wanted.c.token_hash.is_(None), unindexed(tokens.c.expires_at_ms) > bindparam("now_ms")
    )
    # With both halves of the key from one row, or PostgreSQL goes through all the player's keys.
    is_its_reply = and_(
        replies.c.player_id == wanted.c.player_id,
        replies.c.idempotency_key == wanted.c.idempotency_key,
        unindexed(replies.c.expires_at_ms) > bindparam("now_ms"),
    )
    is_own = and_(
        unindexed(games.c.player_id) == players.c.id, unindexed(games.c.kind) == wanted.c.kind
    )
    return (
        select(*found)
        .join_from(wanted, players, players.c.id == wanted.c.player_id)
        .join(rooms, rooms.c.id == players.c.room_id)
        .join(seasons, room_queries.CURRENT_SEASON)
        .outerjoin(tokens, tokens.c.token_hash == wanted.c.token_hash)
        .outerjoin(replies, is_its_reply)
        .outerjoin(games, and_(games.c.id == wanted.c.game_id, is_own))
        .where(is_signed_in, room_queries.IS_LIVE)
    )


_LOAD = Query(_load)
_LOCK_THOSE_FREE = Query(
    lambda dialect: (
        select(players.c.id)
        .where(among_rows(dialect, players.c.id))
        .with_for_update(key_share=True, skip_locked=True)
    )
)


def load(tx: Transaction, wanted: Sequence[Wanted], now_ms: int) -> list[Loaded | None]:
    """Fetch what each move needs, in the same order. None stands for a token that has ended."""
    asked = packed([(place, *each) for place, each in enumerate(wanted)])
    loaded: list[Loaded | None] = [None] * len(wanted)
    if tx.database.dialect.name == "sqlite":
        # Its one writer holds every player.
        locked = {each.player_id for each in wanted}
        rows = from_json(tx.value(_LOAD, rows=asked, now_ms=now_ms), cache_strings=False)
    else:
        # The locks come first, so that the load sees all that their last holders committed.
        ids = packed([[each.player_id] for each in wanted])
        locked = {player_id for (player_id,) in tx.rows(_LOCK_THOSE_FREE, rows=ids)}
        rows = tx.rows(_LOAD, rows=asked, now_ms=now_ms)
    for place, *values in rows:
        loaded[place] = _to_loaded(iter(values), locked)
    return loaded


def _to_loaded(values: Iterator[Any], locked: set[int]) -> Loaded:
    """Read the records of a row, in the order in which `_load` selects them."""

    def take(fields: Sequence[str]) -> list[Any]:
        return list(islice(values, len(fields)))

    player = player_queries.from_row(take(Player._fields))
    room = StoredRoom._make(take(StoredRoom._fields))
    reply = Reply._make(take(Reply._fields))
    game: Stored[str] = Stored._make(take(Stored._fields))
    games_in_play, entry_id = values
    return Loaded(
        is_locked_elsewhere=player.id not in locked,
        player=player,
        room=room,
        reply=reply if reply.idempotency_key else None,
        game=game if game.id else None,
        games_in_play=games_in_play,
        entry_id=entry_id,
    )
