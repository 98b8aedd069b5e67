"""What a server does in the background: score.txt, purges, and long work left unfinished."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from kermesse.actions.feed import EVENT_LIFE_MS
from kermesse.storage.database import Database, Transaction
from kermesse.storage.downloads import sweep_downloads
from kermesse.storage.folder import ChoreLock, DataFolder
from kermesse.storage.queries import events, removal, rooms, seasons
from kermesse.storage.score_file import ScoreMirror
from kermesse.storage.steps import Step, take_all_steps, take_step
from kermesse.storage.tidying import keeping_tidy
from kermesse.system.clock import now_ms
from kermesse.threads.chores import repeating


@contextmanager
def keeping_up(folder: DataFolder, database: Database, mirror: ScoreMirror) -> Iterator[None]:
    """Keep the database and score.txt up to date. Several processes may do so at once."""
    with folder.lock_for("purge") as purge_lock, folder.lock_for("work") as work_lock:
        purging = _in_turns(purge_lock, partial(purge, database), idle_seconds=60)
        working = _in_turns(work_lock, partial(continue_long_work, database), idle_seconds=1)
        with (
            repeating("The sweep of files", partial(_sweep_files, folder), retry_seconds=60),
            keeping_tidy(database),
            repeating("Saving score.txt", mirror.save_if_changed, retry_seconds=1),
            repeating("The purge", purging, retry_seconds=60),
            repeating("The upkeep", working, retry_seconds=1),
        ):
            yield


def probe(tx: Transaction) -> None:
    """Raises unless the database answers."""
    rooms.find(tx, rooms.MAIN)


def purge(database: Database) -> float | None:
    """Delete some expired tokens, keys and events. Gives the seconds to pause, or None."""

    def step(tx: Transaction) -> bool:
        now = now_ms()
        return any([removal.purge_some(tx, now), events.purge_some(tx, now - EVENT_LIFE_MS)])

    return take_step(database, step, rest=4)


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


def _sweep_files(folder: DataFolder) -> float:
    sweep_downloads(folder)
    return 30


def _unfinished(database: Database) -> Step | None:
    with database.read() as tx:
        if resetting := rooms.resetting(tx):
            return partial(seasons.reset_some_players, room_id=resetting[0])
        return removal.sweep_some if removal.is_anything_hidden(tx) else None


def _in_turns(
    lock: ChoreLock, take_step: Callable[[], float | None], idle_seconds: float
) -> Callable[[], float]:
    """Make a chore whose pauses hold for every process, or together they would leave play none."""

    def chore() -> float:
        with lock.attempt() as is_our_turn:
            if is_our_turn and (pause_seconds := take_step()) is not None:
                time.sleep(pause_seconds)
                return 0
        return idle_seconds

    return chore
