"""The RPG duel."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query

from jeux.rules.duel import Action, BattleStatus
from jeux.rules.errors import GameOver, NoPotionLeft
from kermesse.actions.play import duel
from kermesse.actions.play.duel import BATTLES, Battle
from kermesse.actions.players import board
from kermesse.api.callers import SignedIn, Viewer
from kermesse.api.fields import Body, Empty
from kermesse.api.idempotency import Replayable, Started
from kermesse.api.problems import refusals
from kermesse.api.routes import games
from kermesse.api.routes.games import AtVersion, GameId, GamesQuery, PagedBoard, Version
from kermesse.api.routing import Route
from kermesse.api.transactions import play, read_own, read_own_at_length, start

router = APIRouter(prefix="/rpg", tags=["duel"], route_class=Route)

_MOVE_REFUSALS = (*games.MOVE_REFUSALS, GameOver)

PagedGames = Annotated[GamesQuery[BattleStatus], Query()]


class NewTurn(Body):
    action: Action
    version: Version = None


@router.post("/battles", status_code=201, responses=refusals(*games.START_REFUSALS))
async def start_battle(caller: SignedIn, body: Empty | None = None) -> Started[Battle]:
    """Face a new enemy. You strike first."""
    return await start(caller, BATTLES.needs(), duel.start)


@router.post("/battles/{id}/turns", responses=refusals(*_MOVE_REFUSALS, NoPotionLeft))
async def play_turn(
    caller: SignedIn, battle_id: GameId, body: NewTurn
) -> Replayable[duel.Exchange]:
    """Attack, or drink a potion and skip the next turn. A living enemy strikes each turn."""
    needs = BATTLES.needs(battle_id)
    return await play(caller, needs, duel.play_turn, body.version, body.action)


@router.post("/battles/{id}/forfeit", responses=refusals(*_MOVE_REFUSALS))
async def forfeit_battle(
    caller: SignedIn, battle_id: GameId, body: AtVersion | None = None
) -> Replayable[Battle]:
    """Give up. It counts as a loss."""
    needs = BATTLES.needs(battle_id)
    return await play(caller, needs, BATTLES.forfeit, games.version_in(body))


@router.get("/battles")
async def list_battles(caller: SignedIn, query: PagedGames) -> duel.Battles:
    """Your own battles."""
    return await read_own_at_length(caller, BATTLES.read_list, query.status, query.page)


@router.get("/battles/{id}")
async def get_battle(caller: SignedIn, battle_id: GameId) -> Battle:
    """One of your own battles."""
    return await read_own(caller, BATTLES.read_one, battle_id)


@router.get("/board")
async def get_duel_board(caller: Viewer, query: PagedBoard) -> board.ScoreBoard:
    """The players by duels won in the season."""
    return await query.read(caller, partial(board.read_board, name=BATTLES.listed.name))
