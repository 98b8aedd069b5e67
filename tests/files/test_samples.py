"""Each sample gives what its author meant, with no choice made."""

import pytest

from jeux.rules.errors import Malformed
from kermesse.files.choices import Choices
from kermesse.files.rosters import parse_roster
from kermesse.files.scores import parse_scores
from kermesse.files.words import parse_words
from tests.files.samples import sample

IN_WORKBOOKS = ["Maëlle VORNIER", "Éloi TARBIN", "Basile D'OMBRET"]
EXPORTED = ["Basile OMBRET", "Maëlle VORNIER", "Zacharie PLUVET", "Éloi TARBIN"]


@pytest.mark.parametrize(
    ("name", "names", "noted"),
    [
        ("classe.xlsx", IN_WORKBOOKS, [1, 3]),
        ("classe.ods", IN_WORKBOOKS, [1, 3]),
        ("title-then-bullets.txt", ["Maëlle Vornier", "Éloi Tarbin", "Basile d’Ombret"], [1]),
        ("classroom-grades.csv", ["Maëlle Vornier", "Éloi Tarbin"], [1, 2, 3]),
        ("own-export.csv", EXPORTED, [1]),
        ("header-over-tabs.txt", ["Maëlle VORNIER", "Éloi TARBIN", "Basile OMBRET"], [1]),
        (
            "roster-side-by-side.csv",
            ["Maëlle VORNIER", "Éloi TARBIN", "Basile OMBRET", "Ninon ARVEL"],
            [1],
        ),
    ],
)
def test_a_roster_gives_its_names(name, names, noted):
    roster, _ = parse_roster(sample(name))
    assert (roster.names, [note.line for note in roster.notes]) == (names, noted)


def test_a_table_with_one_cell_a_line_is_refused():
    with pytest.raises(Malformed, match="columns are on separate lines"):
        parse_roster(sample("table-one-cell-a-line.txt"))
    with pytest.raises(Malformed, match="columns are on separate lines"):
        parse_words(b"Mot\nIndice\nchat\nil miaule")


def test_mac_roman_gets_a_note_that_names_the_encoding_used():
    assert "Windows-1252" in parse_roster(sample("mac-excel-one-column.csv"))[0].notes[0].message


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("words-title-then-numbers.txt", "une brouette,l'écharpe,le grenier,aujourd'hui"),
        ("words-hyphens.txt", "lanterne,sabot,tulipe"),
    ],
)
def test_a_word_list_gives_its_words(name, words):
    assert parse_words(sample(name))[0].words == words.split(",")


def test_runs_under_headings_give_their_words_once_divided_at_commas():
    word_list, _ = parse_words(sample("words-by-kind.txt"), Choices(separator=","))
    assert (
        " ".join(word_list.words) == "lanterne sabot tulipe grimper nager siffler lourd poli rapide"
    )


LAMP, CLOG = ("lanterne", "elle éclaire la nuit"), ("sabot", "chaussure de bois")
TULIP = ("tulipe", "fleur du printemps")
WITH_CLUES = {
    "pairs-tab.txt": [LAMP, CLOG, TULIP],
    "pairs-dash.txt": [LAMP, CLOG, TULIP],
    "pairs-colon.txt": [
        ("Lanterne", "Elle éclaire."),
        ("Sabot", "Chaussure de bois."),
        ("Tulipe", "Fleur rouge, jaune ou noire."),
    ],
    "pairs-tab-with-semicolons.txt": [
        ("lanterne", "lampe; on la porte"),
        ("sabot", "chaussure; en bois"),
        ("tulipe", "fleur; à bulbe"),
        ("navet", "légume blanc"),
    ],
    "clue-with-separator.csv": [("lanterne", "lampe ; on la porte"), CLOG],
    "translations.csv": [("lanterne", "lantern"), ("sabot", "clog")],
    "cards.csv": [LAMP, CLOG],
    "questions.csv": [("lanterne", "Elle éclaire la nuit"), ("sabot", "Chaussure de bois")],
    "anki.txt": [LAMP, CLOG],
    "words-side-by-side.csv": [
        ("lanterne", "lampe"),
        ("sabot", "chaussure"),
        ("tulipe", "fleur"),
        ("navet", "légume"),
    ],
}


@pytest.mark.parametrize("name", WITH_CLUES)
def test_a_list_gives_its_clues_with_no_choice_made(name):
    word_list, _ = parse_words(sample(name))
    assert [(entry.as_written, entry.clue) for entry in word_list.entries] == WITH_CLUES[name]
    assert not any(note.is_fault for note in word_list.notes)


@pytest.mark.parametrize("end", [b"_at", b"_at_utc"])
def test_an_export_is_a_score_file(end):
    lines, [header] = parse_scores(sample("own-export.csv").replace(b"_at", end))
    assert [(line.name, line.balance_cents) for line in lines] == [(n, 100_00) for n in EXPORTED]
    assert not header.is_fault
