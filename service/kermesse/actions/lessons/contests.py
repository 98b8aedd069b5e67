"""A word contest as its report sees it, and how its host mends or deletes it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Annotated, NamedTuple

from jeux.rules.errors import Malformed
from jeux.rules.pendu.game import PenduState
from jeux.rules.pendu.letters import spell
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import in_pages
from kermesse.actions.context import InRoom
from kermesse.actions.hosting import seasons
from kermesse.actions.lessons.measure import Mark, Marks, measure
from kermesse.actions.play import word_contests
from kermesse.actions.play.pendu import PENDU_GAMES
from kermesse.catalogue import PENDU
from kermesse.errors import NotAContest
from kermesse.files.text import cite, quote
from kermesse.files.words import WordEntry
from kermesse.storage.queries import games
from kermesse.storage.queries import seasons as stored
from kermesse.storage.query import AFTER_EVERY_NUMBER
from kermesse.storage.registry import Stored

LeftOut = Annotated[list[str], Doc("The words that count for nothing in reports and records.")]


class MendedSeason(seasons.Season):
    left_out: LeftOut


class Mending(TypedDict, total=False):
    title: str | None
    left_out: Sequence[str]


class Played(NamedTuple):
    game: Stored[PenduState]
    mark: Mark

    @classmethod
    def read(cls, row: Stored[str]) -> "Played":
        game = PENDU_GAMES.read(row)
        return cls(game, measure(game.state, is_closed=game.closed_by is not None))

    @property
    def word(self) -> str:
        return self.game.state.word


class Contest:
    """Reads what it is asked of a season. One that is no word contest has no words."""

    def __init__(self, here: InRoom, season: stored.Season) -> None:
        self._here = here
        self.season = season

    @cached_property
    def entries(self) -> Sequence[WordEntry]:
        contest = word_contests.load(self._here.tx, self._here.room, self.season)
        return contest.entries if contest else ()

    @cached_property
    def left_out(self) -> list[str]:
        return stored.left_out(self._here.tx, self._here.room.id, self.season.number)

    @cached_property
    def counted(self) -> list[WordEntry]:
        return [entry for entry in self.entries if entry.as_written not in self.left_out]

    @cached_property
    def enrolled_until_ms(self) -> int:
        """When it first ended. Whoever came later cannot have missed it."""
        here, season = self._here, self.season
        following = stored.find(here.tx, here.room.id, season.number + 1)
        ends = (season.first_ended_at_ms, season.ends_at_ms, following and following.started_at_ms)
        return min(filter(None, ends), default=AFTER_EVERY_NUMBER)

    def marks(self) -> dict[int, Marks]:
        """Give, by the id of each player who began a word, their marks for the words that count."""
        here, counted = self._here, {entry.word for entry in self.counted}
        fetch = partial(games.season_states, here.tx, here.room.id, self.season.number, PENDU.kind)
        by_player: dict[int, dict[str, Mark]] = defaultdict(dict)
        for rows in in_pages(fetch) if self.entries else ():
            for _, player_id, game_id, status, closed_by, encoded in rows:
                own, state = by_player[player_id], PENDU_GAMES.state_of(game_id, status, encoded)
                if state.word in counted:
                    own[state.word] = measure(state, is_closed=closed_by is not None)
        return dict(by_player)


def mend(here: InRoom, number: int, mending: Mending) -> MendedSeason:
    """Rename a season of a locked room, or choose the words that its report leaves out."""
    season = seasons.chosen(here, number)
    contest = Contest(here, season)
    left_out = _as_listed(contest, mending.get("left_out", contest.left_out))
    title = mending.get("title", season.season_title)
    stored.mend(here.tx, here.room.id, number, title, left_out)
    here.journal.append(f"set {', '.join(mending) or 'nothing'} of season {number}")
    return {**seasons.show(season._replace(season_title=title)), "left_out": left_out}


def delete(here: InRoom, number: int) -> None:
    """Delete a word contest of a locked room. Follow the commit with `reset_next_players`."""
    if not seasons.chosen(here, number).word_count:
        raise NotAContest
    if number == here.room.season:
        seasons.start(here, seasons.Plan(keep_balances=True))
    stored.mark_deleted(here.tx, here.room.id, number)
    here.journal.append(f"deleted the word contest of season {number}")


def _as_listed(contest: Contest, typed: Sequence[str]) -> list[str]:
    """Give these words as the contest's list writes them, and in its order."""
    chosen = {spell(word): word for word in typed}
    listed = [entry.as_written for entry in contest.entries if chosen.pop(entry.word, None)]
    if chosen:
        stranger = min(chosen.values())
        raise Malformed(
            f"{quote(stranger)} is not a word of this season.",
            f"{cite(stranger)} n'est pas un mot de ce concours.",
        )
    return listed
