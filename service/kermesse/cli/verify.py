"""`kermesse verify`: recompute a player's history on their own machine."""

import re
from contextlib import AbstractContextManager, nullcontext

import click
import httpx

from jeux._terminal.console import INTERRUPTIONS, printable
from jeux._terminal.table import Answer
from jeux.rules.errors import Refusal
from kermesse.client.calls import Client
from kermesse.client.remote import remote_client, to_server_url
from kermesse.names import loose_key
from kermesse.terminal.entrance import ask_password
from kermesse.verifier.findings import Findings
from kermesse.verifier.history import check_history

_MISMATCHES_SHOWN = 50

_WHAT_IT_PROVES = """\
This proves that these results follow from the seeds and rules that the server shows now.
It does not prove that those are the ones you played under. To hold the server to a seed or a
word, keep its commitment from before you play, and give it to --kept.
Nor does it prove that seeds and words were picked without bias. Only a client seed of your own
does, and only for the casino."""


class CouldNotCheck(click.ClickException):
    """The check could not be made. It exits with 2, as 1 is kept for a mismatch."""

    exit_code = 2


def _to_token(typed: str) -> str:
    if not re.fullmatch("[0-9a-f]+", typed.strip()):
        raise click.BadParameter("a token has only the digits 0 to 9 and the letters a to f")
    return typed.strip()


@click.command("verify")
@click.option("--url", required=True, type=to_server_url, metavar="URL", help="The server.")
@click.option(
    "--kept",
    multiple=True,
    metavar="HASH",
    help="A commitment noted earlier, which the server must still show. May be repeated.",
)
@click.option(
    "--token", type=_to_token, metavar="TOKEN", help="A player's, in place of their password."
)
@click.argument("name", required=False)
def verify(url: httpx.URL, kept: tuple[str, ...], token: str | None, name: str | None) -> None:
    """Recompute a player's rounds and finished games.

    Asks for NAME's password, and retires the casino seed in play so that it can be checked.
    The exit status is 1 on a mismatch, and 2 if the check could not be made.
    """
    if not (name or token):
        raise click.UsageError("give a player's NAME, or their --token")
    findings = Findings()
    try:
        with remote_client(url) as http:
            client = Client(http, on_delay=lambda cause: click.echo(cause.detail, err=True))
            with _signed_in(client, name, token):
                commitments = check_history(client, findings)
    except (Refusal, *INTERRUPTIONS) as error:
        cause = printable(error.detail) if isinstance(error, Refusal) else "Interrupted."
        if not findings.mismatches:
            raise CouldNotCheck(cause) from None
        click.echo(f"The check was cut short. {cause}")
    else:
        findings.look_for(kept)
        _show_work(findings, commitments)
    if findings.mismatches:
        _show_mismatches(findings.mismatches)
        raise SystemExit(1)
    click.echo(f"\nNo mismatch.\n{_WHAT_IT_PROVES}")


def _signed_in(client: Client, name: str | None, token: str | None) -> AbstractContextManager[None]:
    """Sign in for the check. A token that was given is its player's, and outlives it."""
    if token is None:
        return client.signed_in(
            client.post("/sessions", name=name, password=ask_password("Password: "))
        )
    client.use_token(token)
    if name and loose_key(holder := client.get("/me")["name"]) != loose_key(name):
        raise CouldNotCheck(printable(f"This token is that of {holder}, and not of {name}."))
    return nullcontext()


def _show_work(findings: Findings, commitments: Answer) -> None:
    for heading, counts in (
        ("Checked", findings.checked),
        ("Left for later", findings.left),
        ("This version of kermesse does not know, and so cannot check", findings.unknown),
    ):
        if counts:
            click.echo(f"{heading}:")
        for what, count in counts.items():
            click.echo(printable(f"{count:>9,}  {what}"))
    click.echo("Commitments to keep, for --kept:")
    click.echo(printable(f"  seed in play  {commitments['server_seed_hash']}"))
    click.echo(printable(f"  next seed     {commitments['next_server_seed_hash']}"))


def _show_mismatches(mismatches: list[str]) -> None:
    click.echo(f"\nMismatches: {len(mismatches):,}")
    for mismatch in mismatches[:_MISMATCHES_SHOWN]:
        click.echo(printable(f"  {mismatch}"))
    if len(mismatches) > _MISMATCHES_SHOWN:
        click.echo(f"  and {len(mismatches) - _MISMATCHES_SHOWN:,} more")
