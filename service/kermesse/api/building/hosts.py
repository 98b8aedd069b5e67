"""Runs a host's change for the site itself, which needs no key."""

from collections.abc import Callable
from typing import TypeVar

from kermesse.actions.context import InRoom, in_room
from kermesse.api.callers.host_log import log_changes
from kermesse.api.service import Service
from kermesse.storage.database import Transaction
from kermesse.threads.turns import ASKER, Asker

_T = TypeVar("_T")


async def write_as_host(
    service: Service, slug: str, action: Callable[[InRoom], _T], *, lock: bool = False
) -> _T:
    """Write in a room, and log what was changed once it is committed."""

    def run(tx: Transaction) -> tuple[_T, list[str]]:
        here = in_room(tx, service.house, slug, lock=lock)
        return action(here), here.journal

    ASKER.set(Asker(slug, "host"))
    answer, journal = await service.runner.write(run)
    log_changes(slug, journal)
    return answer
