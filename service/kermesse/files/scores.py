"""Reads a score board."""

from dataclasses import dataclass
from typing import NamedTuple

from jeux._rules.money import to_cents
from kermesse.files.text import Note
from kermesse.names import name_key, to_name
from kermesse.passwords import to_stored_hash


class ScoreLine(NamedTuple):
    name: str
    name_key: str
    balance_cents: int
    password_hash: str | None


@dataclass(frozen=True)
class ScoreFile:
    lines: list[ScoreLine]
    notes: list[Note]


def parse_scores(data: bytes, source: str) -> ScoreFile:
    lines: dict[str, ScoreLine] = {}
    notes = []
    for number, text in enumerate(data.decode("utf-8-sig", "replace").splitlines(), 1):
        try:
            typed, money, *rest = text.split(";")
            name = to_name(typed)
            stored = to_stored_hash(rest[0]) if rest else None
            lines.setdefault(
                name_key(name), ScoreLine(name, name_key(name), to_cents(money), stored)
            )
        except ValueError:
            notes.append(Note(number, "cannot be read"))
    return ScoreFile(list(lines.values()), notes)
