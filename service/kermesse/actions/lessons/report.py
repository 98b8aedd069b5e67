"""A word contest's report: which words to teach again, and what each pupil made of them."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import Annotated

from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import in_pages
from kermesse.actions.context import InRoom
from kermesse.actions.hosting import seasons
from kermesse.actions.lessons import measure
from kermesse.actions.lessons.contests import Contest
from kermesse.actions.lessons.measure import Mark, Marks, ReportedWord, Right
from kermesse.files.words import WordEntry
from kermesse.names import search_key
from kermesse.storage.queries import players


class MarkedWord(TypedDict):
    word: str
    right: Right
    typed: Annotated[Sequence[str], Doc("The whole words tried, in order.")]


class ReportedPlayer(TypedDict):
    name: str
    tried: int
    right: int
    set_aside: Annotated[bool, Doc("Far from every word, they count for nothing in `to_review`.")]
    words: Annotated[list[MarkedWord], Doc("Every word, in the host's order.")]


class Report(TypedDict):
    words: Annotated[list[ReportedWord], Doc("Those to review first, then the most missed.")]
    players: Annotated[list[ReportedPlayer], Doc("Those who began a word, by name.")]
    absent: Annotated[list[str], Doc("The others who were enrolled before it first ended.")]


def read(here: InRoom, season: int | None) -> Report:
    contest = Contest(here, seasons.chosen(here, season))
    if not contest.entries:
        return {"words": [], "players": [], "absent": []}
    by_player = contest.marks()
    everyone = [
        each for some in in_pages(partial(players.page, here.tx, here.room.id)) for each in some
    ]
    everyone.sort(key=lambda player: (search_key(player.name), player.name_key))
    present = [player for player in everyone if player.id in by_player]
    marks = [by_player[player.id] for player in present]
    show = partial(_show_player, contest.counted)
    return {
        "words": measure.review(contest.counted, marks),
        "players": list(
            map(show, map(attrgetter("name"), present), marks, measure.set_aside(marks))
        ),
        "absent": [
            player.name
            for player in everyone
            if player.id not in by_player and player.created_at_ms <= contest.enrolled_until_ms
        ],
    }


def _show_player(
    entries: list[WordEntry], name: str, marks: Marks, set_aside: bool
) -> ReportedPlayer:
    in_order = [marks.get(entry.word) or Mark() for entry in entries]
    tried, right = measure.tally(in_order)
    words: list[MarkedWord] = [
        {"word": entry.as_written, "right": mark.right, "typed": mark.typed}
        for entry, mark in zip(entries, in_order, strict=True)
    ]
    return {"name": name, "tried": tried, "right": right, "set_aside": set_aside, "words": words}
