"""Reads an operator's word list for pendu."""

from pathlib import Path

from jeux._rules.pendu.letters import is_word, spell
from jeux._rules.pendu.words import Levels, built_in_levels, into_levels
from kermesse.files.text import read_bytes


def load_levels(path: Path | None) -> Levels:
    if path is None:
        return built_in_levels()
    words = map(spell, read_bytes(path).decode().splitlines())
    return into_levels(list(dict.fromkeys(filter(is_word, words))))
