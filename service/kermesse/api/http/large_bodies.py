"""Takes each room's large bodies one at a time, with a rest after each.

FastAPI validates a body on the event loop, where every other room waits for it.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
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
    async def turn_of(
        self, room: str, request: JsonRequest, most_bytes: int
    ) -> AsyncIterator[None]:
        """Load the rest of a body, then wait its turn. It has a place from now, whole or not."""
        gate = self._gates.setdefault(room, _Gate())
        if gate.waiting >= MAX_WAITING_IN_A_ROOM:
            # Refused at once, a flood would only send its next megabyte sooner.
            with suppress(TimeoutError):
                async with asyncio.timeout(Unavailable.retry_after_seconds):
                    await request.discard_body()
                    await asyncio.Event().wait()
            raise Unavailable
        gate.waiting += 1
        try:
            await request.load_body(most_bytes)
            await request.unless_gone(gate.lock.acquire())
        finally:
            gate.waiting -= 1
        began = time.monotonic()
        try:
            yield
        finally:
            rest_seconds = min(time.monotonic() - began, _LONGEST_REST_SECONDS)
            asyncio.get_running_loop().call_later(rest_seconds, gate.open)
