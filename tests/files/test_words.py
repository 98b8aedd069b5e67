from collections import namedtuple

import pytest

from jeux.rules.errors import Malformed
from jeux.rules.pendu.words import built_in_levels
from kermesse.errors import OperatorError
from kermesse.files.words import WordEntry, check_words, load_levels, parse_words, to_entry
from tests.files.samples import sample

Read = namedtuple("Read", "words notes")


@pytest.fixture
def words_in(tmp_path):
    def load(data):
        (tmp_path / "mots.txt").write_bytes(data)
        return {word for level in load_levels(tmp_path / "mots.txt") for word in level}

    return load


@pytest.fixture
def read():
    def read_text(text):
        word_list, _ = parse_words(text.encode())
        return Read(word_list.words, list(map(str, word_list.notes)))

    return read_text


def test_no_file_gives_the_built_in_words():
    assert load_levels(None) == built_in_levels()


@pytest.mark.parametrize(
    "data",
    [
        b"for\xc3\xaat\nnoeud\npresqu'\xc3\xaele\n",
        b"FOR\xcaT\r\nN\x8cUD \r\n\r\nPresqu\x92\xeele",
        b'\xef\xbb\xbf"fore\xcc\x82t";\r\n"noeud";\r\n;\r\n"presqu\'\xc3\xaele";\r\n',
        "forêt\nnœud\npresqu'île".encode("utf-16"),
    ],
    ids=["clean", "windows", "spreadsheet", "utf-16"],
)
def test_a_list_reads_the_same_however_it_is_saved(words_in, data, caplog):
    assert words_in(data) == {"forêt", "noeud", "presqu'île"}
    assert all("is not Unicode" in message for message in caplog.messages)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (b"mp3", 'has "3"'),
        (b"chat (nm", 'has "("'),
        (b"chat - animal", "is in several parts"),
        (b"101 dalmatiens", 'has "1"'),
        (b"ch\x1bat", r'"ch\x1bat" has "\x1b"'),
        (b"-chat", "starts or ends with a hyphen"),
        (b"z" * 65, "has over 64 characters"),
        (b"LAC", '"LAC" repeats line 2'),
    ],
)
def test_an_entry_left_out_is_logged_with_its_file_line_and_cause(words_in, caplog, entry, cause):
    assert words_in(b"\nlac\n" + entry + b"\nmer\nciel") == {"lac", "mer", "ciel"}
    [record] = caplog.records
    assert record.levelname == "WARNING"
    assert "mots.txt, line 3: " in record.message
    assert cause in record.message


@pytest.mark.parametrize("data", [b"", b"12\nmp3\n"])
def test_a_list_with_no_usable_word_is_refused(words_in, data):
    with pytest.raises(OperatorError, match=r"mots\.txt: the file has no usable word"):
        words_in(data)


def test_a_list_of_strings_gives_its_words_and_names_the_others_by_their_place():
    entries = [" Forêt", "", "mp3", "FORÊT", "\ud83d", "a" + "\u0301\u0323" * 500_000, "Nœud"]
    words = check_words(entries)
    assert words.words == ["forêt", "noeud"]
    assert list(map(str, words.notes[:4])) == [
        'word 2: left out: "" is empty',
        'word 3: left out: "mp3" has "3", which no key from a to z uncovers',
        'word 4: skipped: "FORÊT" repeats word 1',
        r'word 5: left out: "\ud83d" has "\ud83d", which no key from a to z uncovers',
    ]
    assert words.notes[4].detail.endswith("has over 64 characters")
    assert check_words([]) == Read([], [])


def test_thousands_of_bad_entries_are_counted_by_cause(words_in, caplog):
    assert words_in(b"".join(b"lac\nmp%d\n" % number for number in range(8500))) == {"lac"}
    assert [message.rpartition("(")[2] for message in caplog.messages[10:]] == [
        "and 8,494 more like it)",
        "and 8,493 more like it)",
    ]


FARM = ["chat", "pomme de terre", "forêt"]


@pytest.mark.parametrize(
    "text",
    [
        "chat\nPomme\xa0de  terre\nforêt",
        "1. chat\n2) pomme de terre\n3 - forêt",
        "1 chat\n2 pomme de terre\n3 forêt",
        "1.\tchat\n2.\tpomme de terre\n3.\tforêt",
        "- chat\n• pomme de terre\n* forêt",
        "☐ chat\n➢ pomme de terre\n\uf0b7 forêt",
        "a) chat\nb) pomme de terre\nc) forêt",
        "1;chat\n2;pomme de terre\n3;forêt",
        "chat, pomme de terre, forêt",
        "chat;pomme de terre;forêt;",
        "chat – pomme de terre – forêt",
        'sep=:\n1:chat\n2:"pomme de terre"\n3:forêt',
    ],
)
def test_numbering_and_runs_give_the_words_with_no_note(read, text):
    assert read(text) == Read(FARM, [])


