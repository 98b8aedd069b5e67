"""What a program gets when it plays move by move. Names and values are those of the API."""

import unicodedata
from dataclasses import dataclass
from typing import get_args

from jeux._euros import Euros
from jeux.rules import duel, roulette
from jeux.rules.errors import Malformed
from jeux.rules.pendu import game, moves, view
from jeux.rules.status import Status


@dataclass(frozen=True, slots=True)
class Spin:
    reels: tuple[int, int, int]
    payout: Euros


@dataclass(frozen=True, slots=True)
class Bet:
    drawn: int
    outcome: roulette.Outcome
    payout: Euros


class PenduGame:
    """One word to find."""

    def __init__(self, state: game.PenduState) -> None:
        self._state = state

    def __repr__(self) -> str:
        return f"PenduGame(mask={self.mask!r}, points={self.points}, status={self.status!r})"

    def guess(self, text: str) -> moves.Outcome:
        """Try one character as a letter, or more as the whole word."""
        if not isinstance(text, str):
            raise Malformed("A guess is text.", "Proposez une lettre ou un mot.")
        is_letter = len(unicodedata.normalize("NFC", text.strip())) == 1
        guess = (moves.guess_letter if is_letter else moves.guess_word)(self._state, text)
        self._state = guess.game
        return guess.outcome

    def hint(self, pay_with: moves.Payment = "penalty") -> str:
        """Show one hidden letter, and give it."""
        if pay_with not in get_args(moves.Payment):
            raise Malformed(
                'A hint is paid with "penalty" or "points".',
                "Un indice se paie d'une pénalité ou de points.",
            )
        hint = moves.hint(self._state, pay_with)
        self._state = hint.game
        return hint.letter

    @property
    def mask(self) -> str:
        return view.mask(self._state)

    @property
    def tried(self) -> list[str]:
        return list(self._state.tried)

    @property
    def points(self) -> int:
        return self._state.points

    @property
    def status(self) -> Status:
        return self._state.status


class Battle:
    """One fight."""

    def __init__(self, state: duel.Battle) -> None:
        self._state = state

    def __repr__(self) -> str:
        return (
            f"Battle(player_hp={self.player_hp}, enemy_hp={self.enemy_hp}, "
            f"potions={self.potions}, status={self.status!r})"
        )

    def attack(self) -> None:
        """Strike. A living enemy strikes back."""
        self._state = duel.play(self._state, "attack").battle

    def potion(self) -> None:
        """Drink and skip the next turn. The enemy strikes in both."""
        self._state = duel.play(self._state, "potion").battle

    @property
    def player_hp(self) -> int:
        return self._state.player_hp

    @property
    def enemy_hp(self) -> int:
        return self._state.enemy_hp

    @property
    def potions(self) -> int:
        return self._state.potions

    @property
    def status(self) -> Status:
        return self._state.status
