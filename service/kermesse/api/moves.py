"""Hands a player's move to the next shared commit, and gives its answer."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from kermesse.actions.idempotency import Outcome, Retry
from kermesse.actions.play.moves import Decision, Move, Needs, SlowToRead, Snapshot
from kermesse.api.callers.roles import SignedIn
from kermesse.api.http.idempotency import Replayable, Started, retry_of
from kermesse.catalogue import ScoredGame
from kermesse.storage.runner import when_free

_P = ParamSpec("_P")
_T = TypeVar("_T")


async def play(
    caller: SignedIn,
    needs: Needs,
    action: Callable[Concatenate[Snapshot, _P], Decision[_T]],
    *args: _P.args,
    **kw: _P.kwargs,
) -> Replayable[_T]:
    """Play a move, once for each Idempotency-Key. It is on disk before it is answered."""
    outcome = await commit(
        caller, retry_of(caller), needs, lambda snapshot: action(snapshot, *args, **kw)
    )
    return Replayable(caller, outcome)


async def start(
    caller: SignedIn,
    needs: Needs,
    action: Callable[Concatenate[Snapshot, _P], Decision[_T]],
    *args: _P.args,
    **kw: _P.kwargs,
) -> Started[_T]:
    """Play a move that starts a game of several moves."""
    assert isinstance(needs.game, ScoredGame)
    outcome = await commit(
        caller, retry_of(caller), needs, lambda snapshot: action(snapshot, *args, **kw)
    )
    return Started(caller, outcome, needs.game.path)


async def commit(
    caller: SignedIn, retry: Retry | None, needs: Needs, decide: Callable[[Snapshot], Decision[_T]]
) -> Outcome[_T]:
    """Hand a move to the next shared commit, and wait until it is on disk."""
    service, player_id = caller.service, caller.holder.player_id
    move = Move(player_id, caller.credential_hash, retry, needs, decide)
    while True:
        try:
            outcome = await when_free(partial(service.moves.submit, player_id, move))
            break
        except SlowToRead as slow:
            move = move._replace(game=await service.runner.read_at_length(player_id, slow.read))
    if needs.game and not outcome.is_replay:
        service.metrics.count_move(needs.game.name)
    return outcome
