"""Why a move can be refused. The service grows its own refusals from the same root."""

from typing import ClassVar


class Refusal(Exception):
    """Something asked for that will not be done.

    `status` (HTTP's) and `code` are for programs, `detail` (English) for developers, and `message`
    (French) for players.
    """

    status: ClassVar[int]
    code: ClassVar[str]
    detail: str
    message: str

    def __init__(self, detail: str | None = None, message: str | None = None) -> None:
        self.detail = detail or self.detail
        self.message = message or self.message
        super().__init__(self.detail)


class Malformed(Refusal, ValueError):
    """Input that no state of the game could accept."""

    status = 422
    code = "invalid_request"
    detail = "The request is not valid."
    message = "Cette demande n'est pas valide."


class IllegalMove(Refusal):
    """A well-formed move that the present state forbids."""

    status = 409


class InsufficientFunds(IllegalMove):
    code = "insufficient_funds"
    detail = "The balance does not cover the stake."
    message = "Votre solde ne couvre pas cette mise."


class GameOver(IllegalMove):
    code = "game_over"
    detail = "This game has ended."
    message = "Cette partie est terminée."


class GameNotWon(IllegalMove):
    code = "game_not_won"
    detail = "Only a won game leads to the next level."
    message = "Il faut gagner cette partie pour passer au niveau suivant."


class AlreadyContinued(IllegalMove):
    code = "already_continued"
    detail = "This win has already led to a next game."
    message = "Vous avez déjà continué après cette victoire."


class NotEnoughPoints(IllegalMove):
    code = "not_enough_points"
    detail = "The points do not cover the price of a hint."
    message = "Vous n'avez pas assez de points pour un indice."


class HintUnavailable(IllegalMove):
    code = "hint_unavailable"
    detail = "No hint is given for the last hidden letter, nor for a penalty that would lose."
    message = "Aucun indice n'est possible maintenant."


class WordFirst(IllegalMove):
    code = "word_first"
    detail = "In a spelling contest, letters come only after a whole word or a hint."
    message = "Écrivez d'abord le mot en entier."


class NoPotionLeft(IllegalMove):
    code = "no_potion_left"
    detail = "The player has no potion left."
    message = "Vous n'avez plus de potion."
