"""A model of a pendu player who knows French and reads the mask. See docs/words.md."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from jeux.rules.pendu.letters import bare
from jeux.rules.pendu.words import FREQUENCY_ORDER

_HIDDEN = "_"


def letters_typed(frequencies: Mapping[str, float]) -> dict[str, str]:
    """Give the letters that a player who knows these words, and their uses, types for each."""
    typed: dict[str, str] = {}

    # Words that show the same mask get the same next letter, so they are played together.
    def play(words: Iterable[str], tried: str) -> None:
        for mask, fitting in _by_mask(words, tried).items():
            if _HIDDEN in mask:
                play(fitting, tried + _next_letter(mask, tried, fitting, frequencies))
            else:
                typed.update(dict.fromkeys(fitting, tried))

    play(frequencies, "")
    return typed


def count_misses(frequencies: Mapping[str, float]) -> dict[str, int]:
    games = letters_typed(frequencies).items()
    return {word: len(set(typed) - set(bare(word))) for word, typed in games}


def _by_mask(words: Iterable[str], tried: str) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for word in words:
        groups["".join(c if c in tried else _HIDDEN for c in bare(word))].append(word)
    return groups


def _next_letter(
    mask: str, tried: str, fitting: list[str], frequencies: Mapping[str, float]
) -> str:
    odds = dict.fromkeys((letter for letter in FREQUENCY_ORDER if letter not in tried), 0.0)
    # No word comes to mind until half of its letters show.
    if 2 * mask.count(_HIDDEN) <= len(mask):
        for word in fitting:
            for letter in odds.keys() & bare(word):
                odds[letter] += frequencies[word]
    return max(odds, key=odds.__getitem__)
