"""Files as teachers bring them. Every name in them is invented."""

import io
from pathlib import Path
from zipfile import ZipFile

import pytest

from jeux.rules.errors import Malformed
from kermesse.files.rosters import parse_roster
from kermesse.files.scores import parse_scores
from kermesse.files.words import parse_words

IN_WORKBOOKS = ["Maëlle VORNIER", "Éloi TARBIN", "Basile D'OMBRET"]
EXPORTED = ["Basile OMBRET", "Maëlle VORNIER", "Zacharie PLUVET", "Éloi TARBIN"]


def sample(name):
    return (Path(__file__).parent / "samples" / name).read_bytes()


def with_rows(name, rows):
    """A sample workbook, with more XML at the end of its sheet."""
    end = b"</sheetData>" if name.endswith(".xlsx") else b"</table:table>"
    changed = io.BytesIO()
    with ZipFile(io.BytesIO(sample(name))) as old, ZipFile(changed, "w") as new:
        for part in old.infolist():
            new.writestr(part, old.read(part).replace(end, rows.encode() + end), compresslevel=1)
    return changed.getvalue()


@pytest.mark.parametrize(
    ("name", "names", "noted"),
    [
        ("classe.xlsx", IN_WORKBOOKS, [1, 3]),
        ("classe.ods", IN_WORKBOOKS, [1, 3]),
        ("title-then-bullets.txt", ["Maëlle Vornier", "Éloi Tarbin", "Basile d’Ombret"], [1]),
        ("classroom-grades.csv", ["Maëlle Vornier", "Éloi Tarbin"], [1, 2, 3]),
        ("own-export.csv", EXPORTED, [1]),
    ],
)
def test_a_roster_gives_its_names(name, names, noted):
    roster = parse_roster(sample(name))
    assert (roster.names, [note.line for note in roster.notes]) == (names, noted)


def test_a_table_with_one_cell_a_line_is_refused():
    with pytest.raises(Malformed, match="columns are on separate lines"):
        parse_roster(sample("table-one-cell-a-line.txt"))
    with pytest.raises(Malformed, match="columns are on separate lines"):
        parse_words(b"Mot\nIndice\nchat\nil miaule")


def test_mac_roman_gets_a_note_that_names_the_encoding_used():
    assert "Windows-1252" in parse_roster(sample("mac-excel-one-column.csv")).notes[0].message


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("words-title-then-numbers.txt", "une brouette,l'écharpe,le grenier,aujourd'hui"),
        ("words-hyphens.txt", "lanterne,sabot,tulipe"),
        ("words-by-kind.txt", "lanterne,sabot,tulipe,grimper,nager,siffler,lourd,poli,rapide"),
    ],
)
def test_a_word_list_gives_its_words(name, words):
    assert parse_words(sample(name)).words == words.split(",")


def test_an_export_is_a_score_file():
    lines, [header] = parse_scores(sample("own-export.csv"))
    assert [(line.name, line.balance_cents) for line in lines] == [(n, 100_00) for n in EXPORTED]
    assert not header.is_fault


def test_a_sheet_s_numbers_and_truth_values_read_as_they_were_typed():
    rows = '<row r="9"><c r="A9" t="b"><v>1</v></c><c r="B9"><v>2.125</v></c></row>'
    workbook = with_rows("classe.xlsx", rows)
    assert parse_scores(workbook).lines == [("vrai", "vrai", 2_13, None)]


@pytest.mark.parametrize(
    ("name", "rows", "times"),
    [
        ("classe.xlsx", '<row r="1048576"><c r="CA1048576"><v>1</v></c></row>', 1),
        ("classe.xlsx", '<row r="100000"><c r="CA100000"><v>1</v></c></row>', 1),
        (
            "classe.ods",
            '<table:table-row table:number-rows-repeated="900000"><table:table-cell table:number-'
            'columns-repeated="99" office:value-type="float" office:value="1"/></table:table-row>',
            1,
        ),
        ("classe.xlsx", " ", 129 * 2**20),
    ],
    ids=["gigabytes", "far cell", "repeated cell", "zip bomb"],
)
def test_a_workbook_that_would_fill_the_memory_is_refused(name, rows, times):
    with pytest.raises(Malformed, match="too large") as refusal:
        parse_roster(with_rows(name, rows * times))
    assert "trop grand" in refusal.value.message
