"""Writes a table as CSV that a French spreadsheet opens right."""

import re
from collections.abc import Iterable

from jeux.rules.money import as_text
from kermesse.system.clock import rfc3339

_DATE_WORD = """(?:
    janv?|f[eé]vr?|feb|mars?|avr|apr|ma[iy]|juil?|juin|ju[nl]|ao[uû]t|aug|sept?|oct|nov|d[eé]c
  | janvier|f[eé]vrier|avril|juillet|(?:sept|nov|d[eé]c)emb(?:re|er)|octob(?:re|er)
  | january|february|march|april|june|july|august | [ap]m )"""
# What a spreadsheet would run, or turn into another number, a date or a truth value.
_RISKY = re.compile(
    rf"""
      [^\w].* | 0[0-9]+ | [0-9]{{12,}} | [0-9]+[-/.,:\ e][-+/.,:\ 0-9]*[0-9]
    | (?=.*[0-9]) [-/.,:\ 0-9]* (?:{_DATE_WORD}|[%€$]) [-/.,:\ 0-9]*
    | vrai | faux | true | false
    """,
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# LibreOffice splits on commas too, and the csv module quotes for one separator alone.
_NEEDS_QUOTES = re.compile('[;,"]')


def as_file(lines: Iterable[str]) -> bytes:
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    return "".join(lines).encode("utf-8-sig")


def line(cells: Iterable[object]) -> str:
    """Join cells. People's texts must have gone through `text`."""
    return ";".join(["" if cell is None else str(cell) for cell in cells]) + "\r\n"


def text(written: str) -> str:
    """Give a cell that stays text."""
    # A spreadsheet set to another separator would start a cell, and so a formula, after a comma.
    written = re.sub(r"(?<=[,;])(?=[\s\"]*[-=+@])", "'", _CONTROL.sub(" ", written))
    return _quoted(f"'{written}" if _RISKY.fullmatch(written) else written)


def euros(cents: int) -> str:
    return _quoted(as_text(cents).replace(".", ","))


def time(at_ms: int | None) -> str:
    return rfc3339(at_ms)[:19].replace("T", " ") if at_ms else ""


def _quoted(cell: str) -> str:
    return '"{}"'.format(cell.replace('"', '""')) if _NEEDS_QUOTES.search(cell) else cell
