"""Reads a score file: its players, and a note for each line that gives none."""

from dataclasses import dataclass

from jeux.rules.money import as_short_text
from kermesse.files.decoding import decode_lines
from kermesse.files.score_lines import ScoreLine, read_players
from kermesse.files.text import Note, quote
from kermesse.files.totals import without_totals

__all__ = ["ScoreFile", "ScoreLine", "parse_scores"]


@dataclass(frozen=True, slots=True)
class ScoreFile:
    """Both lists are in the file's order."""

    lines: list[ScoreLine]
    notes: list[Note]


def parse_scores(data: bytes, source: str) -> ScoreFile:
    """`source` names the file in the OperatorError raised if it is too long, or is not text."""
    notes: list[Note] = []
    players = dict(read_players(decode_lines(data, source), notes))
    players = without_totals(players, notes)
    lines = _without_repeats(players, notes)
    return ScoreFile(lines, sorted(notes, key=lambda note: note.line))


def _without_repeats(players: dict[int, ScoreLine], notes: list[Note]) -> list[ScoreLine]:
    first_lines: dict[str, int] = {}
    for number, player in players.items():
        first_line = first_lines.setdefault(player.name_key, number)
        if difference := _difference(players[first_line], player):
            cause = f"{quote(player.name)} is already on line {first_line}, {difference}"
            notes.append(Note(number, f"left out: {cause}"))
    return [players[number] for number in first_lines.values()]


def _difference(first: ScoreLine, again: ScoreLine) -> str | None:
    if first.balance_cents != again.balance_cents:
        return (
            f"with {as_short_text(first.balance_cents)}, not {as_short_text(again.balance_cents)}"
        )
    if first.password_hash != again.password_hash:
        return "with another password" if first.password_hash else "with no password"
    return None
