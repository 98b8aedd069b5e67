"""The roulette: one bet, or its whole dialogue."""

import re

from jeux._euros import Euros, Sum, exact
from jeux._offline.plays import Bet
from jeux._terminal.console import ask_until_accepted, euros, say, telling_refusals
from jeux._terminal.table import Table
from jeux._terminal.table_game import TableGame
from jeux.rules.money import as_text, pay_round, to_cents, to_stake_cents
from jeux.rules.roulette import POCKETS, to_number
from jeux.user import User

__all__ = ["Roulette"]


class Roulette(TableGame):
    """A stake on a number from 0 to 49."""

    _name = "Roulette"

    def bet(self, user: User, stake: Sum, number: int) -> Bet:
        """Take the stake, in euros, from the user, and pay them what the draw gives."""
        bet = self._dealer.bet(user, exact(stake), number)
        return Bet(bet.drawn, bet.outcome, Euros.from_cents(bet.payout_cents))

    def _play(self, table: Table, user: User) -> None:
        def read_stake(typed: str) -> str | None:
            if typed.lower() == "q":
                return None
            stake_cents = to_stake_cents(typed)
            # The same wallet may have been played elsewhere since the last bet.
            user.money = table.balance()
            pay_round(to_cents(user.money), stake_cents, prize_cents=0)
            return as_text(stake_cents)

        rules = table.rules()["roulette"]
        user.money = table.balance()
        say(
            f"Votre numéro rend {_times(rules['exact_multiplier'])} la mise, "
            f"un autre de même parité {_times(rules['parity_multiplier'])}. "
            f"Vous avez {euros(user.money)}."
        )
        while stake := ask_until_accepted("Votre mise en euros, ou quitter (q) ? ", read_stake):
            number = ask_until_accepted(f"Votre numéro, de 0 à {POCKETS - 1} ? ", _read_number)
            with telling_refusals():
                bet = table.bet(stake, number)
                user.money = bet["balance"]
                say(bet["message"])


def _read_number(typed: str) -> int:
    return to_number(int(typed) if re.fullmatch("[0-9]{1,9}", typed) else typed)


def _times(multiplier: float) -> str:
    return f"{multiplier} fois".replace(".", ",")
