"""What a server does in the background: score.txt, purges, and long work left unfinished."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from kermesse.actions.maintenance.store import open_store_to_serve
from kermesse.actions.maintenance.upkeep import continue_long_work, purge
from kermesse.settings import Settings
from kermesse.storage.folder import ChoreLock, DataFolder
from kermesse.workers import repeating


@contextmanager
def open_store_with_upkeep(settings: Settings) -> Iterator[None]:
    """Open the store, and keep it and score.txt up to date. Several processes may do so at once."""
    folder = DataFolder(settings.data_dir)
    with (
        open_store_to_serve(settings) as (database, mirror),
        folder.lock_for("purge") as purge_lock,
        folder.lock_for("work") as work_lock,
    ):
        purging = _in_turns(purge_lock, partial(purge, database), idle_seconds=60)
        working = _in_turns(work_lock, partial(continue_long_work, database), idle_seconds=1)
        with (
            repeating("Saving score.txt", mirror.save_if_changed, retry_seconds=1),
            repeating("The purge", purging, retry_seconds=60),
            repeating("The upkeep", working, retry_seconds=1),
        ):
            yield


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
