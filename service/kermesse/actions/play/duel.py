"""The duel: start a battle, play a turn."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import TypeAdapter

from jeux.rules import duel
from jeux.rules.french import counted
from jeux.rules.house import RpgRules
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import Message
from kermesse.actions.play.moves import Decision, Snapshot
from kermesse.actions.play.scored_games import Allowed, HasId, ScoredKind, Standing, standing
from kermesse.catalogue import DUEL
from kermesse.storage.registry import Stored


class Battle(HasId, duel.BattleView, Standing):
    pass


class Exchange(TypedDict):
    turns: Annotated[
        list[duel.TurnJson], Doc("Those just played: a potion brings a skipped one too.")
    ]
    message: Message
    battle: Battle


@dataclass
class _Script:
    """What replays a battle. It is written at each turn, and is a hundredth of the whole."""

    seed: str
    rules: RpgRules
    choices: str
    """The initial of each action."""


_ACTION_OF_INITIAL: dict[str, duel.Action] = {"a": "attack", "p": "potion"}
# An ended battle is kept as it was played, unless parsing that would hold the GIL for long.
_MOST_TURNS_KEPT_WHOLE = 1000
_STORED: TypeAdapter[_Script | duel.Battle] = TypeAdapter(_Script | duel.Battle)


class _Duel(ScoredKind[duel.Battle, Battle]):
    built_in = DUEL
    answer_type = Battle
    history_field = "turns"

    def encode(self, state: duel.Battle) -> str:
        if state.status != "playing" and len(state.turns) <= _MOST_TURNS_KEPT_WHOLE:
            return _STORED.dump_json(state).decode()
        choices = "".join([turn.action[0] for turn in state.turns if turn.action != "skip"])
        return _STORED.dump_json(_Script(state.seed, state.rules, choices)).decode()

    def decode(self, stored: str) -> duel.Battle:
        found = _STORED.validate_json(stored)
        if isinstance(found, duel.Battle):
            return found
        actions = [_ACTION_OF_INITIAL[initial] for initial in found.choices]
        return duel.play_all(duel.start(found.seed, found.rules), actions)

    def show(self, game: Stored[duel.Battle], allowed: Allowed) -> Battle:
        shown = duel.view(game.state)
        if not allowed.to_move:
            shown["actions"] = []
        return {"id": game.id, **shown, **standing(game, _in_french(game.state))}

    def give_up(self, state: duel.Battle) -> duel.Battle:
        return duel.forfeit(state)

    def score_after(self, won: duel.Battle, score: int) -> int:
        return score + 1


BATTLES = _Duel()


def start(snapshot: Snapshot) -> Decision[Battle]:
    return BATTLES.start(snapshot, duel.start(BATTLES.next_seed(snapshot), snapshot.rules.rpg))


def play_turn(snapshot: Snapshot, version: int | None, action: duel.Action) -> Decision[Exchange]:
    battle = BATTLES.require_game(snapshot, version)
    exchange = duel.play(battle.state, action)
    shown, changes, after = BATTLES.advance(snapshot, battle, exchange.battle)
    turns = shown["turns"][-len(exchange.turns) :]
    answer: Exchange = {"turns": turns, "message": exchange.message, "battle": shown}
    return Decision(answer, changes, after)


def _in_french(battle: duel.Battle) -> str:
    if battle.status == "playing":
        ours = counted(battle.player_hp, "point")
        return f"Vous avez {ours} de vie, et l'ennemi {battle.enemy_hp}."
    endings = {"won": "Vous avez gagné !", "lost": "Vous avez perdu."}
    return endings.get(battle.status, "Combat abandonné.")
