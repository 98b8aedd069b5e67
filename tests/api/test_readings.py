"""The readings take the host's choices in their query, and answer with the table."""

import pytest

from tests.files.samples import sample
from tests.support.api import refusal

pytestmark = pytest.mark.one_database


def test_a_roster_is_read_as_its_query_says(api):
    query = "sheet=6e B&header=false&columns=last_name,first_name"
    assert api.host.play(f"/host/readings/roster?{query}", content=sample("school.ods")) == {
        "items": ["Basile OMBRET", "Ninon ARVEL"],
        "notes": [],
        "table": {
            "sheets": ["6e A", "6e B", "Mots"],
            "sheet": "6e B",
            "separator": None,
            "header": False,
            "columns": ["last_name", "first_name"],
            "rows": [["OMBRET", "Basile"], ["ARVEL", "Ninon"]],
        },
    }


def test_words_are_read_as_their_query_says(api):
    path = "/host/readings/words?separator=tab&columns=clue,word"
    read = api.host.play(path, content=b"a; b\tchat")
    assert (read["items"], read["table"]["separator"]) == (
        [{"word": "chat", "clue": "a; b"}],
        "tab",
    )


@pytest.mark.parametrize("query", ["separator=/", "header=maybe", "columns=name", "sheet=Mots"])
def test_a_choice_that_cannot_be_followed_is_refused(api, query):
    answer = api.host.post(f"/host/readings/words?{query}", content=b"chat")
    assert refusal(answer) == (422, "invalid_request")


def test_the_table_gives_the_choices_and_its_first_ten_rows(api):
    text = "Ma liste\nN°\tMot\tIndice\n" + "1\tchat\til miaule\tet dort\n" * 20
    assert api.host.play("/host/readings/words", content=text)["table"] == {
        "sheets": [],
        "sheet": None,
        "separator": "tab",
        "header": True,
        "columns": ["", "word", "clue"],
        "rows": [["N°", "Mot", "Indice"], *[["1", "chat", "il miaule\tet dort"]] * 9],
    }


def test_every_row_left_out_comes_back_with_its_cells(api):
    text = "clé / clef : Elle ouvre\n" + "".join(f"mp{n} : Un son\n" for n in range(30))
    read = api.host.play("/host/readings/words?header=false", content=text)
    assert read["items"] == [{"word": "clé", "clue": "Elle ouvre", "also": ["clef"]}]
    assert [note["cells"] for note in read["notes"]] == [[f"mp{n}", "Un son"] for n in range(30)]


def test_several_sheets_give_no_item_until_one_is_chosen(api):
    read = api.host.play("/host/readings/roster", content=sample("school.xlsx"))
    assert (read["items"], read["table"]["sheet"]) == ([], None)
    assert read["table"]["sheets"] == ["6e A", "6e B", "Mots"]


def test_a_sheet_with_a_short_row_is_read(api):
    read = api.host.play("/host/readings/roster", content=sample("roster-short-row.xlsx"))
    assert read["items"] == ["Léa M.", "Noé B.", "Zoé T."]
