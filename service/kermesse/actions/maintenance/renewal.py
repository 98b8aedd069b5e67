"""Replaces the secrets that a restored database may share with its players."""

from dataclasses import dataclass

from jeux.rules.draws import new_seed
from kermesse.actions.hosting.rooms import MAX_ROOMS
from kermesse.actions.hosting.seasons import has_a_board_to_keep
from kermesse.actions.play.fairness import retire_seed
from kermesse.storage.database import Database, Transaction
from kermesse.storage.queries import games, host_passes, players, rooms, seasons, tokens
from kermesse.storage.queries.changes import Changes, store
from kermesse.storage.query import AFTER_EVERY_NUMBER
from kermesse.storage.steps import PLAYERS_PER_STEP, take_all_steps
from kermesse.system.clock import now_ms


@dataclass
class Renewal:
    games_closed: int = 0
    keys_ended: int = 0


def renew_secrets(database: Database) -> Renewal:
    """End tokens and keys, replace the casino's seeds, and close the games in play.

    After a restore, players may know seeds that the database takes for secret. If it is cut short,
    it can be run again.
    """
    with database.write() as tx:
        host_passes.end_all(tx)
        renewal, seeded, last_id = Renewal(keys_ended=rooms.end_keys(tx)), rooms.seeded(tx), 0

    def renew_some_players(tx: Transaction) -> bool:
        nonlocal last_id
        some = players.lock_after(tx, last_id, PLAYERS_PER_STEP)
        # A seeded room's secrets follow from its seed, and no others could take their place.
        store(tx, [_with_new_seeds(player) for player in some if player.room_id not in seeded])
        renewal.games_closed += games.close_all(
            tx, [each.id for each in some], "renew_secrets", now_ms()
        )
        last_id = some[-1].id if some else last_id
        return len(some) == PLAYERS_PER_STEP

    take_all_steps(database, tokens.end_some)
    _keep_final_boards(database)
    take_all_steps(database, renew_some_players)
    return renewal


def _keep_final_boards(database: Database) -> None:
    """Store the boards of seasons that are over, which the stakes of closed hands would change."""
    with database.read() as tx:
        every_room = rooms.page(tx, AFTER_EVERY_NUMBER, MAX_ROOMS)
    for slug in (room.slug for room in every_room if has_a_board_to_keep(room, now_ms())):
        with database.write() as tx:
            rooms.lock(tx, slug)
            if (room := rooms.find(tx, slug)) and has_a_board_to_keep(room, now_ms()):
                seasons.keep_board(tx, room)


def _with_new_seeds(player: players.Player) -> Changes:
    renewed, revealed = retire_seed(player, new_seed(), new_seed())
    # Its rounds can only ever be verified if the seed is told.
    return Changes(renewed, has_new_seeds=True, revealed=revealed if player.nonce else None)
