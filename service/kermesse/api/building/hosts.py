"""Runs a host's change for the site itself, which needs no key."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from kermesse.actions.context import InRoom, in_room
from kermesse.api.service import Service
from kermesse.api.transactions import write_and_log
from kermesse.threads.turns import ASKER, Asker

_T = TypeVar("_T")


async def write_as_host(
    service: Service, slug: str, action: Callable[[InRoom], _T], *, lock: bool = False
) -> _T:
    """Write in a room, in its host's turn."""
    ASKER.set(Asker(slug, "host"))
    enter = partial(in_room, house=service.house, slug=slug, lock=lock)
    return await write_and_log(service, slug, enter, action)
