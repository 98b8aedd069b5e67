"""The operator's use cases, and the purge that keeps tables from growing for ever."""

from dataclasses import dataclass

from jeux.rules.draws import new_seed
from jeux.rules.money import as_text
from kermesse.actions.duel import BATTLES
from kermesse.actions.games import GameKind
from kermesse.actions.pendu import GAMES
from kermesse.clock import now_ms
from kermesse.errors import OperatorError
from kermesse.names import name_key
from kermesse.storage.database import Database, Transaction
from kermesse.storage.queries import board, games, ledger, players, replies, seeds, tokens
from kermesse.storage.queries.players import Player
from kermesse.storage.registry import State

_ROWS_AT_A_TIME = 1000
_PURGE_EVERY_SECONDS = 60


@dataclass(frozen=True)
class Audit:
    players: int
    entries: int
    mismatches: list[str]


def probe(tx: Transaction) -> None:
    """Raises unless the database answers."""
    board.page(tx, offset=0, limit=1)


def find_player(tx: Transaction, name: str, *, lock: bool) -> Player:
    player = players.by_name(tx, name_key(name), lock=lock)
    if player is None:
        raise OperatorError(f"no player is named {name}")
    return player


def set_password(tx: Transaction, name: str, password_hash: str) -> None:
    player = find_player(tx, name, lock=True)
    players.set_password(tx, player, password_hash)
    tokens.end_for_player(tx, player.id)


def set_balance(tx: Transaction, name: str, balance_cents: int) -> Player:
    """Gives the player as they were."""
    player = find_player(tx, name, lock=True)
    ledger.set_balance(tx, player, "adjustment", balance_cents, now_ms())
    return player


def audit(tx: Transaction) -> Audit:
    wrong_balances = [
        f"{name}: the balance is {as_text(balance)}, but the ledger adds up to {as_text(total)}"
        for name, balance, total in ledger.wrong_balances(tx)
    ]
    broken_chains = [
        f"{name}: the balance in entry {entry_id} does not follow from the entry before"
        for name, entry_id in ledger.broken_chains(tx)
    ]
    return Audit(board.size(tx), ledger.size(tx), wrong_balances + broken_chains)


def renew_secrets(tx: Transaction) -> int:
    """After a restore, players may know seeds that the database takes for secret.

    Gives the number of games closed.
    """
    last_id = 0
    while batch := players.lock_after(tx, last_id, _ROWS_AT_A_TIME):
        for player in batch:
            # Its rounds can only ever be verified if the seed is told.
            if player.nonce:
                seeds.reveal(tx, player)
            seeds.replace(tx, player, new_seed(), new_seed(), player.client_seed)
        last_id = batch[-1].id
    tokens.end_all(tx)
    return _close_games(tx, GAMES) + _close_games(tx, BATTLES)


def purge(database: Database) -> float:
    """Delete some expired tokens and idempotency keys. Gives the seconds until the next turn."""
    with database.write() as tx:
        purged = [table.purge(tx, now_ms(), _ROWS_AT_A_TIME) for table in (tokens, replies)]
    return 0.02 if _ROWS_AT_A_TIME in purged else _PURGE_EVERY_SECONDS


def _close_games(tx: Transaction, kind: GameKind[State]) -> int:
    registry = kind.registry
    rows = games.all_in_play(tx, registry.kind)
    for game in map(registry.load, rows):
        registry.save(tx, game, kind.give_up(game.state))
    return len(rows)
