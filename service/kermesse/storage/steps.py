"""Long work as short transactions, so that play goes on between them."""

import time
from collections.abc import Callable

from kermesse.storage.database import Database, Transaction

PLAYERS_PER_STEP = 1000
ROWS_PER_STEP = 2000

# Long enough for a writer that polls for the lock to find it free.
_LEAST_PAUSE_SECONDS = 0.003

Step = Callable[[Transaction], bool]
"""Does a bounded part of some work, and gives True if more may be left."""


def take_step(database: Database, step: Step, *, rest: float = 1) -> float | None:
    """Take one step in a transaction of its own.

    Give the seconds to leave to others, `rest` times the step's own, or None after the last.
    """
    with database.write() as tx:
        started = time.monotonic()
        is_unfinished = step(tx)
    return rest * (time.monotonic() - started) + _LEAST_PAUSE_SECONDS if is_unfinished else None


def take_all_steps(database: Database, step: Step, *, rest: float = 1) -> None:
    while (pause_seconds := take_step(database, step, rest=rest)) is not None:
        time.sleep(pause_seconds)
