"""Has threads hand the GIL over sooner, for as long as one of them may be at long work.

Beside such a thread, a move waits a whole switch interval at each system call. Left short for
good, the interval would cost two workers a tenth of their moves.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Windows counts this wait in whole milliseconds, and would spin at 0.
_SHORT_INTERVAL_SECONDS = 0.001 if sys.platform == "win32" else 0.0003

is_ours_to_tune = False
"""The interval is the whole process's, so only `kermesse serve` sets this."""

_lock = threading.Lock()
_intervals_before: list[float] = []


@contextmanager
def handed_over_sooner() -> Iterator[None]:
    """Whichever thread leaves last puts back the interval that the first one found."""
    if not is_ours_to_tune:
        yield
        return
    with _lock:
        _intervals_before.append(sys.getswitchinterval())
        sys.setswitchinterval(_SHORT_INTERVAL_SECONDS)
    try:
        yield
    finally:
        with _lock:
            sys.setswitchinterval(_intervals_before.pop())
