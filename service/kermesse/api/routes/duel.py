"""The RPG duel."""

from typing import Annotated, Literal

from fastapi import Response
from pydantic import BaseModel, Field

from jeux.rules.duel import Action
from jeux.rules.errors import GameOver, NoPotionLeft
from kermesse.actions import duel
from kermesse.api.caller import Caller
from kermesse.api.fields import Body, Empty, Hex64, Listing, Message, Paged, examples
from kermesse.api.routes.games import GameId, LastingGame, StatusFilter
from kermesse.api.routing import resource
from kermesse.api.spec import refusing
from kermesse.errors import TooManyGames

router = resource("duel", "/rpg/battles")

Range = Annotated[
    list[int], Field(min_length=2, max_length=2, description="Lowest and highest roll.")
]


class NewTurn(Body):
    model_config = examples({"action": "attack"})

    action: Action


class RpgRules(BaseModel):
    player_hp: int
    enemy_hp: int
    potions: int
    attack: Range
    enemy_attack: Range
    potion: Range


class Enemy(BaseModel):
    hp: int = Field(ge=0)


class Hero(Enemy):
    potions: int = Field(ge=0)


class Turn(BaseModel):
    """`dealt`, `healed` and `taken` are the rolls, 0 where there was none."""

    number: int = Field(ge=1)
    action: Literal["attack", "potion", "skip"]
    dealt: int
    healed: int
    taken: int
    player_hp: int
    enemy_hp: int


class Battle(LastingGame):
    player: Hero
    enemy: Enemy
    turns: list[Turn]
    actions: list[Action] = Field(description="The moves that would be accepted now.")
    rules: RpgRules = Field(description="As they were when the battle began.")
    commitment: Hex64 = Field(description="The SHA-256 of the seed.")


class Battles(Listing[Battle]):
    pass


class Exchange(BaseModel):
    turns: list[Turn] = Field(description="Those just played: a potion brings a skipped one too.")
    message: Message
    battle: Battle


@router.post("", status_code=201, response_model=Battle, openapi_extra=refusing(TooManyGames))
async def start_battle(caller: Caller, body: Empty | None = None) -> Response:
    """Face a new enemy. You strike first."""
    return caller.created(router.prefix, await caller.move("duel", duel.start))


@router.post("/{id}/turns", response_model=Exchange, openapi_extra=refusing(GameOver, NoPotionLeft))
async def play_turn(caller: Caller, battle_id: GameId, body: NewTurn) -> Response:
    """Attack, or drink a potion and skip the next turn. A living enemy strikes each turn."""
    return await caller.move("duel", duel.play_turn, battle_id, body.action)


@router.post("/{id}/forfeit", response_model=Battle, openapi_extra=refusing(GameOver))
async def forfeit_battle(caller: Caller, battle_id: GameId, body: Empty | None = None) -> Response:
    """Give up. It counts as a loss."""
    return await caller.move("duel", duel.BATTLES.forfeit, battle_id)


@router.get("", response_model=Battles)
async def list_battles(caller: Caller, page: Paged, status: StatusFilter = None) -> Response:
    """Your own battles."""
    return await caller.read(duel.BATTLES.read_list, status, page)


@router.get("/{id}", response_model=Battle)
async def get_battle(caller: Caller, battle_id: GameId) -> Response:
    """One of your own battles."""
    return await caller.read(duel.BATTLES.read, battle_id)
