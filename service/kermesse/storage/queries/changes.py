"""The second half of a shared commit: all the changes, in one statement for each kind of row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from kermesse.storage import schema
from kermesse.storage.bulk import inserting, packed, updating
from kermesse.storage.database import QueryFailed, Transaction
from kermesse.storage.queries import board_sizes, events
from kermesse.storage.queries.board import Score
from kermesse.storage.queries.ledger import NewEntry
from kermesse.storage.queries.players import Player
from kermesse.storage.queries.replies import Reply
from kermesse.storage.queries.seeds import Revealed
from kermesse.storage.query import Query
from kermesse.storage.registry import Stored


@dataclass(slots=True)
class Changes:
    """All that is to be written for one player, who is locked."""

    player: Player
    """The player to save, with the balance as it was loaded: only an entry changes that."""
    entry: NewEntry | None = None
    new_game: tuple[str, Stored[str]] | None = None
    """The game's kind, and its first row."""
    saved_game: Stored[str] | None = None
    score: Score | None = None
    has_new_seeds: bool = False
    revealed: Revealed | None = None
    reply: Reply | None = None
    event: events.NewEvent | None = None


_PLAYER = ("id", "nonce", "refilled_at_ms", "last_played_at_ms", "stats", "season_stats")
_SEEDS = ("id", "server_seed", "next_server_seed", "client_seed", "seed_number")
_GAME = ("id", "status", "version", "state")
_player_row, _seeds_row, _game_row = (attrgetter(*fields) for fields in (_PLAYER, _SEEDS, _GAME))

# To set a balance, even to what it was, rewrites the board's index.
_SAVE_PLAYERS = updating(schema.players, _PLAYER)
_SAVE_PLAYERS_AND_BALANCES = updating(schema.players, (*_PLAYER, "balance_cents"))
_SAVE_SEEDS = updating(schema.players, _SEEDS)
_ADD_ENTRIES = inserting(schema.ledger, ("player_id", "balance_cents", *NewEntry._fields))
_ADD_GAMES = inserting(schema.games, ("player_id", "room_id", "kind", *Stored._fields))
_SAVE_GAMES = updating(schema.games, _GAME)
_SAVE_SCORES = inserting(
    schema.scores, ("player_id", "name_key", "score", *board_sizes.BoardId._fields), replacing=True
)
_REVEAL = inserting(schema.revealed_seeds, ("player_id", *Revealed._fields))
# A key that has expired may not have been purged yet.
_KEEP_REPLIES = inserting(schema.replies, ("player_id", *Reply._fields), replacing=True)


def store(tx: Transaction, all_changes: Sequence[Changes]) -> None:
    rows_of = defaultdict(list)
    for changes in all_changes:
        for query, row in _rows(changes):
            rows_of[query].append(row)
    for query, rows in rows_of.items():
        tx.run(query, rows=packed(rows))
    if new_events := [changes.event for changes in all_changes if changes.event]:
        events.add(tx, new_events)


def store_what_can_be(tx: Transaction, all_changes: Sequence[Changes]) -> dict[int, QueryFailed]:
    """Store the changes. Those that the database refuses fail alone: gives them by player id."""
    tx.sql("SAVEPOINT storing")
    try:
        store(tx, all_changes)
    except QueryFailed as error:
        tx.sql("ROLLBACK TO SAVEPOINT storing")
        if len(all_changes) == 1:
            return {all_changes[0].player.id: error}
        half = len(all_changes) // 2
        return store_what_can_be(tx, all_changes[:half]) | store_what_can_be(tx, all_changes[half:])
    return {}


def _rows(changes: Changes) -> Iterator[tuple[Query, Sequence[object]]]:
    player, player_id = changes.player, changes.player.id
    if changes.entry:
        balance_cents = player.balance_cents + changes.entry.change_cents
        yield _ADD_ENTRIES, (player_id, balance_cents, *changes.entry)
        yield _SAVE_PLAYERS_AND_BALANCES, (*_player_row(player), balance_cents)
    else:
        yield _SAVE_PLAYERS, _player_row(player)
    if changes.has_new_seeds:
        yield _SAVE_SEEDS, _seeds_row(player)
    if changes.new_game:
        kind, game = changes.new_game
        yield _ADD_GAMES, (player_id, player.room_id, kind, *game)
    if changes.saved_game:
        yield _SAVE_GAMES, _game_row(changes.saved_game)
    if changes.score:
        board, score, is_first = changes.score
        yield _SAVE_SCORES, (player_id, player.name_key, score, *board)
        if is_first:
            yield board_sizes.GROW, (*board, 1)
    if changes.revealed:
        yield _REVEAL, (player_id, *changes.revealed)
    if changes.reply:
        yield _KEEP_REPLIES, (player_id, *changes.reply)
