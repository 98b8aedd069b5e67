"""Holds the requests that wait for an event, at the cost of one short read for all of them.

It polls, since PostgreSQL's LISTEN does not pass through PgBouncer and SQLite has nothing like it.
"""

import asyncio
from contextvars import Context

from kermesse.storage.queries import events
from kermesse.storage.runner import Runner

_POLL_SECONDS = 0.25


class FeedWatch:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._watched: set[int] = set()
        self._poll: asyncio.Task[dict[int, int]] | None = None

    async def has_news(self, room_id: int, cursor: str) -> bool:
        """Wait for the next poll, and tell whether the room has an event after this cursor."""
        self._watched.add(room_id)
        if self._poll is None or self._poll.done():
            # In a context of its own, so that it does not wait for this room's turn.
            self._poll = asyncio.create_task(self._read_last_ids(), context=Context())
        return (await asyncio.shield(self._poll)).get(room_id, 0) > int(cursor)

    async def close(self) -> None:
        if self._poll:
            self._poll.cancel()
            await asyncio.gather(self._poll, return_exceptions=True)

    async def _read_last_ids(self) -> dict[int, int]:
        await asyncio.sleep(_POLL_SECONDS)
        room_ids, self._watched = self._watched, set()
        return await self._runner.read(lambda tx: events.last_ids(tx, room_ids))
