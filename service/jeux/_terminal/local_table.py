"""The table that needs no server: the default rules, the built-in words, and the user's money."""

from jeux._terminal.table import Answer
from jeux.rules import duel, roulette, slots
from jeux.rules.draws import Draw, draws, new_seed
from jeux.rules.house import HouseRules
from jeux.rules.money import as_text, to_cents, to_stake_cents
from jeux.rules.pendu import game, moves
from jeux.rules.pendu.view import view
from jeux.rules.pendu.words import built_in_levels
from jeux.user import User

_RULES = HouseRules()


class LocalTable:
    """Its answers hold only the fields that the dialogues read."""

    _game: game.Game
    _battle: duel.Battle

    def __init__(self, user: User) -> None:
        self._user = user

    def rules(self) -> Answer:
        return _RULES.as_json()

    def balance(self) -> str:
        return str(self._user.money)

    def spin(self) -> Answer:
        return _show_round(slots.spin(to_cents(self._user.money), _RULES.slots, _fresh_draws()))

    def bet(self, stake: str, number: int) -> Answer:
        balance_cents, stake_cents = to_cents(self._user.money), to_stake_cents(stake)
        return _show_round(
            roulette.bet(balance_cents, stake_cents, number, _RULES.roulette, _fresh_draws())
        )

    def start_pendu(self) -> Answer:
        return self._keep_game(game.start(new_seed(), built_in_levels(), _RULES.pendu))

    def guess_letter(self, typed: str) -> Answer:
        return self._keep_move(moves.guess_letter(self._game, typed))

    def guess_word(self, typed: str) -> Answer:
        return self._keep_move(moves.guess_word(self._game, typed))

    def hint(self, pay_with: moves.Payment) -> Answer:
        return self._keep_move(moves.hint(self._game, pay_with))

    def next_level(self) -> Answer:
        _, following = game.follow(self._game, new_seed(), built_in_levels(), _RULES.pendu)
        return self._keep_game(following)

    def forfeit_pendu(self) -> Answer:
        return self._keep_game(game.forfeit(self._game))

    def start_battle(self) -> Answer:
        return self._keep_battle(duel.start(new_seed(), _RULES.rpg))

    def play_turn(self, action: duel.Action) -> Answer:
        exchange = duel.play(self._battle, action)
        battle = self._keep_battle(exchange.battle)
        turns = battle["turns"][-len(exchange.turns) :]
        return {"turns": turns, "message": exchange.message, "battle": battle}

    def forfeit_battle(self) -> Answer:
        return self._keep_battle(duel.forfeit(self._battle))

    def _keep_move(self, move: moves.Guess | moves.Hint) -> Answer:
        return {"message": move.message, "game": self._keep_game(move.game)}

    def _keep_game(self, state: game.Game) -> Answer:
        self._game = state
        return view(state)

    def _keep_battle(self, state: duel.Battle) -> Answer:
        self._battle = state
        return duel.view(state)


def _fresh_draws() -> Draw:
    return draws(new_seed(), "round")


def _show_round(played: slots.Spin | roulette.Bet) -> Answer:
    return {"balance": as_text(played.balance_cents), "message": played.message}
