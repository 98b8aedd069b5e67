"""Word contests: the host's list, each player's order through it, and how it is scored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pydantic import TypeAdapter

from jeux.rules.draws import draws, word_order_seed
from jeux.rules.errors import Malformed
from jeux.rules.pendu.clues import without_its_word
from jeux.rules.pendu.game import PenduState
from jeux.rules.pendu.letters import spell
from kermesse.catalogue import PENDU
from kermesse.files.text import cite, quote
from kermesse.files.words import WordEntry
from kermesse.storage.database import Transaction
from kermesse.storage.queries import seasons
from kermesse.storage.queries.rooms import StoredRoom

MAX_WORDS = 200

# A board is sorted by one stored number, in which a word outweighs any sum of penalties.
_WORD_WEIGHT = 1_000_000


@dataclass(frozen=True)
class WordContest:
    """What a season stores of its contest. The field names are a stored format."""

    seed: str
    entries: Sequence[WordEntry]

    def order_for(self, room: StoredRoom, player_id: int) -> Iterator[WordEntry]:
        """Give the words as a player meets them. It is drawn anew each time, so none is stored."""
        draw = draws(self.seed, "order" if room.seed is not None else f"order:{player_id}")
        left = list(self.entries)
        while left:
            yield left.pop(draw(0, len(left) - 1))


class Score(NamedTuple):
    score: int
    penalties: int | None = None


_STORED = TypeAdapter(WordContest)


def check_length(length: int) -> None:
    if not 1 <= length <= MAX_WORDS:
        raise Malformed(
            f"A word contest has 1 to {MAX_WORDS} words, and this list has {length:,}.",
            f"Un concours compte de 1 à {MAX_WORDS} mots, et cette liste en a {length}.",
        )


def without_repeats(entries: list[WordEntry]) -> list[WordEntry]:
    seen = set()
    for word, as_written, *_ in entries:
        if word in seen:
            raise Malformed(
                f"{quote(as_written)} is in the list twice.",
                f"{cite(as_written)} est deux fois dans la liste.",
            )
        seen.add(word)
    return entries


def require_clues(entries: Sequence[WordEntry]) -> None:
    """Refuse a list for a spelling contest, where only a clue tells which word is meant."""
    if not entries:
        raise Malformed(
            "A spelling contest needs `words`, each with a clue.",
            "Un concours d'orthographe demande une liste de mots, avec leurs indices.",
        )
    word_of_clue: dict[str, str] = {}
    for entry in entries:
        as_written, clue = entry.as_written, shown_clue(entry)
        if not clue:
            raise Malformed(
                f"{quote(as_written)} has no clue, and a spelling contest needs one for each word.",
                f"{cite(as_written)} n'a pas d'indice : en orthographe, il en faut un par mot.",
            )
        if (first := word_of_clue.setdefault(clue.casefold(), as_written)) != as_written:
            raise Malformed(
                f"{quote(first)} and {quote(as_written)} have the same clue: give each its own.",
                f"{cite(first)} et {cite(as_written)} ont le même indice : il en faut un par mot.",
            )


def spellings_of(entry: WordEntry) -> list[str]:
    return [entry.word, *map(spell, entry.also)]


def shown_clue(entry: WordEntry) -> str | None:
    return entry.clue and without_its_word(entry.clue, *spellings_of(entry))


def to_stored(room: StoredRoom, season: int, entries: Sequence[WordEntry]) -> str:
    return _STORED.dump_json(WordContest(word_order_seed(room.seed, season), entries)).decode()


def load(tx: Transaction, room: StoredRoom, season: seasons.Season) -> WordContest | None:
    if not season.word_count:
        return None
    return _parse(seasons.words(tx, room.id, season.number))


@lru_cache(maxsize=128)
def _parse(stored: str) -> WordContest:
    return _STORED.validate_json(stored)


def penalties_of(game: PenduState) -> int:
    """Count a game's penalties. In a contest, a hint bought with points is one too."""
    bought = sum(move.action == "hint_points" for move in game.moves) if game.listed else 0
    return game.penalties + bought


def with_one_more_word(stored_score: int, won: PenduState) -> int:
    return stored_score + _WORD_WEIGHT - penalties_of(won)


def read_score(board: str, season: seasons.Season, stored_score: int) -> Score:
    """Give a score as it is shown: on pendu's board in a word contest, words and penalties."""
    if board != PENDU.name or not season.word_count:
        return Score(stored_score)
    negated_words, penalties = divmod(-stored_score, _WORD_WEIGHT)
    return Score(-negated_words, penalties)
