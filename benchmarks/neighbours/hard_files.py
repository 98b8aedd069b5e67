"""Files within the limits that cost a reader the most. Each is a share of its full size."""

import io
import zipfile

from benchmarks.neighbours.scenes import Scene, made_up_words

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'


def many_rows(scene: Scene) -> bytes:
    words = made_up_words(scene.of(10_000))
    return "".join(f"{word};{word.title()};{'mot ' * 20}\n" for word in words).encode()


def one_line_of_dashes(scene: Scene) -> bytes:
    words = " - ".join(made_up_words(scene.of(9_900)))
    return f"{words};{'mot ' * scene.of(185_000)}\n".encode()


def wide_header(scene: Scene) -> bytes:
    return f"Mot{';Indice' * scene.of(40_000)}\nchat;un animal\n".encode()


def one_shared_string(scene: Scene) -> bytes:
    return _workbook([(f"A{row + 1}", row + 1) for row in range(scene.of(600))], "a;" * 16_000)


def one_far_cell(scene: Scene) -> bytes:
    return _workbook([("A1", 1), (f"BZ{scene.of(1_000_000)}", scene.of(1_000_000))], "chat")


ALL = {
    "10,000 rows": many_rows,
    "a line of dashes": one_line_of_dashes,
    "a wide header": wide_header,
    "one shared string": one_shared_string,
    "one far cell": one_far_cell,
}


def _workbook(cells: list[tuple[str, int]], text: str) -> bytes:
    """Write an .xlsx in which these cells, each with the number of its row, share one text."""
    rows = "".join(f'<row r="{row}"><c r="{cell}" t="s"><v>0</v></c></row>' for cell, row in cells)
    parts = {
        "_rels/.rels": _relation("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": _relation("worksheet", "worksheets/sheet1.xml"),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>'
        '<sheet name="Liste" sheetId="1" r:id="rId1"/></sheets></workbook>',
        "xl/sharedStrings.xml": f"<sst {_MAIN}><si><t>{text}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _relation(kind: str, target: str) -> str:
    relation = f'<Relationship Id="rId1" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
    return f"<Relationships {_PACKAGE}>{relation}</Relationships>"