@pytest.mark.parametrize("marks", ["• o o", "o o •", "a. b. c.", "1. a) iv."])
def test_the_inner_levels_of_a_word_processors_list_give_their_words_and_not_their_marks(
    read, marks
):
    lines = map("{}\t{}".format, marks.split(), FARM)
    words, notes = read("\n".join(lines))
    assert words == FARM
    assert notes[-1].endswith("column 1 is not read; give it a role in columns")


@pytest.mark.parametrize("separator", ["\t", " : ", ";"])
def test_the_letter_o_among_its_like_is_a_word(read, separator):
    lines = [f"{letter}{separator}Une des voyelles" for letter in "aoi"]
    assert read("\n".join(lines)).words == ["a", "o", "i"]


def test_in_a_table_a_bare_number_goes_only_if_its_column_is_numbered(read):
    assert read("Mot;Indice\n1 chat;miaule\n2 pomme de terre;frite\n3 forêt;bois").words == FARM
    words, notes = read("N°;Mot\n1;chat\n2;101 dalmatiens\n3;forêt")
    assert words == ["chat", "forêt"]
    assert notes[1].startswith('line 3: left out: "101 dalmatiens" has "1"')


@pytest.mark.parametrize(
    "text",
    [
        '["chat", null, "pomme de terre", "for\\u00eat"]',
        "MOTS = (\n  'chat',  # l'ami d'Ada\n  'pomme de terre', 'forêt',\n)",
        '[\n  "chat",\n  "pomme de terre",\n  "forêt",\n]',
        '{"titre": "Ferme", "mots": ["chat", "pomme de terre", "forêt"]}',
        '[{"id": 1, "mot": "chat"}, {"mot": "pomme de terre"}, {"mot": "forêt"}]',
        '// La ferme\nconst mots = ["chat", "pomme de terre", "forêt"];\n',
        '```json\n# La ferme\n["chat", "pomme de terre", "forêt"]\n```',
    ],
)
def test_a_list_in_python_or_json_gives_its_strings(read, text):
    words, notes = read(text)
    assert words == FARM
    assert notes[0] == "line 1: read as a list that a program wrote"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Mots\nchat\npomme de terre\nforêt", "line 1: skipped as a header"),
        ("Liste de mots :\nchat, pomme de terre, forêt", "line 1: skipped as a header"),
        ("La ferme\n\nchat\npomme de terre\nforêt", 'line 1: skipped as a title: "La ferme"'),
        ("Ferme\n#;Thème;Mot\n1;a;chat\n2;b;pomme de terre\n3;c;forêt", '"#", "Thème"'),
        ('word,theme\nchat,"miaule,\nronronne"\npomme de terre,\nforêt,bois', 'ignored: "theme"'),
        ("1;chat;12\n2;pomme de terre;0,5\n3;forêt;7", "line 1: column 3 is not read"),
        ("chat # il miaule, ronronne\npomme de terre\nforêt", 'is read as "chat"'),
        ("chat;nom;il miaule\npomme de terre;nom;\nforêt;nom;", "line 1: column 3 is not read"),
        ("chat ?\npomme de terre…\nforêt !", '"forêt !" is read as "forêt"'),
        ("|Mot|Niveau|\n|-|-|\n|chat|1|\n|pomme de terre|2|\n|forêt|1|", '"Niveau"'),
        ("chat;félin\npomme de terre;légume\nforêt", "line 1: column 2 is read as clues"),
        ("chat,facile\npomme de terre,dur\nforêt,facile", "line 1: column 2 is read as clues"),
        ("chat,animal\npomme de terre,légume\nforêt,lieu", "column 2 is read as clues"),
        ("Mot;Indice\nchat;\n;il aboie\npomme de terre;\nforêt;", 'line 3: left out: "" is empty'),
        ("nature\tchat\nnature\tpomme de terre\nnature\tforêt", "column 1 is not read"),
        ("Mot;Points\nchat;1\npomme de terre;2\nforêt;3\nTotal;6", "line 5: skipped as a total"),
        ("Mot;Indice\nchat;a\npomme de terre;b\nforêt;c\nTotal;", "line 5: skipped as a total"),
        ("chat,\npomme de terre,forêt,\n", "line 2: every cell is read"),
        ("Jour;Mot\nlundi;chat\nmardi;pomme de terre\njeudi;forêt", 'ignored: "Jour"'),
        ("Animaux :\nchat\npomme de terre\nforêt", 'skipped as a title: "Animaux :"'),
        ("chat\npomme de terre\nforêt (n.f.)", '"forêt (n.f.)" is read as "forêt"'),
        ("[Ferme]\nchat\npomme de terre\nforêt", 'line 1: left out: "[Ferme]"'),
    ],
)
def test_titles_headers_and_further_columns_are_no_words_and_are_mentioned(read, text, note):
    word_list = read(text)
    assert word_list.words == FARM
    assert note in word_list.notes[-1]


