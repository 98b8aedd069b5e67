"""Shared commits: the moves that wait take one transaction, and one sync to disk, together."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, NamedTuple, TypeVar

from kermesse.errors import Unavailable

_Move = TypeVar("_Move")
_Result = TypeVar("_Result")

MAX_WAITING_MOVES = 2048
MAX_MOVES_PER_COMMIT = 128


class _Waiting(NamedTuple, Generic[_Move, _Result]):
    player_id: int
    move: _Move
    answer: asyncio.Future[_Result]


class CommitQueue(Generic[_Move, _Result]):
    def __init__(self, commit: Callable[[list[_Move]], Sequence[_Result | Exception]]) -> None:
        """Queue for `commit`, which runs on a thread and gives each move's result or error."""
        self._commit = commit
        self._waiting: list[_Waiting[_Move, _Result]] = []
        self._drainer: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "commit")

    def submit(self, player_id: int, move: _Move) -> asyncio.Future[_Result]:
        if len(self._waiting) >= MAX_WAITING_MOVES:
            raise Unavailable
        answer: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(player_id, move, answer))
        if self._drainer is None or self._drainer.done():
            self._drainer = asyncio.create_task(self._drain())
        return answer

    async def close(self) -> None:
        if self._drainer:
            await self._drainer
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self._take_one_for_each_player():
            moves = [waiting.move for waiting in batch]
            try:
                results = await loop.run_in_executor(self._thread, self._commit, moves)
            except Exception as error:
                # Those behind would each wait out the same fault in turn.
                batch, self._waiting = batch + self._waiting, []
                results = [error] * len(batch)
            for waiting, result in zip(batch, results, strict=True):
                if waiting.answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    waiting.answer.set_exception(result)
                else:
                    waiting.answer.set_result(result)

    def _take_one_for_each_player(self) -> list[_Waiting[_Move, _Result]]:
        """Take the next commit's moves. A player's second waits, as it must see the first."""
        taken: dict[int, _Waiting[_Move, _Result]] = {}
        left = []
        for waiting in self._waiting:
            if waiting.player_id in taken or len(taken) == MAX_MOVES_PER_COMMIT:
                left.append(waiting)
            else:
                taken[waiting.player_id] = waiting
        self._waiting = left
        return list(taken.values())
