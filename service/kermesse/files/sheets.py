"""The child process that turns one sheet of a workbook into CSV. `workbooks.py` starts it.

Calamine gives the values. It tells neither hidden rows nor errors, so these come from the XML.
"""

import csv
import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import reduce
from pathlib import Path
from typing import Any, TextIO
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

MAX_CELLS = 5_000_000
EXIT_LOCKED = 77
TEXT, NUMBER, ERROR, OTHER, HIDDEN = "tneoh"

_MAX_UNZIPPED_BYTES = 128 * 2**20
_MAX_MEMORY_BYTES = 512 * 2**20
_MANIFEST = "META-INF/manifest.xml"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_HIDING = {"1", "true", "collapse", "filter"}


def _convert(data: bytes, out: TextIO, wanted: str | None) -> dict[str, Any]:
    """Write the CSV, and give what `workbooks.Sheet` holds. A missing sheet has no name."""
    archive = ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > _MAX_UNZIPPED_BYTES:
        raise MemoryError
    if _MANIFEST in archive.namelist() and b":encryption-data" in archive.read(_MANIFEST):
        sys.exit(EXIT_LOCKED)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    names = [each for each in shown if any(map(_has_text, _xml_rows(archive, each)))]
    if (name := wanted or next(iter(names), None)) not in shown:
        return {"names": names}
    sheet = book.get_sheet_by_name(name)
    height, width = (last + 1 for last in sheet.end or (-1, -1))
    if height * width > MAX_CELLS:
        raise MemoryError
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    hidden = _mark(rows, _xml_rows(archive, name))
    writer, kinds = csv.writer(out, delimiter=";"), []
    for top, row in enumerate(rows):
        cells = list(map(_as_text, row))
        writer.writerow(cell for cell, _ in cells)
        kinds.append(HIDDEN if top in hidden else "".join(kind for _, kind in cells))
    return {"name": name, "names": names, "has_columns": width > 1, "kinds": kinds}


def _xml_rows(archive: ZipFile, sheet: str) -> Iterator[ElementTree.Element]:
    """Give a sheet's rows. An .ods has all its sheets in one part, and an .xlsx one in each."""
    part, is_in_sheet = "content.xml", False
    if part not in archive.namelist():
        book = ElementTree.parse(archive.open("xl/workbook.xml"))
        links = ElementTree.parse(archive.open("xl/_rels/workbook.xml.rels")).getroot()
        [tab] = (tab for tab in book.iterfind(".//{*}sheet") if tab.get("name") == sheet)
        [key] = (value for name, value in tab.items() if name.endswith("}id"))
        [target] = (link.attrib["Target"] for link in links if link.get("Id") == key)
        part, is_in_sheet = f"xl/{target.removeprefix('/xl/')}", True
    for event, element in ElementTree.iterparse(archive.open(part), ("start", "end")):
        if element.tag == f"{_ODS}table":
            is_in_sheet = element.get(f"{_ODS}name") == sheet
        elif event == "end" and element.tag.endswith(("}row", "}table-row")):
            if is_in_sheet:
                yield element
            element.clear()


def _has_text(row: ElementTree.Element) -> bool:
    return any(map(str.strip, row.itertext()))


def _mark(rows: list[list[Any]], xml_rows: Iterator[ElementTree.Element]) -> set[int]:
    """Put None in place of each error, and give the hidden rows."""
    hidden: set[int] = set()
    bottom = 0
    for row in xml_rows:
        top = int(row.get("r", bottom + 1)) - 1
        bottom, right = top + int(row.get(f"{_ODS}number-rows-repeated", 1)), 0
        if row.get("hidden", row.get(f"{_ODS}visibility")) in _HIDING:
            hidden.update(range(top, min(bottom, len(rows))))
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            left = reduce(lambda n, a: 26 * n + ord(a) % 32, letters, 0) - 1 if letters else right
            right = left + int(cell.get(f"{_ODS}number-columns-repeated", 1))
            if cell.get("t", cell.get(_ODS_TYPE)) in ("e", "error"):
                for cells in rows[top:bottom]:
                    cells[left:right] = [None] * len(cells[left:right])
    return hidden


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
    # Windows and macOS have no such limit. There, the limits of size and time remain.
    with suppress(ImportError, OSError, ValueError):
        _limit_memory()
    with io.TextIOWrapper(sys.stdout.buffer, "utf-8-sig", newline="") as output:
        facts = _convert(sys.stdin.buffer.read(), output, json.loads(sys.argv[1]))
        output.write(f"\0{json.dumps(facts)}")
