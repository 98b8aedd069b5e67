"""Runs an action for a caller in a transaction: a read, or a rare change."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from kermesse.actions import context
from kermesse.actions.context import AsPlayer, InRoom
from kermesse.actions.idempotency import once_for_host
from kermesse.api.callers.host_log import log_changes
from kermesse.api.callers.roles import Anyone, RoomHost, SignedIn
from kermesse.api.http.idempotency import Replayable, retry_of
from kermesse.api.service import Service
from kermesse.storage.database import Transaction

_P = ParamSpec("_P")
_T = TypeVar("_T")


async def read(
    caller: Anyone, action: Callable[Concatenate[InRoom, _P], _T], *args: _P.args, **kw: _P.kwargs
) -> _T:
    """Read in the caller's room."""
    return await caller.service.runner.read(lambda tx: action(_in_room(caller, tx), *args, **kw))


async def read_shared(
    caller: Anyone, action: Callable[Concatenate[InRoom, _P], _T], *args: _P.args, **kw: _P.kwargs
) -> _T:
    """Read a few rows in the caller's room, together with the other short reads that wait."""
    return await caller.read_shared(lambda tx: action(_in_room(caller, tx), *args, **kw))


async def read_own(
    caller: SignedIn,
    action: Callable[Concatenate[AsPlayer, _P], _T],
    *args: _P.args,
    **kw: _P.kwargs,
) -> _T:
    """Read a few rows as the signed-in player, together with the other short reads that wait."""
    return await caller.read_shared(lambda tx: action(_as_player(caller, tx), *args, **kw))


async def read_at_length(
    caller: Anyone, action: Callable[Concatenate[InRoom, _P], _T], *args: _P.args, **kw: _P.kwargs
) -> _T:
    """Read what grows with the room. Each room does one such read at a time on a route."""
    return await caller.service.runner.read_at_length(
        caller.scope["route"].path,
        lambda tx: action(_in_room(caller, tx), *args, **kw),
    )


async def read_own_at_length(
    caller: SignedIn,
    action: Callable[Concatenate[AsPlayer, _P], _T],
    *args: _P.args,
    **kw: _P.kwargs,
) -> _T:
    """Read what grows with a player's games. Each player does one such read at a time."""
    return await caller.service.runner.read_at_length(
        caller.holder.player_id, lambda tx: action(_as_player(caller, tx), *args, **kw)
    )


async def work_on_file(
    caller: Anyone, work: Callable[_P, _T], *args: _P.args, **kw: _P.kwargs
) -> _T:
    """Work on what a request has sent, in a thread, for as long as its client waits."""
    return await caller.unless_gone(caller.service.file_readers.run(work, *args, **kw))


async def change_own(caller: SignedIn, action: Callable[[AsPlayer], None]) -> None:
    """Write as the signed-in player, who is locked meanwhile."""
    await caller.service.runner.write(lambda tx: action(_as_player(caller, tx, lock=True)))


async def change(
    caller: RoomHost, action: Callable[Concatenate[InRoom, _P], _T], *args: _P.args, **kw: _P.kwargs
) -> _T:
    """Make a host's change, with the room locked."""
    return await write(caller, lambda here: action(here, *args, **kw), lock=True)


async def change_once(
    caller: RoomHost, action: Callable[Concatenate[InRoom, _P], _T], *args: _P.args, **kw: _P.kwargs
) -> Replayable[_T]:
    """Make a host's change once for each Idempotency-Key. Its answer is kept: no secret in it."""
    retry = retry_of(caller)
    outcome = await change(
        caller, lambda here: once_for_host(here, retry, lambda: action(here, *args, **kw))
    )
    return Replayable(caller, outcome)


async def write(caller: RoomHost, action: Callable[[InRoom], _T], *, lock: bool) -> _T:
    """Write as the host who is calling."""
    enter = partial(_in_room, caller, lock=lock)
    return await write_and_log(caller.service, caller.slug, enter, action)


async def write_and_log(
    service: Service,
    slug: str,
    enter: Callable[[Transaction], InRoom],
    action: Callable[[InRoom], _T],
) -> _T:
    """Write in the room that `enter` gives, and log what was changed once it is committed."""

    def run(tx: Transaction) -> tuple[_T, list[str]]:
        here = enter(tx)
        return action(here), here.journal

    answer, journal = await service.runner.write(run)
    log_changes(slug, journal)
    return answer


def _in_room(caller: Anyone, tx: Transaction, *, lock: bool = False) -> InRoom:
    here = context.in_room(tx, caller.service.house, caller.slug, lock=lock)
    # While the body came, a key may have ended or the room been replaced.
    caller.check(tx, here.room)
    here.may_claim = caller.may_claim
    return here


def _as_player(caller: SignedIn, tx: Transaction, *, lock: bool = False) -> AsPlayer:
    return context.as_player(tx, caller.service.house, caller.credential_hash, lock=lock)
