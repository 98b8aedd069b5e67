"""One game of pendu: its state, its beginning, and the level that follows a win."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from jeux.rules.draws import draws
from jeux.rules.errors import AlreadyContinued, GameNotWon, Malformed
from jeux.rules.house import PenduRules
from jeux.rules.pendu.letters import bare, spell
from jeux.rules.shapes import Doc
from jeux.rules.status import Status, require_playing

LAST_LEVEL = 5

Levels = Sequence[Sequence[str]]
"""The spelled words of each level, easiest level first. None is empty."""


@dataclass(frozen=True)
class Move:
    """One try or hint, kept so that whoever checks a finished game can play it again."""

    action: Literal["letter", "word", "hint_penalty", "hint_points"]
    value: Annotated[str, Doc("The letter or word typed, or the letter hinted.")]


@dataclass(frozen=True)
class Listed:
    """What a host's list says of a word, and where the word comes among a player's."""

    as_written: str
    clue: str | None
    number: int
    total: int
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class PenduState:
    seed: str
    word: str
    rules: PenduRules
    level: int = 1
    starting_points: int = 0
    points: int = 0
    penalties: int = 0
    tried: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()
    status: Status = "playing"
    continued: bool = False
    earlier_words: tuple[str, ...] = ()
    listed: Listed | None = None
    spelling_counts: bool = False
    typed: tuple[str, ...] = ()
    """The last whole words tried, as typed. A game that an earlier version began lacks some."""

    @property
    def whole_words(self) -> list[str]:
        """The whole words tried, in order: as typed, or else as the letters of their move."""
        bare_words = [move.value for move in self.moves if move.action == "word"]
        return [*bare_words[: len(bare_words) - len(self.typed)], *self.typed]

    @property
    def takes_letters(self) -> bool:
        return bool(self.moves) or not self.spelling_counts

    @property
    def as_written(self) -> str:
        """The word as people should read it."""
        return self.listed.as_written if self.listed else self.word

    @property
    def clue(self) -> str | None:
        return self.listed.clue if self.listed else None

    @property
    def spellings(self) -> list[str]:
        """The word and those that are just as right, as `spell` gives them."""
        return [self.word, *map(spell, self.listed.also if self.listed else ())]

    @property
    def hidden_letters(self) -> set[str]:
        return set() if self.status == "won" else set(bare(self.word)).difference(self.tried)


def to_level(chosen: object) -> int:
    if type(chosen) is not int or not 1 <= chosen <= LAST_LEVEL:
        raise Malformed(
            f"The level must be an integer from 1 to {LAST_LEVEL}.",
            f"Choisissez un niveau de 1 à {LAST_LEVEL}.",
        )
    return chosen


def start(seed: str, levels: Levels, rules: PenduRules, level: int = 1) -> PenduState:
    return PenduState(seed, _pick(seed, levels[to_level(level) - 1]), rules, level)


def follow(
    won: PenduState, seed: str, levels: Levels, rules: PenduRules
) -> tuple[PenduState, PenduState]:
    """Give the won game, now spent, and the next level's game."""
    if won.status != "won":
        raise GameNotWon
    if won.continued:
        raise AlreadyContinued
    level = min(won.level + 1, LAST_LEVEL)
    words, used = levels[level - 1], {*won.earlier_words, won.word}
    if used.issuperset(words):
        # The level starts over, but not with the word just found if it has another.
        used = {won.word}
    unused = [word for word in words if word not in used]
    following = PenduState(
        seed,
        _pick(seed, unused or words),
        rules,
        level,
        starting_points=won.points,
        points=won.points,
        earlier_words=tuple(sorted(used)),
    )
    return replace(won, continued=True, earlier_words=()), following


def forfeit(game: PenduState) -> PenduState:
    require_playing(game.status)
    return replace(game, status="abandoned")


def _pick(seed: str, words: Sequence[str]) -> str:
    return words[draws(seed, "word")(0, len(words) - 1)]