@pytest.mark.parametrize(
    "words",
    [["mot"], ["chat", "mot", "indice", "total"], ["pomme de terre", "", "chat", "", "lac"]],
)
def test_a_word_that_looks_like_a_header_or_a_title_stays_a_word(read, words):
    assert read("\n".join(words)) == Read(list(filter(None, words)), [])


def test_several_lines_of_words_with_commas_are_all_read_and_a_note_says_so(read):
    word_list = read("chat, chien, mot, lac, loup\nours, cerf")
    assert word_list.words == ["chat", "chien", "mot", "lac", "loup", "ours", "cerf"]
    assert word_list.notes[0].startswith("line 1: every cell is read")


@pytest.mark.parametrize("separator", ["\n", ", ", ",", ";"])
def test_the_built_in_words_read_back_whole_though_some_are_labels(read, separator):
    words = [word for level in built_in_levels() for word in level]
    assert {"niveau", "thème", "indice"} <= set(words)
    assert read(separator.join(words)) == Read(words, [])


def entries(text):
    return [entry[1:] for entry in parse_words(text.encode())[0].entries]


@pytest.mark.parametrize("sign", [" : ", " = ", ";", "\t"])
@pytest.mark.parametrize(
    "pairs",
    [
        {
            "chevaux": "Ils galopent, ils hennissent",
            "content": "heureux, joyeux",
            "lac": "De l'eau",
        },
        {
            "lac": "De l'eau",
            "forêt": "",
            "dièse": "Le signe # ici",
            "total": "La somme de 2 nombres",
        },
        {"difficulté": "Ce qui gêne", "lac": "De l'eau"},
        {"mot": "Des lettres", "lac": "De l'eau"},
        {"semaine": "week", "lac": "lake"},
        {"année": "12 mois", "semaine": "7 jours", "midi": "- 12:00 - pile"},
    ],
    ids=lambda pairs: next(iter(pairs)),
)
def test_a_row_shaped_like_its_neighbours_keeps_its_word_and_its_whole_clue(pairs, sign):
    text = "\n".join(map(sign.join, pairs.items()))
    assert entries(text) == [(word, clue or None, ()) for word, clue in pairs.items()]


@pytest.mark.parametrize("label", ["Semaine", "Groupe", "Nature", "Part of speech", "Week"])
def test_a_column_of_categories_is_no_clue(label):
    assert entries(f"{label};Mot\nun;lac\ndeux;mer") == [("lac", None, ()), ("mer", None, ())]


@pytest.mark.parametrize(
    ("typed", "word", "also"),
    [
        ("clé / clef", "clé", ("clef",)),
        ("clé/clef", "clé", ("clef",)),
        ("clé (f.) / clef (f.)", "clé", ("clef",)),
        ("lanterne [lɑ̃tɛʁn]", "lanterne", ()),
        ("leaf [li:f]", "leaf", ()),
        ("sabot /sabo/", "sabot", ()),
        ("enfuir (s')", "s'enfuir", ()),
        ("(s’)enfuir", "s’enfuir", ()),
        ("taire (se)", "se taire", ()),
        ("heureux (se)", "heureux", ()),
        ("danseur(se)", "danseur", ()),
        ("souﬄer", "souffler", ()),
    ],
)
def test_an_entry_is_read_as_people_write_it(typed, word, also):
    assert entries(f"{typed} : Une ﬂeur") == [(word, "Une fleur", also)]


@pytest.mark.parametrize("sign", [" : ", " - "])
def test_a_typed_clue_keeps_its_quotes_and_its_signs(sign):
    clues = [f'"Bonjour" entre amis{sign}ou non', f'Il dit "miaou"{sign}oui']
    assert [clue for _, clue, _ in entries(f"salut{sign}{clues[0]}\nchat{sign}{clues[1]}")] == clues


