"""The duel: start a battle, play a turn."""

from jeux.rules import duel
from jeux.rules.draws import new_seed
from kermesse.actions.games import GameKind
from kermesse.actions.seat import Answer, Seat
from kermesse.storage.registry import Registry

BATTLES = GameKind(
    Registry("battle", duel.Battle), duel.view, duel.forfeit, "battles_won", "battles_lost"
)


def start(seat: Seat) -> Answer:
    return BATTLES.add(seat, duel.start(new_seed(), seat.house.rules.rpg))


def play_turn(seat: Seat, battle_id: str, action: duel.Action) -> Answer:
    stored = BATTLES.find(seat, battle_id)
    exchange = duel.play(stored.state, action)
    shown = BATTLES.save(seat, stored, exchange.battle)
    turns = shown["turns"][-len(exchange.turns) :]
    return {"turns": turns, "message": exchange.message, "battle": shown}
