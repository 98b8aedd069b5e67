import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from kermesse.errors import OperatorError
from kermesse.files.rosters import parse_roster
from kermesse.files.text import read_file
from kermesse.files.words import check_words, parse_words
from kermesse.names import loose_key, to_name
from kermesse.values.passwords import generate_password

CLASS = ["Léa Martin", "Jean-Luc N'Golo"]
PIECES = [*';;,\t|"# -.[]1\x1b\u0301\n\n\n', "Nom", "Prénom", "Mot", "Ada", "Classe", "x" * 30]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("roster") / "classe.csv"


@pytest.fixture(scope="module")
def read(file):
    def read_text(text):
        """The names, the faults, and the other notes."""
        file.write_bytes(text.encode("utf-8-sig"))
        roster, _ = read_file(file, parse_roster)
        faults = [str(note) for note in roster.notes if note.is_fault]
        return roster.names, faults, [str(note) for note in roster.notes if not note.is_fault]

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        "Léa Martin\nJean-Luc N'Golo\n",
        '\n Le\u0301a\xa0 Martin ;\r\n;\r\n"Jean\u2011Luc N\'Golo";',
        "1. Léa Martin\n2) Jean-Luc N'Golo",
        "01 Léa Martin\n02 Jean-Luc N'Golo",
        "1\tLéa Martin\n2\tJean-Luc N'Golo",
        "- Léa Martin\n• Jean-Luc N'Golo",
    ],
)
def test_one_name_a_line_reads_the_same_however_it_is_typed(read, text):
    assert read(text) == (CLASS, [], [])


@pytest.mark.parametrize(
    "header",
    [
        "Nom;Prénom",
        "NOM\tPRENOM",
        "Nom de l'élève,Prénom de l’élève",
        '"Nom de famille";"Prénom(s)"',
        "NOM_ELEVE;PRENOM_ELEVE",
        "Last Name,First Name",
        "lastName,firstName",
        "Surname|Name",
        "Name;Given name",
    ],
)
def test_two_columns_give_the_first_name_then_the_last(read, header):
    separator = next(filter(header.__contains__, ";\t,|"))
    text = f"{header}\r\nMartin{separator}Léa\r\nN'Golo{separator}Jean-Luc\r\n"
    assert read(text) == (CLASS, [], ["line 1: skipped as a header"])


@pytest.mark.parametrize(
    "text",
    [
        "Prénom;Nom\nLéa, Marie;Martin\nJean-Luc;N'Golo",
        "Élève\nLéa Martin\nJean-Luc N'Golo",
        "Nom\nLéa Martin\nJean-Luc N'Golo",
        "Mme Roy;2031\nNom;Prénom\nMartin;Léa\nN'Golo;Jean-Luc",
        "Nom,Prénom\nMartin\tLéa\nN'Golo;Jean-Luc",
        "Nom;Prénom;Nom;Prénom;Tél.\nMartin;Léa;Roy;Paul;1\nN'Golo;Jean-Luc;Ly;Eva;2",
        'Student\nMartin, Léa\n"N\'Golo, Jean-Luc"',
        "Élève;Classe\n1 Léa Martin;6B\n2 Jean-Luc N'Golo;6B",
        "Nom;Prénom\n01 Martin;Léa\n02 N'Golo;Jean-Luc",
        '#,Nom complet,Email\n1,"Martin, Léa",lm@example.org\n2,Jean-Luc N\'Golo,',
        "Élèves;Né(e) le;Prénom d'usage\nLéa Martin;01/02/2014;\nJean-Luc N'Golo;03/04/2014;Luc",
        "Nom du responsable;Prénom d'usage;Nom;Prénom\nRoy;;Martin;Léa\nLy;Luc;N'Golo;Jean-Luc",
        'Nom;Adresse;Prénom\nMartin;"1, rue Haute\nBât. B\nLille";Léa\nN\'Golo;;Jean-Luc',
        "Collège du Parc\nMme Roy;2031\n\n;Nom;Prénom\n;Martin;Léa\n;N'Golo;Jean-Luc\n;2 élèves;",
        "Élèves\nNom;Prénom\nMartin;Léa\n6e B\nNom;Prénom\nN'Golo;Jean-Luc\nTotal;2",
        "sep=,\nNom,Prénom\nMartin,Léa\nN'Golo,Jean-Luc",
        "| Nom | Prénom |\n|---|---|\n| Martin | Léa |\n| N'Golo | Jean-Luc |",
        'rank;name;balance\n1;Léa Martin;"102,50"\n2;Jean-Luc N\'Golo;"0,00"',
        "rank;name;score;nom;prénom\n1;Léa Martin;1;raté;2\n;Jean-Luc N'Golo;;;",
        "Les grands\n1.\tLéa Martin # déléguée\nLes petits\n2.\tJean-Luc N'Golo",
        "noms = ['Léa Martin', \"Jean-Luc N'Golo\"]",
        "Liste de la classe\nCM2 A\n\nLéa Martin\nJean-Luc N'Golo",
    ],
)
def test_an_export_gives_its_names_and_no_fault(read, text):
    assert read(text)[:2] == (CLASS, [])


