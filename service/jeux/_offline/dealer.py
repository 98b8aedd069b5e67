"""Deals one player's rounds and games, in the order that a room would."""

from jeux.rules import duel, roulette, slots
from jeux.rules.draws import (
    MAX_SEED_LENGTH,
    Draw,
    casino_draws,
    casino_seed,
    first_client_seed,
    game_seed,
)
from jeux.rules.errors import Malformed
from jeux.rules.house import HouseRules
from jeux.rules.money import to_cents, to_euros, to_stake_cents
from jeux.rules.pendu import game
from jeux.rules.pendu.words import built_in_levels
from jeux.user import User

RULES = HouseRules()

_SEASON = 1


class Dealer:
    """Deals what a room deals to a new player. As there, a refused move uses up no luck."""

    def __init__(self, seed: str | int | None) -> None:
        self._seed = None if seed is None else _to_seed(seed)
        self._rounds = self._pendus = self._duels = 0

    def spin(self, user: User) -> slots.Spin:
        spin = slots.spin(to_cents(user.money), RULES.slots, self._draws())
        self._settle(user, spin.balance_cents)
        return spin

    def bet(self, user: User, stake: object, number: int) -> roulette.Bet:
        balance_cents, stake_cents = to_cents(user.money), to_stake_cents(stake)
        bet = roulette.bet(balance_cents, stake_cents, number, RULES.roulette, self._draws())
        self._settle(user, bet.balance_cents)
        return bet

    def start_pendu(self, level: int = 1) -> game.PenduState:
        started = game.start(self._pendu_seed(), built_in_levels(), RULES.pendu, level)
        self._pendus += 1
        return started

    def next_level(self, won: game.PenduState) -> game.PenduState:
        _, following = game.follow(won, self._pendu_seed(), built_in_levels(), RULES.pendu)
        self._pendus += 1
        return following

    def start_battle(self) -> duel.Battle:
        started = duel.start(game_seed(self._seed, "duel", _SEASON, self._duels), RULES.rpg)
        self._duels += 1
        return started

    def _draws(self) -> Draw:
        return casino_draws(casino_seed(self._seed, 0), first_client_seed(self._seed), self._rounds)

    def _settle(self, user: User, balance_cents: int) -> None:
        user.money = to_euros(balance_cents)
        self._rounds += 1

    def _pendu_seed(self) -> str:
        return game_seed(self._seed, "pendu", _SEASON, self._pendus)


def _to_seed(seed: object) -> str:
    text = str(seed) if type(seed) is int else seed
    if not isinstance(text, str) or not 1 <= len(text) <= MAX_SEED_LENGTH:
        raise Malformed(
            f"A seed is an integer, or text of 1 to {MAX_SEED_LENGTH} characters.",
            "Cette graine n'est pas valide.",
        )
    return text
