"""`kermesse check-scores`: how a score file would be read."""

from pathlib import Path

import click

from jeux.rules.money import as_short_text
from kermesse.files.scores import parse_scores
from kermesse.files.text import read_file, summarise


@click.command("check-scores")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
def check_scores(file: Path) -> None:
    """Show how a score file reads, and change nothing.

    Prints its name;money lines, richest first. Standard error names the first lines left out
    and counts the others by cause. The exit status is 1 if one of them is a fault.
    """
    scores = read_file(file, parse_scores)
    board = sorted(scores.lines, key=lambda line: (-line.balance_cents, line.name_key))
    text = "".join(f"{line.name};{as_short_text(line.balance_cents)}\n" for line in board)
    # The output is itself a score file, so it is UTF-8 in any locale.
    click.echo(text.encode(), nl=False)
    for note in summarise(scores.notes):
        click.echo(note, err=True)
    if any(note.is_fault for note in scores.notes):
        raise SystemExit(1)
