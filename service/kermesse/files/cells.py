"""How a line of a table divides into cells."""

import csv
import re

from kermesse.files.amounts import is_amount
from kermesse.files.columns import read_header

MAX_LINE_LENGTH = 4096
SEPARATOR_LINE = re.compile(r'"?sep=([^\w" ])"?[;,\s]*', re.IGNORECASE)
# A comment, a code fence or a ruled line. "#NAME?" is none: it is a name that a spreadsheet lost.
COMMENT = re.compile(r"\s*(?:#(?![A-Z/0]+[?!]|N/A).*|```\w*\s*|[-=_*+|:][-=_*+|:;,\s]*)")

# In order of preference. No name can hold any of them.
_SEPARATORS = ";\t,|"
_COMMA_WITHIN_AMOUNT = re.compile(r"(?:[^;\t,|]* )?[0-9]+,(?:[0-9]+|[0-9]{3}\.[0-9]+)[\s€]*")


def find_separator(lines: list[str]) -> str:
    """One for the whole file, or a stray `12,50` would be a player named 12."""
    if lines and (declared := SEPARATOR_LINE.fullmatch(lines[0])):
        return declared[1]
    # "Ada 12,50" does not show that commas divide the cells.
    telling = [line for line in lines if not _COMMA_WITHIN_AMOUNT.fullmatch(line)]
    return max(_SEPARATORS, key=lambda separator: _count_rows(telling, separator))


def split_cells(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    # A spreadsheet that took each line for one cell quotes it whole.
    if len(cells) == 1:
        cells = cells[0].split(separator)
    return [cell.strip() for cell in cells]


def _count_rows(lines: list[str], separator: str) -> int:
    return sum(_is_row(split_cells(line, separator)) for line in lines)


def _is_row(cells: list[str]) -> bool:
    if len(cells) < 2 or any(other in cells[0] for other in _SEPARATORS):
        return False
    return any(map(is_amount, cells)) or read_header(cells) is not None
