"""Hands a player's move to the next shared commit, and gives its answer."""

from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from kermesse.actions.idempotency import Outcome
from kermesse.actions.play.moves import Decision, Move, Needs, SlowToRead, Snapshot
from kermesse.api.callers.roles import SignedIn
from kermesse.api.http.idempotency import Replayable, Started, retry_of
from kermesse.api.service import Service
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
    outcome = await _commit_for(caller, needs, lambda snapshot: action(snapshot, *args, **kw))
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
    outcome = await _commit_for(caller, needs, lambda snapshot: action(snapshot, *args, **kw))
    return Started(caller, outcome, needs.game.path)


async def commit(service: Service, move: Move) -> Outcome[Any]:
    """Hand a move to the next shared commit, and wait until it is on disk."""
    while True:
        try:
            return await when_free(partial(service.moves.submit, move.player_id, move))
        except SlowToRead as slow:
            move = move._replace(
                game=await service.runner.read_at_length(move.player_id, slow.read)
            )


async def _commit_for(
    caller: SignedIn, needs: Needs, decide: Callable[[Snapshot], Decision[_T]]
) -> Outcome[_T]:
    move = Move(caller.holder.player_id, caller.credential_hash, retry_of(caller), needs, decide)
    outcome = await commit(caller.service, move)
    if needs.game and not outcome.is_replay:
        caller.service.metrics.count_move(needs.game.name)
    return outcome
