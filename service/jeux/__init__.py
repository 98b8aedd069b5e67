"""Four French games and their rules, on the standard library alone."""

from jeux.duel import Duel
from jeux.jeu import Jeu
from jeux.machine_a_sous import MachineASous
from jeux.pendu import Pendu
from jeux.roulette import Roulette
from jeux.rules.errors import Refusal
from jeux.user import User

__all__ = ["Duel", "Jeu", "MachineASous", "Pendu", "Refusal", "Roulette", "User"]
