"""Pendu: a game to play move by move, or its whole dialogue."""

from jeux._offline.plays import Game
from jeux._terminal.console import ask_until_accepted, choose, say, telling_refusals
from jeux._terminal.table import Answer, Table
from jeux._terminal.table_game import TableGame, giving_up_if_interrupted
from jeux.rules.french import counted
from jeux.rules.pendu.words import built_in_levels
from jeux.user import User

__all__ = ["Pendu"]

_MENU = "Une lettre (S), le mot (D), un indice (I) ou abandonner (q) ? "
_AFTER_A_WIN = "Continuer (C) ou arrêter (A) ? "


class Pendu(TableGame):
    """Hangman, with hints, points and five levels. It neither costs nor pays money."""

    _name = "Pendu"

    def start(self, level: int = 1) -> Game:
        """Draw a word of this level, from 1 to 5."""
        return Game(self._dealer.start_pendu(level))

    @staticmethod
    def words() -> list[str]:
        """Every word that can be drawn, sorted."""
        return sorted(word for level in built_in_levels() for word in level)

    def _play(self, table: Table, user: User) -> None:
        game = table.start_pendu()
        while _is_won(table, game) and choose(_AFTER_A_WIN, "c", "a", "q") == "c":
            game = table.next_level()


def _is_won(table: Table, game: Answer) -> bool:
    """Play one word to its end."""

    def give_up() -> None:
        say(f"Partie abandonnée. Le mot était « {table.forfeit_pendu()['word']} ».")

    with giving_up_if_interrupted(give_up):
        _show(game)
        while game["status"] == "playing":
            choice = choose(_MENU, "s", "d", "i", "q")
            if choice == "q":
                give_up()
                return False
            with telling_refusals():
                if move := _move(table, game, choice):
                    game = move["game"]
                    say(move["message"])
                    _show(game)
    return bool(game["status"] == "won")


def _move(table: Table, game: Answer, choice: str) -> Answer | None:
    """None if the player goes back to the menu."""
    if choice == "s":
        return ask_until_accepted("Votre lettre ? ", table.guess_letter)
    if choice == "d":
        return ask_until_accepted("Votre mot ? ", table.guess_word)
    price = counted(game["rules"]["hint_price"], "point")
    payment = choose(f"Payer d'une pénalité (1), de {price} (2), ou revenir (q) ? ", "1", "2", "q")
    if payment == "q":
        return None
    return table.hint("penalty" if payment == "1" else "points")


def _show(game: Answer) -> None:
    say(
        "",
        *(f"  {row}".rstrip() for row in game["drawing"].split("\n")),
        "",
        f"  {game['mask']}",
        "",
        f"Lettres proposées : {', '.join(game['tried']) or 'aucune'}",
        f"Niveau {game['level']}, {counted(game['points'], 'point')}, "
        f"{counted(game['penalties'], 'pénalité')} ({game['allowed_penalties']} au plus)",
    )
