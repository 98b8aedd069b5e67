"""The child process that turns one sheet of a workbook into CSV. `workbooks.py` starts it.

Calamine lays a sheet out as a full grid, with a copy of each shared text, so a small file can ask
for gigabytes. It also tells neither hidden rows nor errors. So the XML is surveyed first.
"""

import csv
import io
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import reduce
from itertools import product
from pathlib import Path
from typing import Any, TextIO
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

MAX_CELLS = 5_000_000
EXIT_LOCKED = 77
TEXT, NUMBER, ERROR, OTHER, HIDDEN = "tneoh"

_MAX_UNZIPPED_BYTES = 128 * 2**20
_MAX_MEMORY_BYTES = 512 * 2**20
_MANIFEST = "META-INF/manifest.xml"
_HIDING = {"1", "true", "collapse", "filter"}


class _Survey:
    """Refuses a sheet that is too large, and marks its hidden rows and its errors."""

    def __init__(self, book: ZipFile, most_characters: int) -> None:
        self.hidden: dict[str, set[int]] = defaultdict(set)
        self.errors: dict[str, set[tuple[int, ...]]] = defaultdict(set)
        self._book, self._most_characters = book, most_characters
        self._shared_lengths = list(self._measure_shared_texts())
        if "content.xml" in book.namelist():
            self._walk("content.xml", "")

    def visit(self, sheet: str) -> None:
        """Survey a sheet of an .xlsx. Those of an .ods, which all load at once, already are."""
        for book, links in zip(
            self._parse("workbook.xml"), self._parse("book.xml.rels"), strict=True
        ):
            [tab] = (tab for tab in book.iterfind(".//{*}sheet") if tab.get("name") == sheet)
            [key] = (value for name, value in tab.items() if name.endswith("}id"))
            [target] = (link.attrib["Target"] for link in links if link.get("Id") == key)
            self._walk(self._find(target.lstrip("/"))[0], sheet)

    def _measure_shared_texts(self) -> Iterator[int]:
        for name in self._find("sharedstrings.xml"):
            for _, element in ElementTree.iterparse(self._book.open(name)):
                if element.tag.endswith("}si"):
                    yield len("".join(element.itertext()))
                    element.clear()

    def _find(self, end: str) -> list[str]:
        return [name for name in self._book.namelist() if name.lower().endswith(end.lower())][:1]

    def _parse(self, end: str) -> list[ElementTree.Element]:
        return [ElementTree.fromstring(self._book.read(name)) for name in self._find(end)]

    def _walk(self, part: str, sheet: str) -> None:
        self._begin(sheet)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._enter, self._count
        parser.ParseFile(self._book.open(part))

    def _begin(self, sheet: str) -> None:
        self._sheet, self._kind, self._is_hidden = sheet, "", False
        self._rows = self._columns = range(0)
        self._width = self._copies = self._characters = 0

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        get = attributes.get
        self._tag = tag.rpartition(":")[2]
        match self._tag:
            case "table":
                self._begin(get("table:name", ""))
            case "row" | "table-row":
                top = int(get("r", self._rows.stop + 1)) - 1
                self._rows = range(top, top + int(get("table:number-rows-repeated", 1)))
                self._columns = range(0)
                self._is_hidden = get("hidden", get("table:visibility")) in _HIDING
            case "c" | "table-cell" | "covered-table-cell":
                left = _to_place(get("r", "").rstrip("0123456789"), self._columns.stop)
                self._columns = range(left, left + int(get("table:number-columns-repeated", 1)))
                self._kind, self._copies = get("t", get("calcext:value-type", "")), 0
                if "office:value-type" in attributes:
                    self._fill()
            case "v" | "is":
                self._fill()

    def _fill(self) -> None:
        self._width = max(self._width, self._columns.stop)
        if self._rows.stop * self._width > MAX_CELLS:
            raise MemoryError
        self._copies = len(self._rows) * len(self._columns)
        if self._is_hidden:
            self.hidden[self._sheet].update(self._rows)
        if self._kind in ("e", "error"):
            self.errors[self._sheet].update(product(self._rows, self._columns))

    def _count(self, text: str) -> None:
        is_shared = self._tag == "v" and self._kind == "s" and text.isdigit()
        self._characters += self._copies * (
            self._shared_lengths[int(text)] if is_shared else len(text)
        )
        if self._characters > self._most_characters:
            raise MemoryError


def _to_place(letters: str, default: int) -> int:
    return (
        reduce(lambda n, letter: 26 * n + ord(letter) % 32, letters, 0) - 1 if letters else default
    )


def _convert(data: bytes, out: TextIO, wanted: str | None, most_characters: int) -> dict[str, Any]:
    """Write the CSV, and give what `workbooks.Sheet` holds. A missing sheet has no name."""
    archive = ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > _MAX_UNZIPPED_BYTES:
        raise MemoryError
    if _MANIFEST in archive.namelist() and b":encryption-data" in archive.read(_MANIFEST):
        sys.exit(EXIT_LOCKED)
    survey = _Survey(archive, most_characters)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    name, rows = None, []
    for name in (each for each in names if wanted in (None, each)):
        survey.visit(name)
        if rows := book.get_sheet_by_name(name).to_python(skip_empty_area=False):
            break
    writer, kinds = csv.writer(out, delimiter=";"), []
    hidden, errors = survey.hidden[name or ""], survey.errors[name or ""]
    for top, row in enumerate(rows):
        cells = [_as_text(None if (top, at) in errors else cell) for at, cell in enumerate(row)]
        writer.writerow(cell for cell, _ in cells)
        kinds.append(HIDDEN if top in hidden else "".join(kind for _, kind in cells))
    return {
        "name": name,
        "names": names,
        "has_columns": len(rows) > 0 and len(rows[0]) > 1,
        "kinds": kinds,
    }


def _as_text(value: object) -> tuple[str, str]:
    match value:
        case str():
            return " ".join(value.split()), TEXT
        case None:
            return "#N/A", ERROR
        case bool():
            # What a French spreadsheet makes of these two words.
            return "vrai" if value else "faux", OTHER
        case float() | int():
            # Never three decimals, which could be read as thousands.
            return f"{value:.15g}" if value == round(value, 2) else f"{value:.10f}", NUMBER
        case date():
            return f"{value:%d/%m/%Y %H:%M}".removesuffix(" 00:00"), OTHER
    return str(value), OTHER


def _limit_memory() -> None:
    """Limit what this process may add: a free-threaded Python starts with a gigabyte reserved."""
    import resource

    pages_reserved = int(Path("/proc/self/statm").read_text().split()[0])
    most_bytes = pages_reserved * resource.getpagesize() + _MAX_MEMORY_BYTES
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))


if __name__ == "__main__":
    # Windows and macOS have no such limit. There, the survey and the time limit remain.
    with suppress(ImportError, OSError, ValueError):
        _limit_memory()
    with io.TextIOWrapper(sys.stdout.buffer, "utf-8-sig", newline="") as output:
        facts = _convert(sys.stdin.buffer.read(), output, *json.loads(sys.argv[1]))
        output.write(f"\0{json.dumps(facts)}")
