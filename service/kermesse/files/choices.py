"""What a host may say of a list, in a query or on a command line."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from jeux.rules.errors import Malformed
from kermesse.files.text import cite, quote

Separator = Literal[";", ",", "|", ":", "=", "-", "tab", "none"]
SEPARATOR_NAMES: dict[str | None, str] = {"\t": "tab", "": "none"}
WORD_ROLES = ("word", "clue")
NAME_ROLES = ("last_name", "first_name", "name")


class Choices(NamedTuple):
    """What the host has said. What is None is guessed, but for the sheet."""

    sheet: str | None = None
    """An empty name stands for the first."""
    separator: str | None = None
    """The character itself, or an empty text for none."""
    header: bool | None = None
    columns: Sequence[str] | None = None


NOTHING_SAID = Choices()


def to_choices(
    roles: Sequence[str],
    sheet: str | None = None,
    separator: Separator | None = None,
    header: bool | None = None,
    columns: str | None = None,
) -> Choices:
    """Check the choices of a query or a command line, for a list that has these roles."""
    given = None if columns is None else [role.strip() for role in columns.split(",")]
    if unknown := next((role for role in given or [] if role and role not in roles), None):
        raise Malformed(
            f"{quote(unknown)} is no role of a column: give {', '.join(roles)} or nothing.",
            f"{cite(unknown)} n'est pas un rôle de colonne.",
        )
    signs = (sign for sign, name in SEPARATOR_NAMES.items() if name == separator)
    return Choices(sheet or None, next(signs, separator), header, given)