def test_titles_and_ignored_columns_are_named(read):
    assert read("6e B\nN°;Nom;Prénom;Né(e) le\n1;Martin;Léa;01/02/2014")[2] == [
        'line 1: skipped as a title: "6e B"',
        'line 2: skipped as a header; columns ignored: "N°", "Né(e) le"',
    ]


def test_a_name_that_looks_like_a_title_or_a_header_is_kept(read):
    names = ["Ada", "Jimmy Page", "Joueur", "50 Cent"]
    assert read("\n\n".join(names)) == (names, [], [])
    assert read("Nom;Prénom\nClasse;Ada")[0] == ["Ada Classe"]
    names, _, notes = read("Collège Pasteur\nAnne Classe\nCLASSE Paul\nClasse de 6e")
    assert names == ["Collège Pasteur", "Anne Classe", "CLASSE Paul"]
    assert 'line 2: read as a name, though it may be a title: "Anne Classe"' in notes


@pytest.mark.parametrize("name", ["Edite Martins", "edite da silva", "Jimmy Page", "Élève A"])
def test_a_first_row_shaped_like_its_neighbours_is_a_pupil(read, name):
    assert read("\n".join([name, *CLASS]))[0] == [name, *CLASS]


@pytest.mark.parametrize("title", ["6e B", "Classe de Mme Roy", "28 élèves", "Édité le 2 mai"])
def test_a_title_that_is_not_shaped_like_a_name_is_skipped(read, title):
    assert read("\n".join([title, *CLASS])) == (
        CLASS,
        [],
        [f'line 1: skipped as a title: "{title}"'],
    )


@pytest.mark.parametrize("top", ["Équipe Bleue\n", "Mme Roy", "Les grands"])
def test_a_first_row_that_may_be_a_title_is_kept_with_a_note(read, top):
    names, _, [note] = read("\n".join([top, *CLASS]))
    assert names == [top.strip(), *CLASS]
    assert note.startswith(
        f'line 1: "{top.strip()}" may be a title or a header; choose header=true'
    )


def test_the_headings_within_a_class_are_not_enrolled_without_a_note(read):
    names, _, notes = read("Filles\nLéa\nGarçons\nNoé\nPaul Garçon\nGroupe B\nTom")
    assert names == ["Léa", "Noé", "Paul Garçon", "Groupe B", "Tom"]
    assert notes == [
        'line 1: skipped as a title: "Filles"',
        'line 3: skipped as a title: "Garçons"',
        'line 6: read as a name, though it may be a title: "Groupe B"',
    ]


def test_the_marks_of_a_word_processors_list_are_no_names(read):
    assert read("o\tLéa Martin\nb.\tJean-Luc N'Golo")[:2] == (CLASS, [])


