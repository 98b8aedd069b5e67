"""What a server does in the background: score.txt, purges, and long work left unfinished."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from filelock import Timeout

from kermesse.actions.store import open_store_to_serve
from kermesse.actions.upkeep import continue_long_work, purge
from kermesse.settings import Settings
from kermesse.storage.folder import DataFolder
from kermesse.workers import repeating


@contextmanager
def open_store_with_upkeep(settings: Settings) -> Iterator[None]:
    """Open the store, and keep it and score.txt up to date. Several processes may do so at once."""
    in_turns = partial(_in_turns, DataFolder(settings.data_dir))
    with open_store_to_serve(settings) as (database, mirror):
        purging = in_turns("purge", partial(purge, database), idle_seconds=60)
        working = in_turns("work", partial(continue_long_work, database), idle_seconds=1)
        with (
            repeating("Saving score.txt", mirror.save_if_changed, retry_seconds=1),
            repeating("The purge", purging, retry_seconds=60),
            repeating("The upkeep", working, retry_seconds=1),
        ):
            yield


def _in_turns(
    folder: DataFolder, name: str, take_step: Callable[[], float | None], idle_seconds: float
) -> Callable[[], float]:
    """Make a chore whose pauses hold for every process, or together they would leave play none."""
    turn = folder.lock_for(name)

    def chore() -> float:
        with suppress(Timeout), turn:
            if (pause_seconds := take_step()) is not None:
                time.sleep(pause_seconds)
                return 0
        return idle_seconds

    return chore
