"""The slot machine's dialogue."""

from jeux._terminal.console import choose, euros, say, telling_refusals
from jeux._terminal.table import Table
from jeux._terminal.table_game import TableGame
from jeux.user import User

__all__ = ["MachineASous"]


class MachineASous(TableGame):
    """Three reels, and a jackpot when they are equal."""

    _name = "Machine à sous"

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
