"""The casino's commitments, and the rotation that reveals a seed."""

from functools import partial
from typing import Annotated

from jeux.rules.draws import casino_seed, sha256_hex
from jeux.rules.shapes import Doc, Hex64, TypedDict
from kermesse.actions.answers import NewestFirst, NextCursor, Page
from kermesse.actions.context import AsPlayer
from kermesse.actions.play.moves import Decision, Snapshot
from kermesse.storage.queries import seeds
from kermesse.storage.queries.changes import Changes
from kermesse.storage.queries.players import Player


class Commitments(TypedDict):
    server_seed_hash: Hex64
    next_server_seed_hash: Hex64
    client_seed: str
    nonce: Annotated[int, Doc("That of the next round.")]


class RevealedSeed(TypedDict):
    server_seed: Hex64
    server_seed_hash: Hex64
    client_seed: str
    rounds: int


class Rotation(Commitments):
    revealed: RevealedSeed


class RevealedSeeds(TypedDict):
    items: NewestFirst[RevealedSeed]
    next: NextCursor


def read_commitments(me: AsPlayer) -> Commitments:
    return _show_commitments(me.player)


def rotate(snapshot: Snapshot, client_seed: str | None) -> Decision[Rotation]:
    """Reveal the seed in play, and start the next.

    The seed that takes over was committed to before the player chose theirs.
    """
    player = snapshot.player
    following = casino_seed(snapshot.room.seed, player.seed_number + 2)
    renewed, revealed = retire_seed(player, player.next_server_seed, following)
    renewed = renewed._replace(client_seed=client_seed or player.client_seed)
    answer: Rotation = {**_show_commitments(renewed), "revealed": _show_revealed(revealed)}
    return Decision(answer, Changes(renewed, has_new_seeds=True, revealed=revealed))


def retire_seed(player: Player, successor: str, following: str) -> tuple[Player, seeds.Revealed]:
    revealed = seeds.Revealed(
        player.seed_number, player.server_seed, player.client_seed, player.nonce
    )
    renewed = player._replace(
        server_seed=successor,
        next_server_seed=following,
        seed_number=player.seed_number + 1,
        nonce=0,
    )
    return renewed, revealed


def list_revealed(me: AsPlayer, page: Page) -> RevealedSeeds:
    return page.of(partial(seeds.page, me.tx, me.player.id), _show_revealed)


def _show_commitments(player: Player) -> Commitments:
    return {
        "server_seed_hash": sha256_hex(player.server_seed),
        "next_server_seed_hash": sha256_hex(player.next_server_seed),
        "client_seed": player.client_seed,
        "nonce": player.nonce,
    }


def _show_revealed(revealed: seeds.Revealed) -> RevealedSeed:
    return {
        "server_seed": revealed.server_seed,
        "server_seed_hash": sha256_hex(revealed.server_seed),
        "client_seed": revealed.client_seed,
        "rounds": revealed.rounds,
    }
