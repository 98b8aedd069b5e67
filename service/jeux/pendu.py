"""Pendu: a game to play move by move, or its whole dialogue."""

from jeux._offline.plays import PenduGame
from jeux._terminal.console import ask, ask_until_accepted, choose, say, telling_refusals
from jeux._terminal.table import Answer, Table
from jeux._terminal.table_game import TableGame, giving_up_if_interrupted
from jeux.rules.french import counted
from jeux.rules.pendu.words import built_in_levels
from jeux.user import User

__all__ = ["Pendu"]

_MENU = "Une lettre (S), le mot (D), un indice (I) ou abandonner (q) ? "
_WORD_FIRST = "Votre mot (Entrée pour un autre choix) ? "
_MENU_WITHOUT_LETTERS = "Le mot (D), un indice (I) ou abandonner (q) ? "
_AFTER_A_WORD = "Continuer (C) ou arrêter (A) ? "


class Pendu(TableGame):
    """Hangman, with hints, points and five levels. It neither costs nor pays money."""

    _name = "Pendu"

    def start(self, level: int = 1) -> PenduGame:
        """Draw a word of this level, from 1 to 5."""
        return PenduGame(self._dealer.start_pendu(level))

    @staticmethod
    def words() -> list[str]:
        """List every word that can be drawn, sorted."""
        return sorted(word for level in built_in_levels() for word in level)

    def _play(self, table: Table, user: User) -> None:
        game = table.start_pendu()
        while True:
            is_won = _is_won(table, game)
            # In a server's word contest, the next word comes whatever became of this one.
            number = game.get("word_number")
            may_go_on = number < game["word_total"] if number else is_won
            if not may_go_on or choose(_AFTER_A_WORD, "c", "a", "q") != "c":
                return
            game = table.next_level() if is_won else table.start_pendu()


def _is_won(table: Table, game: Answer) -> bool:
    """Play one word to its end."""

    def give_up() -> None:
        ended = table.forfeit_pendu()
        say(f"Partie abandonnée. Le mot était « {ended.get('as_written') or ended['word']} ».")

    with giving_up_if_interrupted(give_up):
        _show(game)
        while game["status"] == "playing":
            with telling_refusals():
                if _is_word_first(game) and (word := ask(_WORD_FIRST).strip()):
                    game = _told(table.guess_word(word))
                elif (choice := _choice(game)) == "q":
                    give_up()
                    return False
                elif move := _move(table, game, choice):
                    game = _told(move)
    return bool(game["status"] == "won")


def _is_word_first(game: Answer) -> bool:
    """Tell whether this is a spelling contest's word, with no try and no hint yet."""
    return "word" in game["actions"] and "letter" not in game["actions"]


def _choice(game: Answer) -> str:
    if _is_word_first(game):
        return choose(_MENU_WITHOUT_LETTERS, "d", "i", "q")
    return choose(_MENU, "s", "d", "i", "q")


def _move(table: Table, game: Answer, choice: str) -> Answer | None:
    """Ask for a move and play it. Gives None if the player goes back to the menu."""
    if choice == "s":
        return ask_until_accepted("Votre lettre ? ", table.guess_letter)
    if choice == "d":
        return ask_until_accepted("Votre mot ? ", table.guess_word)
    price = counted(game["rules"]["hint_price"], "point")
    payment = choose(f"Payer d'une pénalité (1), de {price} (2), ou revenir (q) ? ", "1", "2", "q")
    if payment == "q":
        return None
    return table.hint("penalty" if payment == "1" else "points")


def _told(move: Answer) -> Answer:
    """Show what a move did, and give the game as it now stands."""
    game: Answer = move["game"]
    say(move["message"])
    _show(game)
    return game


def _show(game: Answer) -> None:
    progress = f"Niveau {game['level']}"
    if game.get("word_number"):
        progress = f"Mot {game['word_number']} sur {game['word_total']}"
    clue = [f"Définition : {game['clue']}"] if game.get("clue") else []
    if _is_word_first(game):
        say("", progress, *clue)
        return
    say(
        "",
        *(f"  {row}".rstrip() for row in game["drawing"].split("\n")),
        "",
        f"  {game['mask']}",
        "",
        *clue,
        f"Lettres proposées : {', '.join(game['tried']) or 'aucune'}",
        *([f"Mots proposés : {', '.join(game['typed'])}"] if game.get("typed") else []),
        f"{progress}, {counted(game['points'], 'point')}, "
        f"{counted(game['penalties'], 'pénalité')} ({game['allowed_penalties']} au plus)",
    )
