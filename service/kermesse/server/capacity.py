"""How many connections a worker keeps, and which one gives its place to a newcomer."""

import asyncio
import logging
import sys
from collections import OrderedDict

MAX_CONNECTIONS = 20_000

_OWN_FILES = 64

_log = logging.getLogger(__name__)


class Capacity:
    """Keeps connections in two queues, oldest news first: the silent, and those owed an answer."""

    def __init__(self) -> None:
        self._most = _most_connections()
        self._silent: OrderedDict[asyncio.Transport, None] = OrderedDict()
        self._owed: OrderedDict[asyncio.Transport, None] = OrderedDict()
        self._has_warned = False

    def note(self, transport: asyncio.Transport, *, is_owed: bool) -> None:
        self.forget(transport)
        (self._owed if is_owed else self._silent)[transport] = None

    def forget(self, transport: asyncio.Transport) -> None:
        self._silent.pop(transport, None)
        self._owed.pop(transport, None)

    def make_room(self, connections: int) -> None:
        """Past the bound, drop the first of the longer queue, so neither crowds the other out."""
        if connections <= self._most:
            return
        if not self._has_warned:
            _log.warning("Over %d connections are open: the longest silent are closed", self._most)
            self._has_warned = True
        transport, _ = max(self._silent, self._owed, key=len).popitem(last=False)
        transport.abort()


def _most_connections() -> int:
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    open_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if open_files == resource.RLIM_INFINITY:
        return MAX_CONNECTIONS
    # Each may hold a second file: the one that it is sent.
    return min(MAX_CONNECTIONS, max(open_files - _OWN_FILES, open_files // 2) // 2)
