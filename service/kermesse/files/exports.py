"""Lists that a program wrote, and that say how to read them: Anki's exports, Python and JSON."""

import ast
import html
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count, islice, takewhile
from typing import Any

from kermesse.files.choices import WORD_ROLES, Choices
from kermesse.files.rows import NO_ROW, Row, split

# Anki quotes a card whose first cell starts with this sign, so that one is no comment.
_ANKI_COMMENT = re.compile("#")
_ANKI_SETTING = re.compile(r"#(separator|html|(?:guid|notetype|deck|tags) column):(.+)")
_ANKI_SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}
_LINE_BREAK = re.compile(r"(?i)</?(?:br|div|p|li)\b[^<>]*>")
_MARKUP = re.compile(r"<[/a-zA-Z][^<>]*>|\[sound:[^\[\]]*\]")
_CODE = re.compile(r"(?s)\s*+(?:[\w :\[\]]{1,80}=\s*+)?([\[{(].*)")
# Python's parser takes hundreds of bytes for each character, and holds the GIL.
_MAX_PYTHON_LENGTH = 250_000
_MAX_KEYS = 100


def read(lines: list[str], said: Choices) -> tuple[Iterable[Row], Choices] | None:
    """Give the rows of such a list, and the host's choices with the list's own."""
    found = map(_ANKI_SETTING.match, takewhile(_ANKI_COMMENT.match, lines))
    if settings := {setting[1]: setting[2].lower().strip() for setting in found if setting}:
        return _read_anki(lines, settings, said)
    kept = (line for line in lines if not (NO_ROW.match(line) or line.lstrip().startswith("//")))
    code = _CODE.match("".join(kept).rstrip(";\n "))
    for parse, most in (json.loads, None), (ast.literal_eval, _MAX_PYTHON_LENGTH):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if code and not said.separator:
                return _to_rows(list(_find_items(parse(code[1][:most])))), said
    return None


def _read_anki(
    lines: list[str], settings: dict[str, str], said: Choices
) -> tuple[Iterable[Row], Choices]:
    """A card's first two fields are the word and its clue. Anki's own columns are neither."""
    own = {value for name, value in settings.items() if name.endswith("column")}
    free = islice((place for place in count() if str(place + 1) not in own), 2)
    roles = dict(zip(free, WORD_ROLES, strict=True))
    columns = said.columns or [roles.get(place, "") for place in range(max(roles) + 1)]
    separator = said.separator or _ANKI_SEPARATORS.get(settings.get("separator", ""), "\t")
    to_text = _without_markup if settings.get("html") == "true" else str
    cards = split(lines, separator, _ANKI_COMMENT)
    rows = (Row(card.line, "", list(map(to_text, card.cells)), "") for card in cards)
    return rows, said._replace(header=bool(said.header), columns=columns)


def _without_markup(cell: str) -> str:
    return " ".join(html.unescape(_MARKUP.sub("", _LINE_BREAK.sub(" ", cell))).split())


def _find_items(value: object) -> Iterator[Any]:
    """Give the texts, pairs and objects in a value's lists, or else its own keys with values."""
    if isinstance(value, dict):
        inner = [each for each in value.values() if isinstance(each, list | tuple | dict)]
        yield from chain(*map(_find_items, inner)) if inner else value.items()
    for each in value if isinstance(value, list | tuple | set) else []:
        match each:
            case str():
                yield [each]
            case [str(), str()] | {"mot": str()} | {"word": str()}:
                yield each
            case dict() if list not in map(type, each.values()):
                yield each
            case _:
                yield from _find_items(each)


def _to_rows(items: list[Any]) -> Iterator[Row]:
    """Give a row for each item, below a header that the objects' keys make."""
    keys = list({key: None for item in items if isinstance(item, dict) for key in item})[:_MAX_KEYS]
    for line, item in enumerate([keys, *items] if keys else items, start=1):
        values = map(item.get, keys) if isinstance(item, dict) else item
        texts = (str(value) if isinstance(value, str | int | float) else "" for value in values)
        # Half a character could not be shown in the table.
        yield Row(line, "", [text.encode(errors="replace").decode().strip() for text in texts], "")
