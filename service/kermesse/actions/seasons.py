"""Seasons: starting one, listing them, and whether the current one still takes moves."""

from functools import partial
from typing import Annotated

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.answers import NewestFirst, Page, Paginated, Time
from kermesse.actions.context import InRoom
from kermesse.clock import rfc3339
from kermesse.errors import SeasonOver
from kermesse.storage.database import Transaction
from kermesse.storage.queries import rooms, seasons

MAX_GAMES_EACH = 1_000_000


class Season(TypedDict):
    number: Annotated[int, Doc(minimum=1)]
    started_at: Time
    ends_at: Annotated[Time | None, Doc("From then on, moves and refills are refused.")]
    games_each: Annotated[int | None, Doc("The games of pendu, and duels, that each may start.")]


class Seasons(Paginated):
    items: NewestFirst[Season]


def is_over(room: rooms.Room, now_ms: int) -> bool:
    return room.ends_at_ms is not None and now_ms >= room.ends_at_ms


def require_open(room: rooms.Room, now_ms: int) -> None:
    if is_over(room, now_ms):
        raise SeasonOver


def start(here: InRoom, ends_at_ms: int | None, games_each: int | None) -> Season:
    """The room is locked. Follow the commit with the steps of `go_on`."""
    if ends_at_ms is not None and ends_at_ms <= here.now_ms:
        raise Malformed(
            f"`ends_at` must be in the future: the server's time is {rfc3339(here.now_ms)}.",
            "La fin de la saison doit être à venir.",
        )
    season = seasons.Season(here.room.season + 1, here.now_ms, ends_at_ms, games_each)
    seasons.begin(here.tx, here.room.id, season, here.rules.players.starting_balance_cents)
    here.journal.append(f"started season {season.number}")
    return show(season)


def go_on(tx: Transaction, slug: str) -> bool:
    """A step in bringing a large room's players into its new season. True if more are left."""
    room = rooms.find(tx, slug)
    return room is not None and seasons.reset_some_players(tx, room.id)


def read_list(here: InRoom, page: Page) -> Seasons:
    return page.of(partial(seasons.page, here.tx, here.room.id), show)


def show_current(room: rooms.Room) -> Season:
    return show(seasons.Season(room.season, room.started_at_ms, room.ends_at_ms, room.games_each))


def show(season: seasons.Season) -> Season:
    return {
        "number": season.number,
        "started_at": rfc3339(season.started_at_ms),
        "ends_at": None if season.ends_at_ms is None else rfc3339(season.ends_at_ms),
        "games_each": season.games_each,
    }
