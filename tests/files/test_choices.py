"""What the host says beats every guess, and what a note advises works."""

import re

import pytest

from jeux.rules.errors import Malformed
from kermesse.files.choices import NAME_ROLES, WORD_ROLES, to_choices
from kermesse.files.rosters import parse_roster
from kermesse.files.words import parse_words
from tests.files.samples import sample

PAIRS = [("lanterne", "elle éclaire, la nuit"), ("sabot", "chaussure de bois")]
NAMES = ["Maëlle VORNIER", "Éloi TARBIN"]


def words(text, **said):
    word_list, _ = parse_words(text.encode(), to_choices(WORD_ROLES, **said))
    return [(entry.as_written, entry.clue) for entry in word_list.entries]


def names(text, **said):
    return parse_roster(text.encode(), to_choices(NAME_ROLES, **said))[0].names


def notes(parse, text):
    return "\n".join(map(str, parse(text.encode())[0].notes))


@pytest.mark.parametrize("top", ["", "Mot\n", "La ferme\n\n", "Mot§Indice\n", "Mot;Indice\n"])
@pytest.mark.parametrize(
    "sign", [";", " ; ", "\t", ",", ", ", " | ", " : ", ":", " = ", " - ", " — "]
)
def test_two_columns_are_words_and_clues_however_they_are_separated(top, sign):
    pairs = [*PAIRS, ("tulipe", "fleur du printemps")]
    assert words(top.replace("§", sign) + "\n".join(map(sign.join, pairs))) == pairs


@pytest.mark.parametrize(
    ("text", "said", "entries"),
    [
        ("niveau;hauteur\nlac;eau", {"header": False}, [("niveau", "hauteur"), ("lac", "eau")]),
        ("Semaine 3\nEspagnol;Allemand\nlago;See", {"header": True}, [("lago", "See")]),
        ("il miaule;chat", {"columns": "clue,word"}, [("chat", "il miaule")]),
        ("chat;nom;il miaule", {"columns": "word,,clue"}, [("chat", "il miaule")]),
        ("chat;miaule;nom", {"columns": "word,clue,"}, [("chat", "miaule")]),
        ("chat,miaule, dort", {"columns": "word,clue,clue"}, [("chat", "miaule, dort")]),
        ("Mot;Indice;Niveau\nchat;miaule;1", {"columns": "word,clue"}, [("chat", "miaule")]),
        ("Mot;Indice\nchat;loup", {"columns": "word,word"}, [("chat", None), ("loup", None)]),
        ("a;b;c;d\ne;f", {"columns": "word,clue,word,clue"}, [("a", "b"), ("c", "d"), ("e", "f")]),
        (
            "arc-en-ciel – sept - couleurs",
            {"separator": "-", "columns": "word,clue"},
            [("arc-en-ciel", "sept - couleurs")],
        ),
        ("chat (ou; pas)", {"separator": "none"}, [("chat", None)]),
    ],
)
def test_a_choice_beats_the_guess_for_words(text, said, entries):
    assert words(text, **said) == entries


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Nom;Prénom\nMaëlle;VORNIER\nÉloi;TARBIN", {"columns": "first_name,last_name"}),
        ("A;B\nVORNIER;Maëlle\nTARBIN;Éloi", {"header": True, "columns": "last_name,first_name"}),
        ("6B;Maëlle VORNIER;Éloi TARBIN", {"columns": ",name,name"}),
        ("VORNIER, Maëlle\nTARBIN, Éloi", {"separator": "none"}),
        ("VORNIER : Maëlle\nTARBIN : Éloi", {"separator": ":", "columns": "last_name,first_name"}),
    ],
)
def test_a_choice_beats_the_guess_for_names(text, said):
    assert names(text) != NAMES
    assert names(text, **said) == NAMES


