"""Turns a workbook's first sheet into lines of CSV, in a process of its own.

Calamine lays a sheet out as a full grid, so one far cell can ask for gigabytes, and it aborts
the process that cannot have them.
"""

import csv
import io
import json
import re
import subprocess
import sys
from contextlib import suppress
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from jeux.rules.errors import Malformed
from kermesse.files.text import Note, cite, quote

_WORKBOOK = re.compile(rb"(?s)PK\x03\x04.*?(?:xl/workbook|opendocument\.spreadsheet)")
_MAX_CELLS = 5_000_000
_MAX_UNZIPPED_BYTES = 128 * 2**20
_MAX_MEMORY_BYTES = 512 * 2**20
_MAX_SECONDS = 20


def sheet_as_csv(data: bytes, notes: list[Note]) -> bytes:
    """Give the first sheet that is visible and not empty. What is no workbook stays as it is."""
    if not _WORKBOOK.match(data):
        return data
    command = [sys.executable, "-P", "-m", __name__]
    try:
        run = subprocess.run(
            command, input=data, capture_output=True, timeout=_MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise Malformed(
            "the workbook is damaged or too large, as when one cell lies far from the others; "
            "copy the list into a new one",
            "Ce classeur est abîmé ou trop grand, par exemple à cause d'une cellule isolée très "
            "loin. Copiez la liste dans un nouveau classeur.",
        ) from None
    name, sheets, text = json.loads(run.stdout)
    if sheets > 1:
        detail = f"only the sheet {quote(name)} is read"
        notes.append(Note(1, detail, f"Seule la feuille {cite(name)} a été lue."))
    return str(text).encode("utf-8-sig")


def _convert(file: io.BytesIO) -> tuple[str, int, str]:
    if sum(part.file_size for part in ZipFile(file).infolist()) > _MAX_UNZIPPED_BYTES:
        raise MemoryError
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    sheet = next((each for each in map(book.get_sheet_by_name, names) if each.end), None)
    text = io.StringIO()
    if sheet and sheet.end:
        if (sheet.end[0] + 1) * (sheet.end[1] + 1) > _MAX_CELLS:
            raise MemoryError
        rows = sheet.to_python(skip_empty_area=False)
        csv.writer(text, delimiter=";").writerows(map(_as_text, row) for row in rows)
    return sheet.name if sheet else names[0], len(names), text.getvalue()


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        # What a French spreadsheet makes of these two words.
        return "vrai" if value else "faux"
    if isinstance(value, float):
        # Never three decimals, which could be read as thousands.
        return f"{value:.15g}" if value == round(value, 2) else f"{value:.10f}"
    return " ".join(str(value).split())


if __name__ == "__main__":
    # Windows and macOS have no such limit. There, the time limit and calamine's own remain.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
    print(json.dumps(_convert(io.BytesIO(sys.stdin.buffer.read()))))
