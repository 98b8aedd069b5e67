"""Takes each room's large bodies one at a time, with a rest after each.

FastAPI validates a body on the event loop, where every other room waits for it.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from kermesse.api.http.bodies import JsonRequest
from kermesse.errors import Unavailable

MAX_WAITING_IN_A_ROOM = 32

_LONGEST_REST_SECONDS = 0.25


@dataclass
class _Gate:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0

    def open(self) -> None:
        self.lock.release()


class LargeBodies:
    def __init__(self) -> None:
        self._gates: WeakValueDictionary[str, _Gate] = WeakValueDictionary()

    @asynccontextmanager
    async def turn_of(self, room: str, request: JsonRequest) -> AsyncIterator[None]:
        gate = self._gates.setdefault(room, _Gate())
        if gate.waiting >= MAX_WAITING_IN_A_ROOM:
            # Refused at once, a flood would only send its next megabyte sooner.
            await asyncio.sleep(Unavailable.retry_after_seconds)
            raise Unavailable
        gate.waiting += 1
        try:
            await request.unless_gone(gate.lock.acquire())
        finally:
            gate.waiting -= 1
        began = time.monotonic()
        try:
            yield
        finally:
            rest_seconds = min(time.monotonic() - began, _LONGEST_REST_SECONDS)
            asyncio.get_running_loop().call_later(rest_seconds, gate.open)
