"""The duel: a battle to play move by move, or its whole dialogue."""

import re

from jeux._offline.plays import Battle
from jeux._terminal.console import choose, say, telling_refusals
from jeux._terminal.table import Answer, Table
from jeux._terminal.table_game import TableGame, giving_up_if_interrupted
from jeux.rules.french import counted
from jeux.user import User

__all__ = ["Duel"]

_MENU = "Souhaitez-vous attaquer (1) ou utiliser une potion (2) ? "
_BETWEEN_SENTENCES = re.compile(r"(?<=\.) ")


class Duel(TableGame):
    """A fight, turn by turn, with potions. It neither costs nor pays money."""

    _name = "Duel"

    def start(self) -> Battle:
        """Face a new enemy."""
        return Battle(self._dealer.start_battle())

    def _play(self, table: Table, user: User) -> None:
        def give_up() -> None:
            table.forfeit_battle()
            say("Vous abandonnez le combat.")

        battle = table.start_battle()
        with giving_up_if_interrupted(give_up):
            say(
                f"Vous avez {counted(battle['player']['hp'], 'point')} de vie et "
                f"{counted(battle['player']['potions'], 'potion')}, "
                f"l'ennemi {counted(battle['enemy']['hp'], 'point')} de vie.",
                "Pour abandonner, tapez q.",
            )
            while battle["status"] == "playing":
                choice = choose(_MENU, "1", "2", "q")
                if choice == "q":
                    give_up()
                    return
                with telling_refusals():
                    exchange = table.play_turn("attack" if choice == "1" else "potion")
                    battle = exchange["battle"]
                    _show(exchange)


def _show(exchange: Answer) -> None:
    say(*_BETWEEN_SENTENCES.split(exchange["message"]))
    potions = counted(exchange["battle"]["player"]["potions"], "potion")
    for turn in exchange["turns"]:
        say(
            f"  Tour {turn['number']} : vous {turn['player_hp']} PV ({potions}), "
            f"l'ennemi {turn['enemy_hp']} PV"
        )
