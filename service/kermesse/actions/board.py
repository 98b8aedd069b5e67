"""What anyone may see: the board, and each player's profile."""

from jeux.rules.errors import Malformed
from jeux.rules.money import as_text
from kermesse.actions.seat import Answer, Seat
from kermesse.clock import rfc3339
from kermesse.errors import NotFound
from kermesse.names import name_key, to_name
from kermesse.storage.database import Transaction
from kermesse.storage.queries import board, players
from kermesse.storage.queries.players import Player


def read_board(tx: Transaction, limit: int, offset: int, around: str | None) -> Answer:
    total = board.size(tx)
    if around is not None:
        centred = board.position(tx, _find(tx, around)) - limit // 2
        offset = max(0, min(centred, total - limit))
    items: list[Answer] = []
    rank, previous_cents = 0, None
    for position, (name, balance_cents) in enumerate(board.page(tx, offset, limit), offset):
        if balance_cents != previous_cents:
            # Only the first row can be tied with players who are not on this page.
            rank = position + 1 if items else board.rank(tx, balance_cents)
        previous_cents = balance_cents
        items.append({"rank": rank, "name": name, "balance": as_text(balance_cents)})
    return {"items": items, "total": total}


def read_player(tx: Transaction, name: str, claim_imported: bool) -> Answer:
    player = _find(tx, name)
    return show_player(tx, player) | {"claimable": claim_imported and not player.password_hash}


def read_me(seat: Seat) -> Answer:
    return show_player(seat.tx, seat.player)


def show_player(tx: Transaction, player: Player) -> Answer:
    return {
        "name": player.name,
        "balance": as_text(player.balance_cents),
        "rank": board.rank(tx, player.balance_cents),
        "created_at": rfc3339(player.created_at_ms),
        "stats": players.stats(tx, player),
        "claimable": False,
    }


def _find(tx: Transaction, name: str) -> Player:
    try:
        player = players.by_name(tx, name_key(to_name(name)))
    except Malformed:
        player = None
    if player is None:
        raise NotFound("No player has this name.", "Personne ne porte ce nom.")
    return player