def test_a_comment_and_a_second_header_in_another_order_are_mentioned(read):
    assert read("Nom;Prénom\nRoy;Zoé\n# absente : Léa\nPrénom;Nom")[2][1:] == [
        "line 3: skipped as a comment",
        "line 4: skipped as a header; the first one holds",
    ]


def test_two_rows_with_one_name_are_a_fault_and_the_first_is_kept(read):
    names, [fault], _ = read("Nom;Prénom\nMartin;Léa\nN'Golo;Jean-Luc\nN’GOLO;Jean-Luc")
    assert names == CLASS
    assert fault.startswith('line 4: left out: "Jean-Luc N’GOLO" is already on line 3')


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("#NAME?,Zoé,", "cannot hold U+0023"),
        ("Roy,=A1,", "cannot start with U+003D"),
        ('"Roy,Zoé,', "cannot hold U+0022"),
        (",,absente", "a first or a last name is missing"),
        (",Zoé,", "a first or a last name is missing"),
        pytest.param("Roy,Z" + "\u0301\u0323" * 3000, "1 to 32 characters", id="endless"),
        ("12,13,", "has no letter"),
        ("Roy,Jr,Zoé,6B", "more cells than the others"),
        ("Roy," + "Z" * 40 + ",", "1 to 32 characters"),
        ("la " * 30 + ",Zoé,", "1 to 32 characters"),
    ],
)
def test_a_bad_row_is_left_out_with_its_cause_and_the_rest_is_read(read, row, cause):
    names, [fault], _ = read(f"Nom,Prénom,Classe\nMartin,Léa,6B\n{row}\nN'Golo,Jean-Luc,6B")
    assert names == CLASS
    assert fault.startswith("line 3: left out: ")
    assert cause in fault


def test_columns_with_no_header_are_not_guessed(read):
    names, faults, _ = read("Martin;Léa\nRoy;Zoé")
    assert names == []
    assert ["choose columns" in fault for fault in faults] == [True]


def test_a_long_name_ends_in_initials_with_a_note(read):
    names, faults, notes = read("Nom;Prénom\nde La Rochefoucauld-Montbel;Marie-Charlotte")
    assert (names, faults) == (["Marie-Charlotte de La R.-M."], [])
    assert notes[1].startswith('line 2: shortened to "Marie-Charlotte de La R.-M."')


def test_a_long_name_that_starts_with_a_surname_in_capitals_keeps_its_first_name(read):
    [name] = read("DE LA ROCHEFOUCAULD-MONTBEL Marie-Charlotte")[0]
    assert name == "DE LA R.-MONTBEL Marie-Charlotte"


def test_further_first_names_are_dropped_with_a_note(read):
    names, _, notes = read("Nom;Prénom\nMartin;Léa, Marie")
    assert names == ["Léa Martin"]
    assert notes[1] == 'line 2: after the name, "Marie" is not read'


def test_a_command_s_refusal_names_the_file(read):
    with pytest.raises(OperatorError, match=r"classe\.csv: the header's columns are on separate"):
        read("N°\nNom\nPrénom\n1\nMartin\nLéa")


def test_a_list_past_twenty_million_characters_is_refused(read):
    with pytest.raises(OperatorError, match="more than 20,000,000 characters"):
        read(("x" * 999_999 + "\n") * 21)


def test_what_add_players_printed_reads_back_and_no_password_is_shown(read):
    names, faults, [note] = read("".join(f"{name};{generate_password()}\n" for name in CLASS))
    assert (names, faults) == (CLASS, [])
    assert note == "line 1: column 2 is not read; give it a role in columns"


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gives_valid_distinct_names_or_words_and_printable_notes(read, file, text):
    try:
        names, faults, notes = read(text)
    except OperatorError:
        reject()
    assert [to_name(name) for name in names] == names
    assert len(set(map(loose_key, names))) == len(names)
    word_list, _ = read_file(file, parse_words)
    assert check_words(word_list.words).words == word_list.words
    assert all(map(str.isprintable, faults + notes + list(map(str, word_list.notes))))
    assert all(note.message for note in read_file(file, parse_roster)[0].notes + word_list.notes)
