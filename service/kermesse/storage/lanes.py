"""Group commit: the moves that wait in a lane share one transaction, and one sync to disk."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from kermesse.clock import now_ms
from kermesse.errors import Unavailable
from kermesse.storage.database import (
    LOCK_TIMEOUT_SECONDS,
    Database,
    Deadlock,
    QueryFailed,
    StorageDown,
    Transaction,
)
from kermesse.storage.queries import batches
from kermesse.storage.sqlite import LOCK_POLL_SECONDS, Sqlite

_T = TypeVar("_T")

MAX_WAITING_MOVES = 2048
MAX_MOVES_PER_COMMIT = 128


@dataclass(slots=True)
class _Move:
    player_id: int
    token_hash: str
    action: Callable[[Transaction], Any]
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None
    dropped: bool = False


class Lane(ABC):
    def __init__(self, on_commit: Callable[[int], None]) -> None:
        self._on_commit = on_commit
        self._waiting: list[_Move] = []
        self._drainer: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "commit")

    def submit(
        self, player_id: int, token_hash: str, action: Callable[[Transaction], _T]
    ) -> asyncio.Future[_T]:
        if len(self._waiting) >= MAX_WAITING_MOVES:
            raise Unavailable
        answer: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Move(player_id, token_hash, action, answer))
        if self._drainer is None or self._drainer.done():
            self._drainer = asyncio.create_task(self._drain())
        return answer

    async def close(self) -> None:
        if self._drainer:
            await self._drainer
        self._thread.shutdown()

    @abstractmethod
    async def _try_commit(self, moves: list[_Move]) -> bool:
        """Play the moves and commit; or roll back, and give False to have them played again."""

    async def _drain(self) -> None:
        while moves := self._waiting[:MAX_MOVES_PER_COMMIT]:
            del self._waiting[:MAX_MOVES_PER_COMMIT]
            try:
                while not await self._try_commit(moves):
                    pass
            except Exception as error:
                # Those behind would each wait out the same fault in turn.
                moves += self._waiting
                self._waiting.clear()
                for move in moves:
                    move.error = error
            else:
                self._on_commit(len(moves))
            for move in moves:
                _answer(move)


class SqliteLane(Lane):
    """Statements run on the event loop, and only the sync to disk on a thread.

    They take microseconds, far less than a thread would spend winning back the GIL after each.
    """

    def __init__(self, database: Sqlite, on_commit: Callable[[int], None]) -> None:
        super().__init__(on_commit)
        self._database = database

    async def _try_commit(self, moves: list[_Move]) -> bool:
        deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
        while not (tx := self._database.try_begin(writing=True, deadline=deadline)):
            await asyncio.sleep(LOCK_POLL_SECONDS)
        with tx:
            if not _play(tx, moves):
                return False
            await asyncio.get_running_loop().run_in_executor(self._thread, tx.commit)
        return True


class PostgresLane(Lane):
    """Any statement may wait for the network or a lock, so all of them run on a thread."""

    def __init__(self, database: Database, on_commit: Callable[[int], None]) -> None:
        super().__init__(on_commit)
        self._database = database

    async def _try_commit(self, moves: list[_Move]) -> bool:
        def play_and_commit() -> bool:
            try:
                return self._play_and_commit(moves, hold_rounds=True)
            except QueryFailed:
                # Only when they are written one by one can the round at fault be told apart.
                return self._play_and_commit(moves, hold_rounds=False)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, play_and_commit)
        except Deadlock:
            return False

    def _play_and_commit(self, moves: list[_Move], *, hold_rounds: bool) -> bool:
        movers = [(move.player_id, move.token_hash) for move in moves if not move.dropped]
        with self._database.begin(writing=True) as tx:
            batches.lock_players(tx, movers, now_ms(), hold_rounds=hold_rounds)
            if not _play(tx, moves):
                return False
            batches.write_held_rounds(tx)
            tx.commit()
        return True


def _play(tx: Transaction, moves: list[_Move]) -> bool:
    """False if the transaction is spoiled.

    Moves are refused before they write, so a savepoint for each would nearly always be wasted.
    The rare one that fails half done is dropped, and the others are played again without it.
    """
    for move in moves:
        if move.dropped:
            continue
        changes_before = tx.changes
        try:
            move.result, move.error = move.action(tx), None
        except StorageDown:
            raise
        except Exception as error:
            move.error = error
            if tx.changes != changes_before:
                move.dropped = True
                return False
    return True


def _answer(move: _Move) -> None:
    if move.answer.cancelled():
        return
    if move.error:
        move.answer.set_exception(move.error)
    else:
        move.answer.set_result(move.result)
