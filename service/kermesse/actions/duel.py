"""The duel: start a battle, play a turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import TypeAdapter

from jeux.rules import duel
from jeux.rules.french import counted
from jeux.rules.house import RpgRules
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import Message, NewestFirst, Paginated
from kermesse.actions.games import Allowed, GameKind, LastingGame, about
from kermesse.actions.moves import Decision, Snapshot
from kermesse.storage.registry import Stored


class Battle(LastingGame, duel.BattleView):
    pass


class Battles(Paginated):
    items: NewestFirst[Battle]


class Exchange(TypedDict):
    turns: Annotated[
        list[duel.TurnJson], Doc("Those just played: a potion brings a skipped one too.")
    ]
    message: Message
    battle: Battle


@dataclass
class _InPlay:
    """A battle is written at each turn, so until it ends only what replays it is stored."""

    seed: str
    rules: RpgRules
    choices: str
    """The initial of each action."""


_WHOLE, _IN_PLAY = TypeAdapter(duel.Battle), TypeAdapter(_InPlay)
_EITHER: TypeAdapter[_InPlay | duel.Battle] = TypeAdapter(_InPlay | duel.Battle)


class _Duel(GameKind[duel.Battle, Battle]):
    kind, name, stat = "battle", "duel", "battles"

    def encode(self, state: duel.Battle) -> str:
        if state.status != "playing":
            return _WHOLE.dump_json(state).decode()
        choices = "".join([turn.action[0] for turn in state.turns if turn.action != "skip"])
        return _IN_PLAY.dump_json(_InPlay(state.seed, state.rules, choices)).decode()

    def decode(self, stored: str) -> duel.Battle:
        found = _EITHER.validate_json(stored)
        if isinstance(found, duel.Battle):
            return found
        battle = duel.start(found.seed, found.rules)
        for choice in found.choices:
            battle = duel.play(battle, "attack" if choice == "a" else "potion").battle
        return battle

    def history(self, state: duel.Battle) -> Sequence[object]:
        return state.turns

    def show(self, game: Stored[duel.Battle], allowed: Allowed) -> Battle:
        shown = duel.view(game.state)
        if not allowed.to_move:
            shown["actions"] = []
        return {"id": game.id, **shown, **about(game, _standing(game.state))}

    def give_up(self, state: duel.Battle) -> duel.Battle:
        return duel.forfeit(state)

    def score_after(self, won: duel.Battle, score: int) -> int:
        return score + 1


BATTLES = _Duel()


def start(now: Snapshot) -> Decision[Battle]:
    return BATTLES.start(now, duel.start(BATTLES.next_seed(now), now.rules.rpg))


def play_turn(now: Snapshot, version: int | None, action: duel.Action) -> Decision[Exchange]:
    battle = BATTLES.in_hand(now, version)
    exchange = duel.play(battle.state, action)
    shown, changes, after = BATTLES.advance(now, battle, exchange.battle)
    turns = shown["turns"][-len(exchange.turns) :]
    answer: Exchange = {"turns": turns, "message": exchange.message, "battle": shown}
    return Decision(answer, changes, after)


def _standing(battle: duel.Battle) -> str:
    if battle.status == "playing":
        ours = counted(battle.player_hp, "point")
        return f"Vous avez {ours} de vie, et l'ennemi {battle.enemy_hp}."
    endings = {"won": "Vous avez gagné !", "lost": "Vous avez perdu."}
    return endings.get(battle.status, "Combat abandonné.")
