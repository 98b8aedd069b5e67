import hashlib

import pytest

from kermesse.files.scores import ScoreLine, parse_scores

SHA512 = hashlib.sha512(b"sesame").hexdigest()
PBKDF2 = f"pbkdf2_sha512$1000$salt${SHA512}"
BOARD = [("Ada", 1200_00), ("Chloé", 80_25)]


def read(text):
    """The players, the lines with a fault, and the lines only mentioned."""
    scores = parse_scores(text.encode())
    return (
        [(line.name, line.balance_cents) for line in scores.lines],
        [note.line for note in scores.notes if note.is_fault],
        [note.line for note in scores.notes if not note.is_fault],
    )


def notes_on(text):
    return "\n".join(map(str, parse_scores(text.encode()).notes))


def test_lines_keep_their_order_and_their_hashes():
    text = f"Chloe\u0301;1\nADA;2.50;{SHA512.upper()}\nNoé;3;{PBKDF2};\n"
    assert parse_scores(text.encode()).lines == [
        ScoreLine("Chloé", "chloé", 1_00, None),
        ScoreLine("ADA", "ada", 2_50, SHA512),
        ScoreLine("Noé", "noé", 3_00, PBKDF2),
    ]


@pytest.mark.parametrize("text", ["", "\n \n", "\ufeff", ";;\n"])
def test_an_empty_file_is_an_empty_board(text):
    assert read(text) == ([], [], [])


