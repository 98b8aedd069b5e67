"""Deleting. One row hides a player or a room at once, and their records are swept away in steps.

The tables to sweep are read from the schema, so a new one cannot be forgotten.
"""

from sqlalchemy import Table, bindparam, delete, null, select, update

from kermesse.storage.bulk import among_rows, packed
from kermesse.storage.database import Row, Transaction
from kermesse.storage.queries import replies
from kermesse.storage.queries.board_sizes import BoardId, grow, of_balances
from kermesse.storage.queries.events import outlive
from kermesse.storage.queries.players import THE_PLAYER, Player, read_external_id, retire_name
from kermesse.storage.queries.rooms import THE_ROOM
from kermesse.storage.query import Query, deleting_some, matching
from kermesse.storage.schema import events, metadata, players, rooms, scores
from kermesse.storage.steps import PLAYERS_PER_STEP, ROWS_PER_STEP


def _sweeps(owner: Table) -> list[Query]:
    return [
        deleting_some(table, lambda dialect, key=key: among_rows(dialect, key.parent))  # type: ignore[misc]
        for table in metadata.sorted_tables
        for key in table.foreign_keys
        if key.references(owner) and key.ondelete
    ]


def _purge(table: Table) -> Query:
    return deleting_some(table, lambda dialect: table.c.expires_at_ms <= bindparam("now_ms"))


_HIDE_PLAYER = Query(
    update(players)
    .where(THE_PLAYER)
    .values(name="", name_key="", loose_key="", search_key="")
    .values(room_id=null(), external_id=null(), password_hash=null())
)
_OFF_THE_BOARDS = Query(
    delete(scores).where(*matching(scores, "player_id")).returning(*scores.c[*BoardId._fields])
)
_HIDE_ROOM = Query(update(rooms).where(THE_ROOM).values(slug=null(), resetting_after=null()))

_some_players = select(players.c.id).limit(bindparam("limit"))
_hidden_players = _some_players.where(players.c.room_id.is_(None))
_hidden_room = select(rooms.c.id).where(rooms.c.slug.is_(None)).limit(1)
_ANY_HIDDEN = (Query(_hidden_players), Query(_hidden_room))
# What another process is sweeping is left to it.
_TAKE_HIDDEN_PLAYERS = Query(_hidden_players.with_for_update(skip_locked=True))
_TAKE_HIDDEN_ROOM = Query(_hidden_room.with_for_update(skip_locked=True))
_PLAYERS_OF_ROOM = Query(_some_players.where(*matching(players, "room_id")).with_for_update())

_SWEEP_PLAYERS = _sweeps(players)
_SWEEP_ROOM = [
    *_sweeps(rooms),
    deleting_some(events, lambda dialect: among_rows(dialect, events.c.room_id)),
]
_DELETE_PLAYERS = Query(lambda dialect: delete(players).where(among_rows(dialect, players.c.id)))
_DELETE_ROOM = Query(lambda dialect: delete(rooms).where(among_rows(dialect, rooms.c.id)))
_PURGES = [_purge(table) for table in metadata.sorted_tables if "expires_at_ms" in table.c]


def remove_player(tx: Transaction, player: Player) -> None:
    """Hide a player. One with a short history is gone in this same transaction."""
    retire_name(tx, player)
    replies.change_for_hosts(tx, player.room_id, "name", player.name, "")
    if external_id := read_external_id(player.external_id):
        replies.change_for_hosts(tx, player.room_id, "external_id", external_id, None)
    outlive(tx, player.id)
    tx.run(_HIDE_PLAYER, player_id=player.id)
    boards = map(BoardId._make, tx.rows(_OFF_THE_BOARDS, player_id=player.id))
    grow(tx, [of_balances(player.room_id), *boards], by=-1)
    _sweep(tx, [(player.id,)], _SWEEP_PLAYERS, _DELETE_PLAYERS)


def remove_room(tx: Transaction, room_id: int) -> None:
    """Hide a room. A small one is gone in this same transaction."""
    tx.run(_HIDE_ROOM, room_id=room_id)
    _sweep_room(tx, room_id)


def is_anything_hidden(tx: Transaction) -> bool:
    return any(tx.rows(query, limit=1) for query in _ANY_HIDDEN)


def sweep_some(tx: Transaction) -> bool:
    """Delete some records of hidden players and rooms. True if more may be left."""
    if hidden := tx.rows(_TAKE_HIDDEN_PLAYERS, limit=PLAYERS_PER_STEP):
        _sweep(tx, hidden, _SWEEP_PLAYERS, _DELETE_PLAYERS)
        return True
    if room_id := tx.value(_TAKE_HIDDEN_ROOM):
        _sweep_room(tx, room_id)
    return bool(room_id)


def purge_some(tx: Transaction, now_ms: int) -> bool:
    """Delete some tokens and kept answers that have expired. True if more may be left."""
    return ROWS_PER_STEP in [tx.run(purge, now_ms=now_ms, limit=ROWS_PER_STEP) for purge in _PURGES]


def _sweep_room(tx: Transaction, room_id: int) -> None:
    members = tx.rows(_PLAYERS_OF_ROOM, room_id=room_id, limit=PLAYERS_PER_STEP)
    if _sweep(tx, members, _SWEEP_PLAYERS, _DELETE_PLAYERS) and len(members) < PLAYERS_PER_STEP:
        _sweep(tx, [(room_id,)], _SWEEP_ROOM, _DELETE_ROOM)


def _sweep(tx: Transaction, owners: list[Row], sweeps: list[Query], delete_owners: Query) -> bool:
    """Delete some of the owners' records, and with the last the owners. True once they are gone."""
    rows = packed(owners)
    if ROWS_PER_STEP in [tx.run(sweep, rows=rows, limit=ROWS_PER_STEP) for sweep in sweeps]:
        return False
    tx.run(delete_owners, rows=rows)
    return True
