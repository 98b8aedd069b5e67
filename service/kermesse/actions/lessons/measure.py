"""Whether a pupil knew a word, and which words a class should see again. All of it is pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import compress
from operator import itemgetter
from typing import Annotated, NamedTuple

from jeux.rules.pendu.game import PenduState
from jeux.rules.pendu.letters import bare, spell
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.play.word_contests import penalties_of
from kermesse.files.words import WordEntry

_TRIES_TO_BE_SET_ASIDE = 3
# `fotografi` is this close to `photographie`.
_NEAR_MISS_RATIO = 0.6

Right = Annotated[bool | None, Doc("Null if the word was not tried.")]


class Mark(NamedTuple):
    """What one pupil made of one word."""

    right: bool | None = None
    typed: Sequence[str] = ()
    misspelling: str | None = None
    penalties: int = 0


Marks = Mapping[str, Mark]
"""A pupil's, by the form in which each word is played."""


class Misspelling(TypedDict):
    typed: str
    count: int


class ReportedWord(TypedDict):
    word: str
    clue: str | None
    tried: Annotated[int, Doc("By how many players, those set aside included.")]
    missed: int
    to_review: Annotated[bool, Doc("A quarter or more missed it, of those not set aside.")]
    misspellings: Annotated[
        list[Misspelling], Doc("Wrong first tries: the commonest first, then the closest.")
    ]


class Tally(NamedTuple):
    tried: int
    right: int


class _Urgency(NamedTuple):
    to_review: bool
    is_known: bool
    """Somebody tried it who is not set aside."""
    share_missed: float


def measure(game: PenduState, *, is_closed: bool) -> Mark:
    """Mark a contest's game. `is_closed` says that the server ended it, and not its player."""
    has_ended = game.status != "playing" and not is_closed
    if game.spelling_counts:
        is_tried, is_right = (
            bool(game.moves) or has_ended,
            game.status == "won" and len(game.moves) == 1,
        )
    else:
        is_tried, is_right = has_ended, game.status == "won"
    typed = game.whole_words
    is_misspelt = is_tried and not is_right and typed and game.moves[0].action == "word"
    misspelling = typed[0] if is_misspelt else None
    return Mark(is_right if is_tried else None, typed, misspelling, penalties_of(game))


def tally(marks: Iterable[Mark]) -> Tally:
    rights = [mark.right for mark in marks if mark.right is not None]
    return Tally(len(rights), sum(rights))


def set_aside(pupils: Sequence[Marks]) -> list[bool]:
    """Tell which pupils say nothing about any one word. If most do, the list was too hard."""
    are_lost = list(map(_is_lost, pupils))
    have_tried = (any(mark.right is not None for mark in marks.values()) for marks in pupils)
    is_too_hard = 2 * sum(are_lost) > sum(have_tried)
    return [is_lost and not is_too_hard for is_lost in are_lost]


def review(entries: Sequence[WordEntry], pupils: Sequence[Marks]) -> list[ReportedWord]:
    """Give the words to review first, then the most missed, and last those that nobody tried."""
    lost = list(compress(pupils, set_aside(pupils)))

    def report(entry: WordEntry) -> tuple[_Urgency, ReportedWord]:
        marks = [each[entry.word] for each in pupils if entry.word in each]
        tried, right = tally(marks)
        uncounted = tally(each[entry.word] for each in lost if entry.word in each)
        counted = Tally(tried - uncounted.tried, right - uncounted.right)
        to_review = 4 * (counted.tried - counted.right) >= counted.tried > 0
        urgency = _Urgency(to_review, counted.tried > 0, 1 - right / tried if tried else -1)
        return urgency, {
            "word": entry.as_written,
            "clue": entry.clue,
            "tried": tried,
            "missed": tried - right,
            "to_review": to_review,
            "misspellings": _misspellings(entry.word, marks),
        }

    return [word for _, word in sorted(map(report, entries), key=itemgetter(0), reverse=True)]


def _is_lost(marks: Marks) -> bool:
    """Tell whether a pupil got no word right, and came close to no more than half of them."""
    tried, right = tally(marks.values())
    if right or tried < _TRIES_TO_BE_SET_ASIDE:
        return False
    pairs = ((word, spell(mark.misspelling)) for word, mark in marks.items() if mark.misspelling)
    ratios = (SequenceMatcher(None, bare(word), bare(typed)).ratio() for word, typed in pairs)
    return 2 * sum(ratio >= _NEAR_MISS_RATIO for ratio in ratios) <= tried


def _misspellings(word: str, marks: Sequence[Mark]) -> list[Misspelling]:
    """Count the wrong first tries. Those that differ only in case or typography are one."""
    counts = Counter(mark.misspelling for mark in marks if mark.misspelling)
    ways: dict[str, Counter[str]] = defaultdict(Counter)
    for typed, count in counts.items():
        ways[spell(typed)][typed] = count
    matcher = SequenceMatcher(b=word)

    def likeliness(spelled: str) -> tuple[int, float]:
        matcher.set_seq1(spelled)
        return ways[spelled].total(), matcher.ratio()

    return [
        {"typed": ways[spelled].most_common(1)[0][0], "count": ways[spelled].total()}
        for spelled in sorted(sorted(ways), key=likeliness, reverse=True)
    ]
