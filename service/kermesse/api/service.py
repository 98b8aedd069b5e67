"""The parts that one process shares among its requests, from start-up to shutdown."""

from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager
from typing import Any

from fastapi import FastAPI
from fastapi.requests import HTTPConnection
from starlette.routing import Mount

from kermesse.actions.house import House
from kermesse.actions.idempotency import Outcome
from kermesse.actions.maintenance.store import load_house, open_store_to_serve
from kermesse.actions.maintenance.upkeep import keeping_up
from kermesse.actions.play.moves import Move, MoveCommitter
from kermesse.actions.players.accounts import Accounts
from kermesse.api.callers.credentials import RecentTokens
from kermesse.api.callers.limits import Limits
from kermesse.api.http.large_bodies import LargeBodies
from kermesse.api.http.metrics import Metrics
from kermesse.errors import Unavailable
from kermesse.settings import Settings
from kermesse.storage.commit_queue import CommitQueue
from kermesse.storage.feed_watch import FeedWatch
from kermesse.storage.folder import DataFolder, database_for
from kermesse.storage.host_key import HostKey
from kermesse.storage.runner import Runner
from kermesse.system.logs import keep_tokens_out_of_uvicorns_log
from kermesse.threads.pools import BoundedPool, Shares

_NOT_STARTED = (
    "Kermesse's lifespan is not running. Use `with TestClient(app)`, or give the app that mounts "
    "it `lifespan=app.router.lifespan_context`."
)


class Service:
    def __init__(self, settings: Settings, house: House, metrics: Metrics) -> None:
        self.settings = settings
        self.house = house
        self.metrics = metrics
        self.host_key = HostKey(settings)
        self.limits = Limits(settings)
        self.large_bodies = LargeBodies()
        self.recent_tokens = RecentTokens()
        self._database = database_for(settings)
        self._committer = MoveCommitter(self._database, house)
        self.moves = CommitQueue(self._commit)
        self.runner = Runner(self._database)
        self.feed_watch = FeedWatch(self.runner)
        self.file_readers = BoundedPool(
            "file", Shares(threads=3, per_room=1), capacity=64, patience_seconds=30
        )
        self.accounts = Accounts(self.runner, house, settings.password_iterations)

    async def aclose(self) -> None:
        await self.feed_watch.close()
        self.accounts.close()
        self.file_readers.close()
        await self.moves.close()
        await self.runner.close()
        self._database.close()

    def _commit(self, moves: Sequence[Move]) -> list[Outcome[Any] | Exception]:
        outcomes = self._committer.commit(moves)
        self.metrics.count_commit(len(moves))
        return outcomes


@asynccontextmanager
async def open_service(settings: Settings, metrics: Metrics) -> AsyncIterator[Service]:
    """Open and migrate the store, keep it up while the block runs, and save score.txt after."""
    keep_tokens_out_of_uvicorns_log()
    house = load_house(settings)
    with (
        open_store_to_serve(settings, house) as (database, mirror),
        keeping_up(DataFolder(settings.data_dir), database, mirror),
    ):
        async with aclosing(Service(settings, house, metrics)) as service:
            yield service


def kermesse_apps(app: object) -> dict[str, FastAPI]:
    """Give the apps of `create_app` that this one is or mounts, by the path that leads to each."""
    if isinstance(app, FastAPI) and hasattr(app.state, "kermesse_services"):
        return {"": app}
    mounts = (route for route in getattr(app, "routes", ()) if isinstance(route, Mount))
    return {
        mount.path + path: found
        for mount in mounts
        for path, found in kermesse_apps(mount.app).items()
    }


def service_of(connection: HTTPConnection) -> Service:
    """Find the service of the request's app, or of the one that it mounts."""
    apps = list(kermesse_apps(connection.app).values())
    if len(apps) != 1:
        raise RuntimeError(f"This route's app must be Kermesse, or mount one: it has {len(apps)}.")
    services: list[Service] = apps[0].state.kermesse_services
    if not services:
        raise Unavailable(_NOT_STARTED)
    return services[-1]
