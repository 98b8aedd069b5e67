"""Workbooks: their sheets, the cells that are not text, and those that would fill the memory."""

import asyncio
import io
import signal
import subprocess
from zipfile import ZipFile

import pytest

from jeux.rules.errors import Malformed
from kermesse.errors import Unavailable
from kermesse.files.choices import Choices
from kermesse.files.rosters import parse_roster
from kermesse.files.scores import parse_scores
from kermesse.files.words import check_words, parse_words
from kermesse.threads.pools import BoundedPool, Shares
from tests.files.samples import sample

both_formats = pytest.mark.parametrize("name", ["school.xlsx", "school.ods"])


def edited(name, *changes):
    """A sample workbook, with each `(old, new)` replaced in its XML."""
    changed = io.BytesIO()
    with (
        ZipFile(io.BytesIO(sample(name))) as book,
        ZipFile(changed, "w") as copy,
    ):
        for part in book.infolist():
            content = book.read(part)
            for old, new in changes:
                content = content.replace(old.encode(), new.encode())
            copy.writestr(part, content, compresslevel=1)
    return changed.getvalue()


def with_rows(name, rows):
    end = "</sheetData>" if name.endswith(".xlsx") else "</table:table>"
    return edited(name, (end, rows + end))


def sharing(text, rows):
    """A workbook whose last rows all point to one text."""
    cells = (f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(9, 9 + rows))
    return edited(
        "school.xlsx",
        (">Nom<", f">{text}<"),
        ("<sheetData>", "<sheetData><!--"),
        ("</sheetData>", f"-->{''.join(cells)}</sheetData>"),
    )


@both_formats
def test_hidden_rows_and_errors_are_left_out_with_a_note(name):
    roster, _ = parse_roster(sample(name), Choices(sheet="6e A"))
    assert roster.names == ["Maëlle VORNIER", "Éloi TARBIN"]
    assert list(map(str, roster.notes[1:])) == [
        "line 3: column 1 holds a formula's error",
        "line 3: column 2 holds a formula's error",
        "line 3: left out: a first or a last name is missing",
        "line 4: skipped as a hidden row",
    ]


def test_a_row_that_a_filter_hides_in_an_ods_is_skipped():
    filtered = edited("school.ods", ('visibility="collapse"', 'visibility="filter"'))
    assert b'visibility="filter"' in ZipFile(io.BytesIO(filtered)).read("content.xml")
    roster, _ = parse_roster(filtered, Choices(sheet="6e A"))
    assert roster.names == ["Maëlle VORNIER", "Éloi TARBIN"]
    assert str(roster.notes[-1]) == "line 4: skipped as a hidden row"


@both_formats
def test_of_several_sheets_none_is_read_until_one_is_chosen(name):
    (names, [note]), _ = parse_roster(sample(name))
    assert (names, note.detail.endswith('one of "6e A", "6e B", "Mots"')) == ([], True)
    roster, _ = parse_roster(sample(name), Choices("6e B", columns=["last_name", "first_name"]))
    assert roster == (["Basile OMBRET", "Ninon ARVEL"], [])


@pytest.mark.parametrize(
    ("name", "has"), [("school.xlsx", '"6e A", "6e B"'), ("cards.csv", "none")]
)
def test_a_sheet_that_is_not_there_is_refused_with_those_that_are(name, has):
    with pytest.raises(Malformed, match=f'no sheet "Brouillon"; the file has {has}'):
        parse_words(sample(name), Choices(sheet="Brouillon"))


@both_formats
def test_a_clue_that_is_not_text_reads_as_french_does_and_gets_a_note(name):
    word_list, table = parse_words(sample(name), Choices(sheet="Mots"))
    clues = [entry.clue for entry in word_list.entries]
    assert clues == ["25/12/2026", "0,5", "0,125", "chaussure; en bois", None]
    assert [row.cell(1) for row in table.rows[:4]] == clues[:4]
    assert [note.line for note in word_list.notes] == [1, 2, 3, 4, 6]
    assert 'not text is read as "0,5"' in word_list.notes[2].detail


@pytest.mark.parametrize("name", ["locked.xlsx", "locked.ods"])
def test_a_workbook_with_a_password_is_refused_for_that(name):
    with pytest.raises(Malformed, match="has a password") as refusal:
        parse_roster(sample(name))
    assert "mot de passe" in refusal.value.message


@pytest.mark.parametrize(
    ("kind", "parts"),
    [
        ("docx", {"word/document.xml": "", "word/embeddings/table.xlsx": sample("classe.xlsx")}),
        ("odt", {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""}),
    ],
)
def test_a_text_document_is_refused_by_its_name_with_the_advice_to_paste(kind, parts):
    with ZipFile(document := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    with pytest.raises(Malformed, match=rf"a \.{kind} document is not read; paste") as refusal:
        parse_words(document.getvalue())
    assert f".{kind}" in refusal.value.message
    assert "collez" in refusal.value.message


def test_an_empty_sheet_is_none_to_choose_from():
    empty = '<table:table table:name="Vide"><table:table-row/></table:table>'
    roster, table = parse_roster(edited("classe.ods", ("<table:table ", f"{empty}<table:table ")))
    assert (len(roster.names), len(table.sheet.names)) == (3, 1)


def test_a_name_in_the_column_of_numbers_is_read_like_the_others():
    roster, _ = parse_roster(sample("roster-short-row.xlsx"))
    assert roster == (["Léa M.", "Noé B.", "Zoé T."], [])


def test_a_number_in_a_sheet_s_settings_is_no_cell():
    rule = "<dataValidation><formula1>500</formula1></dataValidation>"
    workbook = edited("school.xlsx", ("</sheetData>", f"</sheetData>{rule}"))
    roster, _ = parse_roster(workbook, Choices(sheet="6e A"))
    assert roster.names == ["Maëlle VORNIER", "Éloi TARBIN"]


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


def test_one_text_in_too_many_cells_is_refused():
    with pytest.raises(Malformed, match="too large"):
        parse_words(sharing("x" * 33_000, 20_000), Choices(sheet="6e A"))


def test_a_reading_of_few_entries_takes_few_characters_from_a_small_workbook():
    with pytest.raises(Malformed, match="more than 5,000,000 characters"):
        parse_words(sharing("a" + ";" * 32_999, 600), Choices(sheet="6e A"), 10_000)


def run_out_of_time(work, *arguments):
    async def run():
        pool = BoundedPool("file", Shares(1, 1), capacity=1, patience_seconds=0.05)
        try:
            await pool.run(work, *arguments)
        finally:
            pool.close()

    with pytest.raises(Unavailable):
        asyncio.run(run())


def test_a_workbook_s_process_is_killed_once_its_time_is_up(monkeypatch):
    children, start = [], subprocess.Popen

    def start_and_keep(*arguments, **options):
        children.append(start(*arguments, **options))
        return children[-1]

    monkeypatch.setattr(subprocess, "Popen", start_and_keep)
    run_out_of_time(parse_roster, with_rows("classe.xlsx", "<row/>" * 2_000_000))
    assert [child.returncode for child in children] == [-signal.SIGKILL]


def test_work_on_rows_or_words_ends_once_its_time_is_up():
    run_out_of_time(parse_words, b"1\n" * 500_000)
    run_out_of_time(check_words, ["1"] * 500_000)
