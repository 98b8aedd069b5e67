"""Shared commits: the moves that wait take one transaction, and one sync to disk, together."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from kermesse.errors import Unavailable
from kermesse.threads.pools import resolve
from kermesse.threads.turns import ASKER, Asker, FairQueue

_Move = TypeVar("_Move")
_Result = TypeVar("_Result")

MAX_WAITING_MOVES = 2048
MAX_MOVES_PER_COMMIT = 128


class Postponed(Exception):
    """What a commit gives for a move that it has left to the next one."""


class Waiting(NamedTuple, Generic[_Move, _Result]):
    asker: Asker
    move: _Move
    answer: asyncio.Future[_Result]


class CommitQueue(Generic[_Move, _Result]):
    def __init__(self, commit: Callable[[list[_Move]], Sequence[_Result | Exception]]) -> None:
        """Queue for `commit`, which runs on a thread and gives each move's result or error."""
        self._commit = commit
        self._queue: FairQueue[Waiting[_Move, _Result]] = FairQueue(MAX_WAITING_MOVES)
        self._drainer: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, type(self).__name__)

    def submit(self, member: Hashable, move: _Move) -> asyncio.Future[_Result]:
        answer: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        asker = Asker(ASKER.get().room, member)
        if refused := self._queue.join(asker, Waiting(asker, move, answer)):
            resolve(refused.answer, Unavailable())
        if self._drainer is None or self._drainer.done():
            self._drainer = asyncio.create_task(self._drain())
        return answer

    async def close(self) -> None:
        if self._drainer:
            await self._drainer
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self._take_batch():
            moves = [waiting.move for waiting in batch]
            try:
                results = await loop.run_in_executor(self._thread, self._commit, moves)
            except Exception as error:
                # Those behind would each wait out the same fault in turn.
                batch += self._queue.take_all()
                results = [error] * len(batch)
            self._answer(batch, results)

    def _answer(
        self, batch: list[Waiting[_Move, _Result]], results: Sequence[_Result | Exception]
    ) -> None:
        postponed = []
        for waiting, result in zip(batch, results, strict=True):
            if isinstance(result, Postponed):
                postponed.append(waiting)
            else:
                resolve(waiting.answer, result)
        for waiting in reversed(postponed):
            self._queue.put_back(waiting.asker, waiting)

    def _take_batch(self) -> list[Waiting[_Move, _Result]]:
        """Take the next commit's moves. A player's second waits, as it must see the first."""
        due = list(islice(self._queue.in_turn(), MAX_MOVES_PER_COMMIT))
        return list(map(self._queue.take, due))
