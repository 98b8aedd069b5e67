"""Seasons: starting one, moving its end, listing them, and whether one still takes moves."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions import feed
from kermesse.actions.answers import NewestFirst, NextCursor, Page, Time
from kermesse.actions.context import InRoom
from kermesse.actions.play import word_contests
from kermesse.errors import NotFound, SeasonOver, TooManySeasons
from kermesse.files.words import WordEntry
from kermesse.storage.database import Transaction
from kermesse.storage.queries import events, rooms, seasons
from kermesse.system.clock import DAY_MS, rfc3339

MAX_GAMES_EACH = 1_000_000
MAX_SEASONS_A_DAY = 1000


class Season(TypedDict):
    number: Annotated[int, Doc(minimum=1)]
    started_at: Time
    ends_at: Annotated[Time | None, Doc("From then on, moves and refills are refused.")]
    games_each: Annotated[int | None, Doc("The games of pendu, and duels, that each may start.")]
    word_count: Annotated[int | None, Doc("Null unless it is a word contest.")]
    keep_balances: Annotated[bool, Doc("It began with the wallets of the season before.")]
    title: str | None
    spelling: Annotated[bool, Doc("A word contest in which a word is right only as it is written.")]


class Seasons(TypedDict):
    items: NewestFirst[Season]
    next: NextCursor


class Plan(NamedTuple):
    """What a host chooses for a new season."""

    ends_at_ms: int | None = None
    games_each: int | None = None
    words: Sequence[WordEntry] = ()
    keep_balances: bool | None = None
    title: str | None = None
    spelling: bool = False

    @property
    def resets_balances(self) -> bool:
        return not (self.words if self.keep_balances is None else self.keep_balances)


def is_over(room: rooms.StoredRoom, now_ms: int) -> bool:
    return room.ends_at_ms is not None and now_ms >= room.ends_at_ms


def require_open(room: rooms.StoredRoom, now_ms: int) -> None:
    if is_over(room, now_ms):
        raise SeasonOver


def has_a_board_to_keep(room: rooms.StoredRoom, now_ms: int) -> bool:
    return is_over(room, now_ms) and not room.is_board_kept


def keep_final_board(here: InRoom) -> None:
    """Store the casino's board of a locked room whose season is over, before money moves again."""
    if has_a_board_to_keep(here.room, here.now_ms):
        seasons.keep_board(here.tx, here.room)
        here.room = here.room._replace(is_board_kept=True)


def has_live_board(here: InRoom, season: seasons.Season) -> bool:
    """Tell whether the season's casino board is the players' present balances."""
    return season.number == here.room.season and not season.is_board_kept


def start(here: InRoom, plan: Plan) -> Season:
    """Start a season in a locked room. Follow the commit with `reset_next_players`."""
    if plan.ends_at_ms is not None and plan.ends_at_ms <= here.now_ms:
        raise Malformed(
            f"`ends_at` must be in the future: the server's time is {rfc3339(here.now_ms)}.",
            "La fin de la saison doit être à venir.",
        )
    if plan.spelling:
        word_contests.require_clues(plan.words)
    number, word_count = here.room.season + 1, len(plan.words) or None
    _refuse_a_flood(here, number)
    season = seasons.Season(
        number,
        here.now_ms,
        plan.ends_at_ms,
        games_each=min(filter(None, (plan.games_each, word_count)), default=None),
        word_count=word_count,
        reset_to_cents=here.rules.players.starting_balance_cents if plan.resets_balances else None,
        season_title=plan.title,
        spelling=plan.spelling,
    )
    words = word_contests.to_stored(here.room, number, plan.words) if plan.words else None
    seasons.begin(here.tx, here.room.id, season, words)
    started = feed.event(here.room.id, None, here.now_ms, "season_started", season=number)
    events.add(here.tx, [started])
    here.journal.append(f"started season {number}")
    return show(season)


def move_end(here: InRoom, ends_at_ms: int | None) -> Season:
    """Set when the current season of a locked room ends. No end is put back into the past."""
    room = here.room
    if ends_at_ms is not None and ends_at_ms <= here.now_ms:
        ends_at_ms = room.ends_at_ms if is_over(room, here.now_ms) else here.now_ms
    here.room = room._replace(ends_at_ms=ends_at_ms)
    if is_over(room, here.now_ms) and not is_over(here.room, here.now_ms):
        here.room = here.room._replace(first_ended_at_ms=room.first_ended_at_ms or room.ends_at_ms)
        seasons.forget_board(here.tx, room)
    seasons.set_end(here.tx, here.room)
    season = show_current(here.room)
    here.journal.append(f"set the end of season {room.season} to {season['ends_at'] or 'never'}")
    return season


def reset_next_players(tx: Transaction, slug: str) -> bool:
    """Bring more of a large room's players into its new season. True if more are left."""
    room = rooms.find(tx, slug)
    return room is not None and seasons.reset_some_players(tx, room.id)


def chosen(here: InRoom, number: int | None) -> seasons.Season:
    """Find a season by its number, or else give the current one."""
    if number is None or number == here.room.season:
        return seasons.current(here.room)
    season = seasons.find(here.tx, here.room.id, number) if 0 < number < here.room.season else None
    if season is None or season.is_deleted:
        raise NotFound(
            f"There is no season {number}: the current one is {here.room.season}.",
            "Cette saison n'existe pas.",
        )
    return season


def read_list(here: InRoom, page: Page) -> Seasons:
    return page.of(partial(seasons.page, here.tx, here.room.id), show)


def show_current(room: rooms.StoredRoom) -> Season:
    return show(seasons.current(room))


def show(season: seasons.Season) -> Season:
    return {
        "number": season.number,
        "started_at": rfc3339(season.started_at_ms),
        "ends_at": None if season.ends_at_ms is None else rfc3339(season.ends_at_ms),
        "games_each": season.games_each,
        "word_count": season.word_count,
        "keep_balances": season.number > 1 and season.reset_to_cents is None,
        "title": season.season_title,
        "spelling": bool(season.spelling),
    }


def _refuse_a_flood(here: InRoom, number: int) -> None:
    """Limit how fast seasons come, since each keeps a row for every player."""
    earlier = seasons.find(here.tx, here.room.id, number - MAX_SEASONS_A_DAY)
    if earlier and (wait_ms := earlier.started_at_ms + DAY_MS - here.now_ms) > 0:
        raise TooManySeasons(math.ceil(wait_ms / 1000))
