"""The operator's fixes to players. All are safe beside a running server."""

import sys
from pathlib import Path

import click

from jeux.rules.money import as_text, to_cents, to_change_cents
from kermesse.actions.hosting.imports import import_lines
from kermesse.actions.maintenance import upkeep
from kermesse.actions.maintenance.score_files import some_names
from kermesse.actions.play import wallet
from kermesse.actions.players import members
from kermesse.cli.hosting import confirm, room_option, store_with_room, yes_option
from kermesse.errors import NameTaken, OperatorError
from kermesse.files.scores import parse_scores
from kermesse.files.text import escape, read_file, summarise, unusable
from kermesse.names import to_name
from kermesse.settings import load_settings
from kermesse.values.passwords import hash_password, to_new_password

# Without this, a minus sign would start an unknown option.
_AMOUNT_MAY_BE_NEGATIVE = {"ignore_unknown_options": True}


@click.command("import-scores")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--overwrite", is_flag=True, help="Known players take the file's amounts too.")
@room_option
def import_scores(file: Path, overwrite: bool, slug: str) -> None:
    """Import the players of a score file that the room does not know."""
    settings = load_settings()
    scores = read_file(file, parse_scores)
    for note in summarise(scores.notes):
        click.echo(f"{escape(str(file))}, {note}", err=True)
    if scores.notes and not scores.lines:
        raise unusable(file, "every line was left out, and nothing is imported")
    with store_with_room(settings, slug, create=True) as store:
        report = import_lines(store.database, store.house, slug, scores.lines, overwrite=overwrite)
    click.echo(f"Players imported: {report.imported}")
    if report.differing:
        verdict = "Adjusted" if overwrite else "Known with another amount (see --overwrite)"
        click.echo(f"{verdict}: {some_names(report.differing)}")
    if report.deleted:
        click.echo(f"Deleted earlier, and so not imported: {some_names(report.deleted)}")


@click.command("set-password")
@click.argument("name")
@room_option
def set_password(name: str, slug: str) -> None:
    """Give a player a new password, and end their tokens and any lockout.

    It is asked for twice on a terminal, or else read from the first line of standard input.
    """
    settings, name = load_settings(), to_name(name)
    with store_with_room(settings, slug) as store:
        with store.reading(slug) as here:
            player = here.player_named(name)
        password = to_new_password(_ask_for_password())
        password_hash = hash_password(password, settings.password_iterations)
        with store.changing(slug) as here:
            members.set_password(here, name, password_hash)
    click.echo(f"{player.name} has a new password, and is signed out everywhere")


@click.command("set-balance", context_settings=_AMOUNT_MAY_BE_NEGATIVE)
@click.argument("name")
@click.argument("amount")
@room_option
def set_balance(name: str, amount: str, slug: str) -> None:
    """Set a player's balance in euros. The ledger records it as an adjustment."""
    if any(sign in amount for sign in "+-−–"):
        raise OperatorError(
            "set-balance takes the new balance, with no sign, and never a negative one. "
            "To add or take away, use: kermesse reward NAME AMOUNT --reason TEXT"
        )
    settings, name, balance_cents = load_settings(), to_name(name), to_cents(amount)
    with store_with_room(settings, slug) as store, store.changing(slug) as here:
        before = here.player_named(name, lock=True)
        wallet.set_balance(here, before, balance_cents)
    click.echo(f"{before.name}: {as_text(before.balance_cents)} -> {as_text(balance_cents)}")


@click.command("reward", context_settings=_AMOUNT_MAY_BE_NEGATIVE)
@click.argument("name")
@click.argument("amount")
@click.option(
    "--reason", required=True, metavar="TEXT", help="The player reads it in their ledger."
)
@room_option
def reward(name: str, amount: str, reason: str, slug: str) -> None:
    """Add euros to a player's balance, or with a minus sign take them away."""
    settings, name = load_settings(), to_name(name)
    change_cents, reason = to_change_cents(amount), wallet.to_reason(reason)
    with store_with_room(settings, slug) as store, store.changing(slug) as here:
        before = here.player_named(name, lock=True)
        entry = wallet.adjust(here, name, change_cents, reason)
    click.echo(f"{before.name}: {as_text(before.balance_cents)} -> {entry['balance']}")


@click.command("rename-player")
@click.argument("old")
@click.argument("new")
@room_option
def rename_player(old: str, new: str, slug: str) -> None:
    """Rename a player. Their money, history and password stay."""
    settings, old, new = load_settings(), to_name(old), to_name(new)
    with store_with_room(settings, slug) as store, store.changing(slug) as here:
        try:
            members.rename(here, old, new)
        except NameTaken:
            holder = here.player_named(new)
            raise OperatorError(f"in the room {slug}, a player is named {holder.name}") from None
    click.echo(f"{old} is now {new}")


@click.command("delete-player")
@click.argument("name")
@room_option
@yes_option
def delete_player(name: str, slug: str, yes: bool) -> None:
    """Delete a player and all their records, for good."""
    settings, name = load_settings(), to_name(name)
    with store_with_room(settings, slug) as store:
        if not yes:
            with store.reading(slug) as here:
                name = here.player_named(name).name
            confirm(store, slug, f"delete {name} and all their records from")
        with store.changing(slug) as here:
            player = members.remove(here, name)
        click.echo(f"{player.name} is deleted from the room {slug}")
        upkeep.finish_deletions(store.database)


def _ask_for_password() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("New password", hide_input=True, confirmation_prompt=True))
    try:
        return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise OperatorError("the password on standard input is not UTF-8") from None
