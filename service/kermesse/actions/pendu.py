"""Pendu: start, guess, take a hint, go on to the next level."""

from jeux.rules.draws import new_seed
from jeux.rules.pendu import game, moves
from jeux.rules.pendu.view import view
from kermesse.actions.games import GameKind
from kermesse.actions.seat import Answer, Seat
from kermesse.storage.registry import Registry

GAMES = GameKind(Registry("pendu", game.Game), view, game.forfeit, "pendu_won", "pendu_lost")


def start(seat: Seat) -> Answer:
    return GAMES.add(seat, game.start(new_seed(), seat.house.levels, seat.house.rules.pendu))


def guess(seat: Seat, game_id: str, letter: str | None, word: str | None) -> Answer:
    stored = GAMES.find(seat, game_id)
    if letter:
        result = moves.guess_letter(stored.state, letter)
    else:
        result = moves.guess_word(stored.state, word or "")
    shown = GAMES.save(seat, stored, result.game)
    return {"outcome": result.outcome, "message": result.message, "game": shown}


def hint(seat: Seat, game_id: str, pay_with: moves.Payment) -> Answer:
    stored = GAMES.find(seat, game_id)
    result = moves.hint(stored.state, pay_with)
    shown = GAMES.save(seat, stored, result.game)
    return {"letter": result.letter, "message": result.message, "game": shown}


def next_level(seat: Seat, game_id: str) -> Answer:
    stored, house = GAMES.find(seat, game_id), seat.house
    spent, following = game.follow(stored.state, new_seed(), house.levels, house.rules.pendu)
    answer = GAMES.add(seat, following)
    GAMES.save(seat, stored, spent)
    return answer