def test_an_unknown_role_is_refused_with_those_that_exist():
    with pytest.raises(Malformed, match='"word" is no role of a column: give last_name, first'):
        names("Ada", columns="word")


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        (sample("pairs-comma.txt").decode(), ("sabot", "clog, hoof")),
        (sample("words-by-kind.txt").decode(), ("lanterne", None)),
        ("Légumes : chou, pomme de terre.\nFruits : poire, noix.", ("chou", None)),
        ("Semaine douze\nlanterne : Elle éclaire\nsabot : En bois", ("lanterne", "Elle éclaire")),
        ("Allemand;Français\nLaterne;lanterne\nTulpe;tulipe", ("Laterne", "lanterne")),
        ("pomme de terre\n\nchat\nlac", ("pomme de terre", None)),
    ],
)
def test_a_doubt_names_the_choice_that_gives_the_other_reading(text, entry):
    doubts = [note for note in parse_words(text.encode())[0].notes if note.is_doubt]
    choice, value = re.search(r"choose (\w+)=(\S+)", "\n".join(map(str, doubts))).groups()
    chosen = words(text, **{choice: {"true": True, "false": False}.get(value, value)})
    assert (entry in chosen, chosen == words(text)) == (True, False)


@pytest.mark.parametrize(
    "text",
    [
        "Semaine douze\nlanterne : Elle éclaire\nsabot : En bois",
        "Semaine douze\nLanterne : Elle éclaire\nSabot : En bois",
        "La ferme\nlanterne;lantern\nsabot;clog",
        "Semaine douze\nLanterne\nSabot",
        "Allemand;Espagnol\nLanterne;Farol\nSabot;Zueco",
    ],
)
def test_a_first_row_that_may_be_a_title_stays_until_the_host_drops_it_alone(text):
    assert re.search("line 1: .* choose header=true", notes(parse_words, text))
    assert (len(words(text)), words(text, header=True)) == (3, words(text)[1:])
    settled, _ = parse_words(text.encode(), to_choices(WORD_ROLES, header=False))
    assert (len(settled.entries), "header" in str(settled.notes)) == (3, False)


def test_the_note_on_columns_with_no_header_names_the_choice_that_reads_them():
    text = sample("roster-no-header.csv").decode()
    columns = re.search(r"choose columns, such as (\S+)", notes(parse_roster, text))[1]
    assert (names(text), names(text, columns=columns)) == ([], NAMES)


def test_the_note_on_choices_with_no_word_names_some_that_give_one():
    word_list, _ = parse_words(b"chat;miaule", to_choices(WORD_ROLES, columns="clue,clue"))
    columns = re.search(r"choose columns, such as (\S+)", word_list.notes[0].detail)[1]
    assert (word_list.entries, words("chat;miaule", columns=columns)) == ([], [("chat", "miaule")])


def test_a_column_that_a_note_calls_unread_is_read_once_it_has_a_role():
    text = "douze;12\ntreize;13"
    assert "column 2 is not read" in notes(parse_words, text)
    assert words(text, columns="word,clue") == [("douze", "12"), ("treize", "13")]


def test_a_row_with_several_cells_among_single_names_is_read_once_written_alone():
    text = "Ada\nBob\nRoy;Zoé"
    assert "line 3: left out: it has more cells" in notes(parse_roster, text)
    assert names(text.replace("Roy;Zoé", "Zoé Roy")) == ["Ada", "Bob", "Zoé Roy"]


def test_a_row_that_a_comma_has_shifted_is_read_once_quoted():
    text = "Nom,Prénom\nVORNIER,Maëlle, Anne"
    assert "put quotes around" in notes(parse_roster, text)
    assert names(text.replace("Maëlle, Anne", '"Maëlle, Anne"')) == NAMES[:1]


def test_a_card_of_anki_whose_id_starts_like_a_comment_is_kept():
    text = (
        '#separator:Semicolon\n#html:true\n#guid column:1\n"#k";chat;il<br>dort [sound:a.mp3];nom'
    )
    assert words(text) == [("chat", "il dort")]
