"""What every game is."""

from jeux._terminal.console import say

__all__ = ["Jeu"]


class Jeu:
    """A game has a name and a welcome. Those that can be played add `run(user)`."""

    def __init__(self, nom_du_jeu: str) -> None:
        self.nom_du_jeu = nom_du_jeu

    def bienvenue(self) -> None:
        # Programs compare this line, so it keeps its spelling.
        say(f"Bienvenu dans {self.nom_du_jeu}")
