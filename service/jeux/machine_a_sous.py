"""The slot machine: one spin, or its whole dialogue."""

from jeux._euros import Euros
from jeux._offline.plays import Spin
from jeux._terminal.console import choose, euros, say, telling_refusals
from jeux._terminal.table import Table
from jeux._terminal.table_game import TableGame
from jeux.user import User

__all__ = ["MachineASous"]


class MachineASous(TableGame):
    """Three reels, and a jackpot when they are equal."""

    _name = "Machine à sous"

    def spin(self, user: User) -> Spin:
        """Take the stake from the user, and pay them what the reels give."""
        spin = self._dealer.spin(user)
        return Spin(spin.reels, Euros.from_cents(spin.payout_cents))

    def _play(self, table: Table, user: User) -> None:
        rules = table.rules()["slots"]
        user.money = table.balance()
        say(
            f"Trois numéros identiques rapportent {euros(rules['jackpot'])}. "
            f"Vous avez {euros(user.money)}."
        )
        while choose(f"Jouer {euros(rules['stake'])} (1) ou quitter (q) ? ", "1", "q") == "1":
            with telling_refusals():
                spin = table.spin()
                user.money = spin["balance"]
                say(spin["message"])
