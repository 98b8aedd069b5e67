"""The table that needs no server."""

from jeux._offline.dealer import RULES, Dealer
from jeux._terminal.table import Answer
from jeux.rules import duel, roulette, slots
from jeux.rules.money import as_text
from jeux.rules.pendu import game, moves
from jeux.rules.pendu.view import view
from jeux.user import User


class LocalTable:
    """A table that calls the rules itself. Its answers hold only what the dialogues read."""

    _game: game.PenduState
    _battle: duel.Battle

    def __init__(self, dealer: Dealer, user: User) -> None:
        self._dealer = dealer
        self._user = user

    def rules(self) -> Answer:
        return RULES.as_json()

    def balance(self) -> str:
        return str(self._user.money)

    def spin(self) -> Answer:
        return _show_round(self._dealer.spin(self._user))

    def bet(self, stake: str, number: int) -> Answer:
        return _show_round(self._dealer.bet(self._user, stake, number))

    def start_pendu(self) -> Answer:
        return self._keep_game(self._dealer.start_pendu())

    def guess_letter(self, typed: str) -> Answer:
        return self._keep_move(moves.guess_letter(self._game, typed))

    def guess_word(self, typed: str) -> Answer:
        return self._keep_move(moves.guess_word(self._game, typed))

    def hint(self, pay_with: moves.Payment) -> Answer:
        return self._keep_move(moves.hint(self._game, pay_with))

    def next_level(self) -> Answer:
        return self._keep_game(self._dealer.next_level(self._game))

    def forfeit_pendu(self) -> Answer:
        return self._keep_game(game.forfeit(self._game))

    def start_battle(self) -> Answer:
        return self._keep_battle(self._dealer.start_battle())

    def play_turn(self, action: duel.Action) -> Answer:
        exchange = duel.play(self._battle, action)
        battle = self._keep_battle(exchange.battle)
        turns = battle["turns"][-len(exchange.turns) :]
        return {"turns": turns, "message": exchange.message, "battle": battle}

    def forfeit_battle(self) -> Answer:
        return self._keep_battle(duel.forfeit(self._battle))

    def _keep_move(self, move: moves.Guess | moves.Hint) -> Answer:
        return {"message": move.message, "game": self._keep_game(move.game)}

    def _keep_game(self, state: game.PenduState) -> Answer:
        self._game = state
        return view(state)

    def _keep_battle(self, state: duel.Battle) -> Answer:
        self._battle = state
        return duel.view(state)


def _show_round(played: slots.Spin | roulette.Bet) -> Answer:
    return {"balance": as_text(played.balance_cents), "message": played.message}
