"""The casino's seeds: two secret ones in each player's row, and those revealed so far."""

from typing import NamedTuple

from sqlalchemy import select, update

from kermesse.storage.database import Transaction
from kermesse.storage.queries.players import THE_PLAYER, Player
from kermesse.storage.query import Query, given, insertion, matching, newest_first
from kermesse.storage.schema import players, revealed_seeds


class Revealed(NamedTuple):
    seed_number: int
    server_seed: str
    client_seed: str
    rounds: int


_REVEAL = insertion(revealed_seeds)
_FIELDS = ("server_seed", "next_server_seed", "client_seed", "seed_number", "nonce")
_REPLACE = Query(update(players).where(THE_PLAYER).values(given(*_FIELDS)))
_PAGE = newest_first(
    select(*(revealed_seeds.c[field] for field in Revealed._fields)).where(
        *matching(revealed_seeds, "player_id")
    ),
    revealed_seeds.c.seed_number,
)


def reveal(tx: Transaction, player: Player) -> Revealed:
    """Follow it with `replace`: a revealed seed must never be played."""
    revealed = Revealed(player.seed_number, player.server_seed, player.client_seed, player.nonce)
    tx.run(_REVEAL, player_id=player.id, **revealed._asdict())
    return revealed


def replace(
    tx: Transaction, player: Player, server_seed: str, next_server_seed: str, client_seed: str
) -> Player:
    renewed = player._replace(
        server_seed=server_seed,
        next_server_seed=next_server_seed,
        client_seed=client_seed,
        seed_number=player.seed_number + 1,
        nonce=0,
    )
    tx.run(_REPLACE, player_id=player.id, **{field: getattr(renewed, field) for field in _FIELDS})
    return renewed


def page(tx: Transaction, player_id: int, before: int, limit: int) -> list[Revealed]:
    rows = tx.rows(_PAGE, player_id=player_id, before=before, limit=limit)
    return list(map(Revealed._make, rows))
