"""`kermesse new-season` and `kermesse export`: a contest, and its results."""

from datetime import datetime

import click

from kermesse.actions import results, seasons, upkeep
from kermesse.cli.hosting import confirm, room_option, store_with_room, write_out, yes_option
from kermesse.clock import DAY_MS, MINUTE_MS
from kermesse.settings import load_settings

_MAX_MINUTES = 3650 * DAY_MS // MINUTE_MS


@click.command("new-season")
@click.option(
    "--minutes",
    type=click.IntRange(1, _MAX_MINUTES),
    metavar="N",
    help="A timed contest: play stops after N minutes.",
)
@click.option(
    "--games",
    type=click.IntRange(1, seasons.MAX_GAMES_EACH),
    metavar="N",
    help="Each player may start N games of pendu, and N duels.",
)
@room_option
@yes_option
def new_season(minutes: int | None, games: int | None, slug: str, yes: bool) -> None:
    """Start a season, which may be a timed contest.

    The last season's boards are kept, balances go back to the start, and games in play are closed.
    """
    with store_with_room(load_settings(), slug) as store:
        if not yes:
            confirm(store, slug, "reset the balances and boards of")
        with store.changing(slug) as here:
            ends_at_ms = here.now_ms + minutes * MINUTE_MS if minutes else None
            season = seasons.start(here, ends_at_ms, games)
        upkeep.finish_seasons(store.database)
    click.echo(f"The room {slug} is now in {describe_season(season)}")


@click.command("export")
@click.option("--season", type=int, metavar="N", help="A past season, not the current one.")
@room_option
def export(season: int | None, slug: str) -> None:
    """Print a season's results, as CSV for a French spreadsheet."""
    with store_with_room(load_settings(), slug) as store, store.reading(slug) as here:
        table = results.as_csv(here, season)
    write_out(table)


def describe_season(season: seasons.Season) -> str:
    """Its end is in this machine's time zone."""
    text = f"season {season['number']}"
    if season["ends_at"]:
        text += f" until {datetime.fromisoformat(season['ends_at']).astimezone():%Y-%m-%d %H:%M %Z}"
    if season["games_each"]:
        text += f", games each: {season['games_each']:,}"
    return text
