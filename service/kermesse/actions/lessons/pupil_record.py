"""One player's word contests over a term, those that they missed included."""

from collections import defaultdict
from functools import cache
from itertools import islice
from typing import Annotated

from jeux.rules.pendu.game import PenduState
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import NewestFirst, NextCursor, Page, Time
from kermesse.actions.context import InRoom
from kermesse.actions.hosting.pendu_review import PlayedWord, show_played
from kermesse.actions.hosting.seasons import is_over
from kermesse.actions.lessons.contests import Contest, Played
from kermesse.actions.lessons.measure import Right, tally
from kermesse.actions.play import word_contests
from kermesse.catalogue import PENDU
from kermesse.storage.queries import board, games, seasons
from kermesse.storage.queries.players import Player
from kermesse.storage.registry import Stored
from kermesse.system.clock import rfc3339


class RecordedWord(PlayedWord):
    right: Right


class MissedWord(TypedDict):
    word: str
    clue: str | None
    typed: Annotated[list[str], Doc("The whole words tried that last time, in order.")]


class PlayerContest(TypedDict):
    season: int
    title: str | None
    spelling: bool
    started_at: Time
    is_over: bool
    word_total: Annotated[int, Doc("How many words the player was to meet, less those left out.")]
    rank: Annotated[int | None, Doc("Null if the player has not begun a word.")]
    score: Annotated[int, Doc("The words found.")]
    penalties: Annotated[int, Doc("Those of the words found.")]
    tried: int
    right: int
    words: Annotated[list[RecordedWord], Doc("Those that the player reached, in their order.")]


class PlayerContests(TypedDict):
    items: NewestFirst[PlayerContest]
    next: NextCursor
    to_review: Annotated[list[MissedWord], Doc("Their latest try in a spelling contest was wrong.")]


class Term:
    """All the word contests of a room, and what one player made of the words that count."""

    def __init__(self, here: InRoom, player: Player) -> None:
        self._here, self._player = here, player
        played_seasons = seasons.played_contests(here.tx, here.room.id)
        self._contests = {season.number: Contest(here, season) for season in played_seasons}
        self._rows: dict[int, list[Stored[str]]] = defaultdict(list)
        for row in games.in_seasons(here.tx, player.id, PENDU.kind, list(self._contests)):
            self._rows[row.season].append(row)
        self._played = cache(self._read_played)

    def to_review(self) -> list[PenduState]:
        """Give the last try at each word that the player then misspelt, newest first."""
        latest: dict[str, Played] = {}
        for number, contest in self._contests.items():
            for played in self._played(number) if contest.season.spelling else ():
                if played.mark.right is not None:
                    latest.setdefault(played.word, played)
        return [played.game.state for played in latest.values() if not played.mark.right]

    def page(self, before: int, limit: int) -> list[seasons.Season]:
        """Give a page of those that the player took part in, or was enrolled for."""
        theirs = (
            contest.season
            for number, contest in self._contests.items()
            if number < before
            and (self._rows[number] or self._player.created_at_ms <= contest.enrolled_until_ms)
        )
        return list(islice(theirs, limit))

    def show(self, season: seasons.Season) -> PlayerContest:
        here, played = self._here, self._played(season.number)
        standings = board.scored(here.tx, here.room.id, season.number, PENDU.name)
        stored_score = standings.score_of(self._player) or 0
        score, penalties = word_contests.read_score(PENDU.name, season, stored_score)
        tried, right = tally([each.mark for each in played])
        return {
            "season": season.number,
            "title": season.season_title,
            "spelling": bool(season.spelling),
            "started_at": rfc3339(season.started_at_ms),
            "is_over": season.number < here.room.season or is_over(here.room, here.now_ms),
            "word_total": self._word_total(season),
            "rank": standings.rank(stored_score) if self._rows[season.number] else None,
            "score": score,
            "penalties": penalties or 0,
            "tried": tried,
            "right": right,
            "words": [{**show_played(each.game), "right": each.mark.right} for each in played],
        }

    def _read_played(self, number: int) -> list[Played]:
        contest, everything = self._contests[number], map(Played.read, self._rows[number])
        return [each for each in everything if each.game.state.as_written not in contest.left_out]

    def _word_total(self, season: seasons.Season) -> int:
        here, left_out = self._here, self._contests[season.number].left_out
        contest = word_contests.load(here.tx, here.room, season) if left_out else None
        dealt = (
            islice(contest.order_for(here.room, self._player.id), season.games_each)
            if contest
            else ()
        )
        return (season.games_each or 0) - sum(entry.as_written in left_out for entry in dealt)


def read_contests(here: InRoom, name: str, page: Page) -> PlayerContests:
    term = Term(here, here.player_named(name))
    found = page.of(term.page, term.show)
    to_review: list[MissedWord] = [
        {"word": game.as_written, "clue": game.clue, "typed": game.whole_words}
        for game in term.to_review()
    ]
    return {"items": found["items"], "next": found["next"], "to_review": to_review}
