"""One player's word contests over a term, those that they missed included."""

from collections import defaultdict
from functools import partial
from typing import Annotated

from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import NewestFirst, NextCursor, Page, Time
from kermesse.actions.context import InRoom
from kermesse.actions.hosting.pendu_review import PlayedWord, show_played
from kermesse.actions.hosting.seasons import is_over
from kermesse.actions.play.word_contests import read_score
from kermesse.catalogue import PENDU
from kermesse.storage.queries import board, games, seasons
from kermesse.system.clock import rfc3339


class PlayerContest(TypedDict):
    season: int
    title: str | None
    spelling: bool
    started_at: Time
    is_over: bool
    word_total: Annotated[int, Doc("How many words each player was to meet.")]
    rank: Annotated[int | None, Doc("Null if the player has not begun a word.")]
    score: Annotated[int, Doc("The words found.")]
    penalties: Annotated[int, Doc("Those of the words found.")]
    words: Annotated[list[PlayedWord], Doc("Those that the player reached, in their order.")]


class PlayerContests(TypedDict):
    items: NewestFirst[PlayerContest]
    next: NextCursor


def read_contests(here: InRoom, name: str, page: Page) -> PlayerContests:
    """List the word contests that had not ended when the player was enrolled."""
    tx, room, player = here.tx, here.room, here.player_named(name)
    fetch = partial(seasons.word_contests, tx, room.id, player.created_at_ms)
    found = page.of(fetch, lambda season: season)
    words_in: dict[int, list[PlayedWord]] = defaultdict(list)
    numbers = [season.number for season in found["items"]]
    for game in games.in_seasons(tx, player.id, PENDU.kind, numbers):
        words_in[game.season].append(show_played(game))

    def show(season: seasons.Season) -> PlayerContest:
        standings = board.scored(tx, room.id, season.number, PENDU.name)
        stored_score, words = standings.score_of(player) or 0, words_in[season.number]
        score, penalties = read_score(PENDU.name, season, stored_score)
        return {
            "season": season.number,
            "title": season.season_title,
            "spelling": bool(season.spelling),
            "started_at": rfc3339(season.started_at_ms),
            "is_over": season.number < room.season or is_over(room, here.now_ms),
            "word_total": season.games_each or 0,
            "rank": standings.rank(stored_score) if words else None,
            "score": score,
            "penalties": penalties or 0,
            "words": words,
        }

    return {"items": list(map(show, found["items"])), "next": found["next"]}
