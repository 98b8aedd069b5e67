"""Lists that a program wrote, and that say how to read them: Anki's exports, Python and JSON."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import count, islice, takewhile

from kermesse.files.choices import WORD_ROLES, Choices
from kermesse.files.table import Row

# Anki quotes a card whose first cell starts with this sign, so that one is no comment.
ANKI_COMMENT = re.compile("#")

_ANKI_SETTING = re.compile(r"#(separator|html|(?:guid|notetype|deck|tags) column):(.+)")
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}
_LINE_BREAK = re.compile(r"(?i)</?(?:br|div|p|li)\b[^<>]*>")
_MARKUP = re.compile(r"<[/a-zA-Z][^<>]*>|\[sound:[^\[\]]*\]")
_CODE_START = re.compile(r"""(?:[\w :\[\]]{1,80}=\s*)?[\[{(]\s*(?:["'{\]#]|$)""")
_STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_CODE_ITEM = re.compile(rf"(?:#|//).*|(?:({_STRING})\s*:\s*)?({_STRING})(?!\s*:)|{_STRING}|[\"'].*")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\(?=')")


def find_anki_settings(lines: Sequence[str]) -> dict[str, str]:
    settings = map(_ANKI_SETTING.match, takewhile(ANKI_COMMENT.match, lines))
    return {setting[1]: setting[2].lower() for setting in settings if setting}


def anki_choices(settings: dict[str, str]) -> Choices:
    """A card's first two fields are the word and its clue. Anki's own columns are neither."""
    own = {value.strip() for name, value in settings.items() if name.endswith("column")}
    free = islice((place for place in count() if str(place + 1) not in own), 2)
    roles = dict(zip(free, WORD_ROLES, strict=True))
    # One more, lest the fields that follow be taken for the end of the clue.
    columns = [roles.get(place, "") for place in range(max(roles) + 2)]
    return Choices(None, _ANKI_SEPARATORS.get(settings.get("separator", "")), False, columns)


def without_markup(row: Row) -> Row:
    texts = (_MARKUP.sub("", _LINE_BREAK.sub(" ", cell)) for cell in row.cells)
    cells = [" ".join(html.unescape(text).split()) for text in texts]
    return row._replace(text=row.separator.join(cells), cells=cells)


def is_code(rows: Sequence[Row]) -> bool:
    first = next((row for row in rows if not row.text.startswith("//")), None)
    return bool(first and _CODE_START.match(first.text.strip()))


def read_code(rows: Sequence[Row]) -> Iterator[Row]:
    """Give a row for each string of a list in Python or JSON."""
    items = [(row.line, item) for row in rows for item in _CODE_ITEM.findall(row.text)]
    keyed = [(line, text) for line, (key, text) in items if key[1:-1].lower() in ("mot", "word")]
    for line, string in keyed or [(line, text) for line, (key, text) in items if text and not key]:
        if text := _ESCAPE.sub(_unescape, string[1:-1]).strip():
            yield Row(line, text, [text], "")


def _unescape(escape: re.Match[str]) -> str:
    # Half a character could not be shown in the table.
    return chr(int(escape[1], 16)).encode(errors="replace").decode() if escape[1] else ""
