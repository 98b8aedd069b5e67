"""`kermesse new-season`, `end-season` and `export`: a contest, and its results."""

from datetime import datetime
from pathlib import Path

import click

from kermesse.actions.hosting import results, rooms, seasons
from kermesse.actions.maintenance import upkeep
from kermesse.actions.play import stalls, word_contests
from kermesse.catalogue import PENDU
from kermesse.cli import output
from kermesse.cli.hosting import (
    FILE,
    confirm,
    room_option,
    store_with_room,
    yes_option,
)
from kermesse.cli.lists import list_options, read_words
from kermesse.errors import OperatorError
from kermesse.files.choices import WORD_ROLES, Choices
from kermesse.settings import load_settings
from kermesse.system.clock import DAY_MS, MINUTE_MS
from kermesse.system.program import command_line

_MINUTES = click.IntRange(1, 3650 * DAY_MS // MINUTE_MS)


@click.command("new-season")
@click.option("--title", help="What its players and its reports call it.")
@click.option(
    "--minutes", type=_MINUTES, metavar="N", help="A timed contest: play stops after N minutes."
)
@click.option(
    "--games",
    type=click.IntRange(1, seasons.MAX_GAMES_EACH),
    metavar="N",
    help="Each player may start N games of pendu, and N duels.",
)
@click.option("--words", type=FILE, metavar="FILE", help="A word contest: each word comes once.")
@click.option("--spelling", is_flag=True, help="With --words and their clues: spelling counts.")
@list_options(WORD_ROLES)
@click.option("--keep-balances", is_flag=True, help="Leave wallets alone, as --words does.")
@room_option
@yes_option
def new_season(
    title: str | None,
    minutes: int | None,
    games: int | None,
    words: Path | None,
    spelling: bool,
    said: Choices,
    keep_balances: bool,
    slug: str,
    yes: bool,
) -> None:
    """Start a season, which may be a timed contest or a word contest.

    The last season's boards are kept, balances go back to the start, and games in play are closed.
    """
    plan = seasons.Plan(games_each=games, keep_balances=keep_balances or None, spelling=spelling)
    if title is not None:
        plan = plan._replace(title=rooms.to_title(title))
    if word_list := read_words(words, said, yes):
        plan = plan._replace(words=word_list.entries)
        word_contests.check_length(len(plan.words))
    if spelling:
        word_contests.require_clues(plan.words)
    with store_with_room(load_settings(), slug) as store:
        if not yes:
            what = "balances and boards" if plan.resets_balances else "boards"
            confirm(store, slug, f"reset the {what} of")
        with store.changing(slug) as here:
            ends_at_ms = here.now_ms + minutes * MINUTE_MS if minutes else None
            season = seasons.start(here, plan._replace(ends_at_ms=ends_at_ms))
        upkeep.finish_seasons(store.database)
    click.echo(f"The room {slug} is now in {describe_season(season)}")
    if words and not stalls.is_open(here.room, PENDU):
        opening = command_line("room", "set", slug, "--stalls")
        click.echo(f"Pendu is closed there: see {opening}", err=True)


@click.command("end-season")
@click.option("--in-minutes", type=_MINUTES, metavar="N", help="End it later, or reopen it.")
@click.option("--never", is_flag=True, help="Give it no end, or reopen it with none.")
@room_option
def end_season(in_minutes: int | None, never: bool, slug: str) -> None:
    """End the current season, now or in a while. No score changes."""
    if never and in_minutes:
        raise OperatorError("give either --in-minutes or --never, not both")
    with store_with_room(load_settings(), slug) as store, store.changing(slug) as here:
        season = seasons.move_end(
            here, None if never else here.now_ms + (in_minutes or 0) * MINUTE_MS
        )
    click.echo(
        f"The room {slug} {'is' if in_minutes or never else 'was'} in {describe_season(season)}"
    )


@click.command("export")
@click.option("--season", type=int, metavar="N", help="A past season, not the current one.")
@click.option(
    "--by", type=click.Choice(results.BOARDS), help="Rank by this board, for the season alone."
)
@click.option(
    "--output",
    "file",
    type=FILE,
    metavar="FILE",
    help="Write to this file, or replace an earlier export.",
)
@room_option
def export(season: int | None, by: str | None, file: Path | None, slug: str) -> None:
    """Print a season's results, as CSV for a French spreadsheet."""
    with store_with_room(load_settings(), slug) as store, store.reading(slug) as here:
        table = results.as_csv(here, season, by)
    output.replace(file, table, if_it_starts_with=results.START_OF_EVERY_FILE)


def describe_season(season: seasons.Season) -> str:
    """Describe a season in a few words, with its end in this machine's time zone."""
    text = f"season {season['number']}"
    if season["title"]:
        text += f' "{season["title"]}"'
    if season["ends_at"]:
        text += f" until {datetime.fromisoformat(season['ends_at']).astimezone():%Y-%m-%d %H:%M %Z}"
    if season["word_count"]:
        text += f", words{' to spell' if season['spelling'] else ''}: {season['word_count']}"
    if season["games_each"] not in (None, season["word_count"]):
        text += f", games each: {season['games_each']:,}"
    return text
