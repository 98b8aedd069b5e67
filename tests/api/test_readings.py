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