@pytest.mark.parametrize(
    "text",
    [
        "\n Ada ; 1200 \n\nChloé;80,25",
        "Ada,1200\nChloé,80.25\n",
        'Ada, "1,200.00"\nChloé, "80,25"\n',
        "Ada\t1,200.00\nChloé\t80,25\n",
        "| Ada | 1200 |\n| Chloé | 80.25 |\n",
        '"Ada";"1 200,00 €";\r\n;;\r\n"Chloé";"80,25 €";\r\n',
        '"Ada;1200"\n"Chloé;80,25"\n',
        ";Ada;1200\n;Chloé;80.25\n",
        "Ada;1200\nChloé;80.25\nCHLOÉ;80,250000\n",
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(text):
    assert read(text) == (BOARD, [], [])


@pytest.mark.parametrize(
    ("text", "mentioned"),
    [
        ("Les plus riches\nAda;1200\nChloé;80.25", [1]),
        ("Scores 2031;\nAda;1200\nChloé;80.25", [1]),
        ("Bilan, juin;\n;\nNOM DU JOUEUR;Solde (€)\nAda;1200\nChloé;80.25", [1, 3]),
        ("Bilan de juin;\n;\nAda;1200\nChloé;80.25", [1]),
        ("Nom;Argent\n;(€)\nAda;1200\nChloé;80.25", [1, 2]),
        ("Joueur;Magot\nAda;1200\nChloé;80.25", [1]),
        ("money,name\n1200,Ada\n80.25,Chloé", [1]),
        (",name,money\n0,Ada,1200\n1,Chloé,80.25", [1]),
        ("Rang;Pseudo;Points;Argent;Remarque\n1;Ada;7;1200;ok\n2;Chloé;9;80.25;", [1]),
        ("Nom;Argent\nAda;1200\nArgent;Nom\n80.25;Chloé", [1, 3]),
        ("sep=:\nAda:1200\nChloé:80.25", []),
        ("```csv\nAda;1200\n# Noé;4\n-----\nChloé;80.25\n```", []),
        ("Ada;1200\nChloé;80.25\nTOTAL;1 280,25 €", [3]),
        ("Ada;1200.004\nChloé;80.2540\nTotal;1280.26", [3]),
    ],
)
def test_titles_headers_comments_and_totals_are_mentioned_but_no_fault(text, mentioned):
    assert read(text) == (BOARD, [], mentioned)


def test_a_header_says_which_columns_it_has_ignored():
    assert '"Rang", "Date"' in notes_on("Rang;Nom;Argent;Date\n1;Ada;5;hier")


def test_a_header_may_put_the_password_anywhere():
    scores = parse_scores(f"Nom;Mot de passe;Argent\nAda;{SHA512};5".encode())
    assert scores.lines == [ScoreLine("Ada", "ada", 5_00, SHA512)]


@pytest.mark.parametrize("place", [0, 1, 2], ids=["first", "between", "last"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("\x1b[D;40", r'the name "\x1b[D" is not allowed'),
        ("#NAME?;40", 'the name "#NAME?" is not allowed'),
        (";40", 'the name "" is not allowed'),
        ("Noé;", "the amount is missing"),
        ("Noé;beaucoup", "the amount is not a number"),
        ("Noé;-40", 'the amount "-40" is negative'),
        ("Noé;4.000", "two ways: write 4000"),
        ("Noé 40", 'there is no ";"'),
        ("12,50", 'there is no ";"'),
        ('Noé;"4', "the amount is not a number"),
        ("Noé;40;50", "column 3 is neither empty nor"),
        (f"Noé;40;{SHA512}Léa;3", "column 3 is neither empty nor"),
        (f"Noé;40;{SHA512};3", "column 4 is one too many"),
        ("N" + "\u0301\u0323" * 200_000 + ";4", "1 to 32 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_is_left_out_with_its_cause_and_the_rest_is_read(line, cause, place):
    lines = ["Ada;1200", "Chloé;80.25"]
    lines.insert(place, line)
    assert read("\n".join(lines)) == (BOARD, [place + 1], [])
    assert cause in notes_on("\n".join(lines))


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("Ada 1200\nChloé 80,25\nNoé 1,200.50", [1, 2, 3]),
        ("Chloé,80,25", [1]),
        ("maison\njardin", [1, 2]),
        ("name;balance_cents\nAda;120000", [2]),
        ("Nom;Argent;Clef\nAda;5;sesame", [2]),
        ("Année;2031\n\nNom;Argent", [1]),
        ("Ada;1,200\nTotal;1200", [1, 2]),
    ],
)
def test_what_can_be_read_two_ways_gives_no_player(text, faults):
    assert read(text)[:2] == ([], faults)


@pytest.mark.parametrize(
    "line",
    [
        "Noé;40;sesame",
        "Noé;40;;sesame",
        "Noé;sesame;40",
        "Noé;sesame",
        "sesame!;40;Noé",
        "Noé,40,sesame",
        "Noé,40,sesame;",
        f"Noé;40;{SHA512[:-1]}",
        f"Noé;40;{PBKDF2.replace('512', '256', 1)}",
        f"Noé;{SHA512}",
        f"{PBKDF2};40",
        f"Ada;1200;{SHA512}",
    ],
    ids=lambda line: line[:24],
)
def test_a_misplaced_or_unknown_password_makes_no_account_and_is_never_shown(line):
    text = f"Ada;1200\nChloé;80.25\n{line}"
    assert read(text) == (BOARD, [3], [])
    assert "sesame" not in notes_on(text)
    assert SHA512[:8] not in notes_on(text)


def test_a_name_given_twice_keeps_its_first_line():
    text = "Ada;1200\nChloé;80.25\nADA;3"
    assert read(text) == (BOARD, [3], [])
    assert notes_on(text) == 'line 3: left out: "ADA" is already on line 1, with 1200, not 3'


@pytest.mark.parametrize(
    "text", ["Total;0", "Ada;9\nTotal;4", "Ada;9\nTotal;9\nZia;0", f"Ada;9\nTotal;9;{PBKDF2}"]
)
def test_a_player_may_be_named_total(text):
    players, faults, mentioned = read(text)
    assert "Total" in dict(players)
    assert faults == mentioned == []


def test_a_total_that_is_not_the_sum_is_a_player_with_a_mention():
    assert read("Ada;9\nTotal;20") == ([("Ada", 9_00), ("Total", 20_00)], [], [2])


def test_a_total_is_no_player_when_lines_were_added_below_it():
    assert read("Ada;9\nLéa;1\nTotal;10\nZia;2")[0] == [("Ada", 900), ("Léa", 100), ("Zia", 200)]


def test_a_player_with_no_password_keeps_that_mark():
    assert parse_scores(b"Ada;5;!").lines == [ScoreLine("Ada", "ada", 5_00, "!")]


def test_names_that_only_look_alike_stay_two_players():
    assert read("D'Arc;9\nD’Arc;4") == ([("D'Arc", 9_00), ("D’Arc", 4_00)], [], [])
