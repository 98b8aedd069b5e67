"""The RPG duel."""

from typing import Annotated

from fastapi import Query

from jeux.rules.duel import Action, BattleStatus
from jeux.rules.errors import GameOver, NoPotionLeft
from kermesse.actions import board, duel
from kermesse.actions.duel import BATTLES, Battle
from kermesse.api.callers import Replayable, SignedIn, Viewer
from kermesse.api.fields import Body, Empty
from kermesse.api.routes import games
from kermesse.api.routes.games import AtVersion, GameId, GamesQuery, PagedBoard, Version
from kermesse.api.routing import Router

router = Router("duel", "/rpg")

_MOVE_REFUSALS = (*games.MOVE_REFUSALS, GameOver)

PagedGames = Annotated[GamesQuery[BattleStatus], Query()]


class NewTurn(Body):
    action: Action
    version: Version = None


@router.route(
    "POST",
    "/battles",
    allow=SignedIn,
    refusals=games.START_REFUSALS,
    status_code=201,
    adds_to="/rpg/battles",
)
async def start_battle(caller: SignedIn, body: Empty | None = None) -> Replayable[Battle]:
    """Face a new enemy. You strike first."""
    return await caller.move("duel", BATTLES.needs(), duel.start)


@router.route(
    "POST", "/battles/{id}/turns", allow=SignedIn, refusals=(*_MOVE_REFUSALS, NoPotionLeft)
)
async def play_turn(
    caller: SignedIn, battle_id: GameId, body: NewTurn
) -> Replayable[duel.Exchange]:
    """Attack, or drink a potion and skip the next turn. A living enemy strikes each turn."""
    needs = BATTLES.needs(battle_id)
    return await caller.move("duel", needs, duel.play_turn, body.version, body.action)


@router.route("POST", "/battles/{id}/forfeit", allow=SignedIn, refusals=_MOVE_REFUSALS)
async def forfeit_battle(
    caller: SignedIn, battle_id: GameId, body: AtVersion | None = None
) -> Replayable[Battle]:
    """Give up. It counts as a loss."""
    needs = BATTLES.needs(battle_id)
    return await caller.move("duel", needs, BATTLES.forfeit, games.version_in(body))


@router.route("GET", "/battles", allow=SignedIn)
async def list_battles(caller: SignedIn, query: PagedGames) -> duel.Battles:
    """Your own battles."""
    return await caller.read_own(BATTLES.read_list, query.status, query.page)


@router.route("GET", "/battles/{id}", allow=SignedIn)
async def get_battle(caller: SignedIn, battle_id: GameId) -> Battle:
    """One of your own battles."""
    return await caller.read_own(BATTLES.read_one, battle_id)


@router.route("GET", "/board", allow=Viewer)
async def get_duel_board(caller: Viewer, query: PagedBoard) -> board.ScoreBoard:
    """The players by duels won in the season."""
    return await caller.read(board.read_board, BATTLES.name, query.window)