@pytest.mark.parametrize("sign", [" : ", ";"])
def test_clues_that_are_shorter_than_their_words_are_a_doubt(sign):
    [note] = parse_words(f"Elle éclaire{sign}lanterne\nEn bois{sign}sabot".encode())[0].notes
    assert (note.is_doubt, note.detail.startswith("column 2 is read as clues")) == (True, True)


def test_a_number_before_one_word_does_not_shift_its_clue():
    assert entries("lac - Bleu\n2 - mer - Sel - eau\nciel - Haut")[1] == ("mer", "Sel - eau", ())


@pytest.mark.parametrize(
    ("typed", "is_doubt"),
    [
        ("maison / jardin / forêt", True),
        ("chien / dog", True),
        ("chat    chien    loup", True),
        ("clé / clef", False),
        ("Nénuphar / nénufar", False),
        ("Été / ete", False),
        ("pomme  de terre     : Frite", False),
        ("1.    chat", False),
        ("chat     (n.m.)", False),
    ],
)
def test_an_entry_that_may_be_several_words_is_a_doubt(typed, is_doubt):
    (entries, notes), _ = parse_words(typed.encode())
    doubts = [note for note in notes if note.is_doubt and "if it is several" in note.detail]
    assert (len(entries), len(doubts)) == (1, is_doubt)


def test_an_ending_after_a_slash_is_no_other_spelling(read):
    assert read("lourd/e\nlac").words == ["lac"]


@pytest.mark.parametrize(
    "text",
    [
        '[{"mot": "lac", "indice": "De l\'eau, ici"}, {"indice": "Salée", "mot": "mer"}]',
        '{"mots": [{"word": "lac", "clue": "De l\'eau, ici", "tags": []}, '
        '{"word": "mer", "clue": "Salée"}]}',
        '{"lac": "De l\'eau, ici", "mer": "Sal\\u00e9e"}',
        'MOTS = [\n  ("lac", "De l\'eau, ici"),\n  ("mer", "Salée"),\n]',
    ],
)
def test_a_list_in_python_or_json_keeps_its_clues(text):
    assert entries(text) == [("lac", "De l'eau, ici", ()), ("mer", "Salée", ())]


@pytest.mark.parametrize("sign", ["\t", ","])
def test_cards_on_one_line_give_no_word_and_a_note_with_the_cure(read, sign):
    words, [note] = read("lac§De l'eau;mer§Salée;tulipe§Une fleur;".replace("§", sign))
    assert (words, note.endswith("one card a line")) == ([], True)


def test_the_server_s_own_list_is_the_first_of_several_sheets(words_in, caplog):
    assert "vornier" in words_in(sample("school.xlsx"))
    assert 'only the sheet "6e A" is read' in caplog.text


def test_a_header_alone_gives_no_word(read):
    assert read("mot,indice,niveau").words == []


def test_a_stray_quotation_mark_swallows_no_line(read):
    assert read('"chat\npomme de terre\n"forêt"').words == FARM


@pytest.mark.parametrize("label", ["Indice", "Définition", "CLUE"])
def test_an_entry_keeps_its_spelling_and_its_clue_and_a_bad_clue_goes_alone(label):
    text = f'{label};Mot\n"<b>ma;\nfrangine";Sœur\n;Noe\u0308l\n{"x" * 201};lac\nla somme;total'
    (entries, (_, too_long)), _ = parse_words(text.encode())
    assert entries == [
        WordEntry("soeur", "Sœur", "<b>ma; frangine"),
        WordEntry("noël", "Noël", None),
        WordEntry("lac", "lac", None),
        WordEntry("total", "total", "la somme"),
    ]
    assert str(too_long).startswith('line 5: left out: The clue of "lac" has 1 to 200 characters')


def test_a_clue_in_the_last_column_keeps_its_unquoted_commas():
    [entry] = parse_words(b"Mot,Indice\nchat,il miaule, il ronronne")[0].entries
    assert entry.clue == "il miaule, il ronronne"


def test_one_typed_entry_is_checked_and_a_refusal_names_it_in_both_languages():
    assert to_entry(" S’il  vous plaît", " ") == WordEntry(
        "s'il vous plaît", "S’il vous plaît", None
    )
    for entry in ("R2-D2", None), ("lac", "x" * 201), ("lac", "\x1b"):
        with pytest.raises(Malformed, match=f'"{entry[0]}"') as refusal:
            to_entry(*entry)
        assert f"« {entry[0]} »" in refusal.value.message
