"""Runs actions for the event loop: reads and rare writes on threads, moves in shared commits."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from kermesse.storage.database import LOCK_TIMEOUT_SECONDS, Database, Transaction
from kermesse.storage.lanes import Lane, PostgresLane, SqliteLane
from kermesse.storage.sqlite import Sqlite
from kermesse.workers import BoundedPool

_P = ParamSpec("_P")
_T = TypeVar("_T")

# While one lane waits for PostgreSQL, another has the processor.
_POSTGRES_LANES = 2


class Runner:
    def __init__(self, database: Database, on_commit: Callable[[int], None]) -> None:
        """`on_commit` is told how many moves shared each commit."""
        self._database = database
        self._readers = BoundedPool("read", 4, 2048, LOCK_TIMEOUT_SECONDS)
        self._writers = BoundedPool("write", 2, 512, LOCK_TIMEOUT_SECONDS)
        self._lanes: list[Lane] = (
            [SqliteLane(database, on_commit)]
            if isinstance(database, Sqlite)
            else [PostgresLane(database, on_commit) for _ in range(_POSTGRES_LANES)]
        )

    async def read(
        self, action: Callable[Concatenate[Transaction, _P], _T], *args: _P.args, **kw: _P.kwargs
    ) -> _T:
        def run() -> _T:
            with self._database.read() as tx:
                return action(tx, *args, **kw)

        return await self._readers.run(run)

    async def write(
        self, action: Callable[Concatenate[Transaction, _P], _T], *args: _P.args, **kw: _P.kwargs
    ) -> _T:
        """In a transaction of its own, so it may be slow and lock what it likes."""

        def run() -> _T:
            with self._database.write() as tx:
                return action(tx, *args, **kw)

        return await self._writers.run(run)

    async def move(
        self, player_id: int, token_hash: str, action: Callable[[Transaction], _T]
    ) -> _T:
        """The action is quick, locks only this player, and may be run again after a rollback."""
        return await self._lanes[player_id % len(self._lanes)].submit(player_id, token_hash, action)

    async def close(self) -> None:
        for lane in self._lanes:
            await lane.close()
        self._writers.close()
        self._readers.close()
        self._database.close()
