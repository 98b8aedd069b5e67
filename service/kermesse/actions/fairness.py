"""The casino's commitments, and the rotation that reveals a seed."""

from functools import partial

from jeux.rules.draws import new_seed, sha256_hex
from kermesse.actions.pages import Page
from kermesse.actions.seat import Answer, Seat
from kermesse.storage.queries import seeds
from kermesse.storage.queries.players import Player


def read_commitments(seat: Seat) -> Answer:
    return _show_commitments(seat.player)


def rotate(seat: Seat, client_seed: str | None) -> Answer:
    """The seed that takes over was committed to before the player chose theirs."""
    player = seat.player
    revealed = seeds.reveal(seat.tx, player)
    renewed = seeds.replace(
        seat.tx, player, player.next_server_seed, new_seed(), client_seed or player.client_seed
    )
    return _show_commitments(renewed) | {"revealed": _show_revealed(revealed)}


def list_revealed(seat: Seat, page: Page) -> Answer:
    return page.of(partial(seeds.page, seat.tx, seat.player.id), _show_revealed)


def _show_commitments(player: Player) -> Answer:
    return {
        "server_seed_hash": sha256_hex(player.server_seed),
        "next_server_seed_hash": sha256_hex(player.next_server_seed),
        "client_seed": player.client_seed,
        "nonce": player.nonce,
    }


def _show_revealed(revealed: seeds.Revealed) -> Answer:
    return {
        "server_seed": revealed.server_seed,
        "server_seed_hash": sha256_hex(revealed.server_seed),
        "client_seed": revealed.client_seed,
        "rounds": revealed.rounds,
    }
