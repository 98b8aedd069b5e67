"""Work on the whole database: the audit, new secrets, and what is done in the background."""

from dataclasses import dataclass
from functools import partial

from jeux.rules.draws import new_seed
from jeux.rules.money import as_text
from kermesse.actions.play.fairness import retire_seed
from kermesse.clock import now_ms
from kermesse.storage.database import Database, Transaction
from kermesse.storage.queries import audit as audit_queries
from kermesse.storage.queries import games, players, removal, rooms, seasons, tokens
from kermesse.storage.queries.changes import Changes, store
from kermesse.storage.steps import PLAYERS_PER_STEP, Step, take_all_steps, take_step


@dataclass(frozen=True)
class Audit:
    players: int
    entries: int
    mismatches: list[str]


@dataclass
class Renewal:
    games_closed: int = 0
    keys_ended: int = 0


def probe(tx: Transaction) -> None:
    """Raises unless the database answers."""
    rooms.find(tx, rooms.MAIN)


def audit(tx: Transaction) -> Audit:
    def who(slug: str, name: str) -> str:
        return name if slug == rooms.MAIN else f"{name}, in room {slug}"

    wrong_balances = [
        f"{who(slug, name)}: the balance is {as_text(balance)}, "
        f"but the ledger adds up to {as_text(total)}"
        for slug, name, balance, total in audit_queries.wrong_balances(tx)
    ]
    broken_chains = [
        f"{who(slug, name)}: the balance in entry {entry_id} does not follow from the entry before"
        for slug, name, entry_id in audit_queries.broken_chains(tx)
    ]
    return Audit(*audit_queries.sizes(tx), wrong_balances + broken_chains)


def renew_secrets(database: Database) -> Renewal:
    """End tokens and keys, replace the casino's seeds, and close the games in play.

    After a restore, players may know seeds that the database takes for secret. If it is cut short,
    it can be run again.
    """
    with database.write() as tx:
        renewal, seeded, last_id = Renewal(keys_ended=rooms.end_keys(tx)), rooms.seeded(tx), 0

    def renew_some_players(tx: Transaction) -> bool:
        nonlocal last_id
        some = players.lock_after(tx, last_id, PLAYERS_PER_STEP)
        # A seeded room's secrets follow from its seed, and no others could take their place.
        store(tx, [_with_new_seeds(player) for player in some if player.room_id not in seeded])
        renewal.games_closed += games.close_all(tx, [each.id for each in some], "renew_secrets")
        last_id = some[-1].id if some else last_id
        return len(some) == PLAYERS_PER_STEP

    take_all_steps(database, tokens.end_some)
    take_all_steps(database, renew_some_players)
    return renewal


def purge(database: Database) -> float | None:
    """Delete some expired tokens and keys. Gives the seconds to pause, or None once done."""
    return take_step(database, lambda tx: removal.purge_some(tx, now_ms()), rest=4)


def continue_long_work(database: Database) -> float | None:
    """Take a step of anyone's new season or deletion. Gives the seconds to pause, or None."""
    step = _unfinished(database)
    return take_step(database, step) if step else None


def finish_seasons(database: Database) -> None:
    with database.read() as tx:
        resetting = rooms.resetting(tx)
    for room_id in resetting:
        take_all_steps(database, partial(seasons.reset_some_players, room_id=room_id))


def finish_deletions(database: Database) -> None:
    take_all_steps(database, removal.sweep_some)


def _unfinished(database: Database) -> Step | None:
    with database.read() as tx:
        if resetting := rooms.resetting(tx):
            return partial(seasons.reset_some_players, room_id=resetting[0])
        return removal.sweep_some if removal.is_anything_hidden(tx) else None


def _with_new_seeds(player: players.Player) -> Changes:
    renewed, revealed = retire_seed(player, new_seed(), new_seed())
    # Its rounds can only ever be verified if the seed is told.
    return Changes(renewed, has_new_seeds=True, revealed=revealed if player.nonce else None)
