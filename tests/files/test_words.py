import pytest

from jeux.rules.pendu.words import built_in_levels
from kermesse.errors import OperatorError
from kermesse.files.words import WordList, check_words, load_levels, read_word_list


@pytest.fixture
def words_in(tmp_path):
    def load(data):
        (tmp_path / "mots.txt").write_bytes(data)
        return {word for level in load_levels(tmp_path / "mots.txt") for word in level}

    return load


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "mots.csv").write_bytes(text.encode())
        return read_word_list(tmp_path / "mots.csv")

    return read_text


def test_no_file_gives_the_built_in_words():
    assert load_levels(None) == built_in_levels()


@pytest.mark.parametrize(
    "data",
    [
        b"for\xc3\xaat\nnoeud\npresqu'\xc3\xaele\n",
        b"FOR\xcaT\r\n\r\nN\x8cUD \r\nPresqu\x92\xeele",
        b'\xef\xbb\xbf"fore\xcc\x82t";\r\n"noeud";\r\n;\r\n"presqu\'\xc3\xaele";\r\n',
        "# Nature\nforêt\nnœud\npresqu'île".encode("utf-16"),
    ],
    ids=["clean", "windows", "spreadsheet", "utf-16"],
)
def test_a_list_reads_the_same_however_it_is_saved(words_in, data, caplog):
    assert words_in(data) == {"forêt", "noeud", "presqu'île"}
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (b"mp3", 'has "3"'),
        (b"chat (n.m.)", 'has "("'),
        (b"chat - animal", "is in several parts"),
        (b"101 dalmatiens", 'has "1"'),
        (b"ch\x1bat", r'"ch\x1bat" has "\x1b"'),
        (b"-chat", "starts or ends with a hyphen"),
        (b"z" * 65, "has over 64 characters"),
        (b"LAC", '"LAC" repeats line 1'),
    ],
)
def test_an_entry_left_out_is_logged_with_its_file_line_and_cause(words_in, caplog, entry, cause):
    assert words_in(b"lac\n\n" + entry) == {"lac"}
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
    assert words.notes[:4] == [
        'word 2: left out: "" is empty',
        'word 3: left out: "mp3" has "3", which no key from a to z uncovers',
        'word 4: skipped: "FORÊT" repeats word 1',
        r'word 5: left out: "\ud83d" has "\ud83d", which no key from a to z uncovers',
    ]
    assert words.notes[4].endswith("has over 64 characters")
    assert check_words([]) == WordList([], [])


def test_thousands_of_bad_entries_are_counted_by_cause(words_in, caplog):
    assert words_in(b"".join(b"lac\nmp%d\n" % number for number in range(8500))) == {"lac"}
    assert [message.partition(", ")[2][:42] for message in caplog.messages[10:]] == [
        "line 12 and 8,494 more like it: left out: ",
        'line 13 and 8,493 more like it: skipped: "',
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
        "1;chat;12\n2;pomme de terre;0,5\n3;forêt;7",
        "chat, pomme de terre, forêt",
        "chat;pomme de terre;forêt;",
        "chat,\npomme de terre,forêt,\n",
        '["chat", "pomme de terre", "for\\u00eat"]',
        '[\n  "chat",\n  "pomme de terre",\n  "forêt",\n]',
        '{"titre": "Ferme", "mots": ["chat", "pomme de terre", "forêt"]}',
        '[{"id": 1, "mot": "chat"}, {"word": "pomme de terre"}, {"Mot": "forêt"}]',
        '```json\n# La ferme\n["chat", "pomme de terre", "forêt"]\n```',
        'sep=:\n1:chat\n2:"pomme de terre"\n3:forêt',
    ],
)
def test_numbering_commas_and_json_give_the_words_with_no_note(read, text):
    assert read(text) == WordList(FARM, [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Mots\nchat\npomme de terre\nforêt", "line 1: skipped as a header"),
        ("Liste de mots :\nchat, pomme de terre, forêt", "line 1: skipped as a header"),
        ("La ferme\n\nchat\npomme de terre\nforêt", 'line 1: skipped as a title: "La ferme"'),
        ("Ferme\n#;Thème;Mot\n1;a;chat\n2;b;pomme de terre\n3;c;forêt", '"#", "Thème"'),
        ('word,hint\nchat,"miaule,\nronronne"\npomme de terre,\nforêt,bois', 'ignored: "hint"'),
        ("Français;Anglais\nchat;cat\npomme de terre;potato\nforêt;forest", '"Anglais"'),
        ("|Mot|Niveau|\n|-|-|\n|chat|1|\n|pomme de terre|2|\n|forêt|1|", '"Niveau"'),
        ("chat;félin, petit\npomme de terre;légume\nforêt", "line 1: only column 1 is read"),
        ("chat,facile\npomme de terre,dur\nforêt,facile", "line 1: only column 1 is read"),
        ("chat,il miaule\npomme de terre,un légume\nforêt,bois", "only column 1 is read"),
        ("chat,animal\npomme de terre,légume\nforêt,lieu", "only column 1 is read"),
        ("Mot;Indice\nchat;\n;il aboie\npomme de terre;\nforêt;", 'line 3: left out: "" is empty'),
        ("nature\tchat\nnature\tpomme de terre\nnature\tforêt", "only column 2 is read"),
        ('["chat", null, "pomme de terre", "forêt"]', "word 2: left out: it is neither"),
        ("[Ferme]\nchat\npomme de terre\nforêt", 'line 1: left out: "[Ferme]"'),
    ],
)
def test_titles_headers_and_further_columns_are_no_words_and_are_mentioned(read, text, note):
    word_list = read(text)
    assert word_list.words == FARM
    assert note in word_list.notes[-1]


@pytest.mark.parametrize(
    "words", [["mot"], ["chat", "mot", "indice"], ["pomme de terre", "", "chat", "", "lac"]]
)
def test_a_word_that_looks_like_a_header_or_a_title_stays_a_word(read, words):
    assert read("\n".join(words)) == WordList(list(filter(None, words)), [])


def test_several_lines_of_words_with_commas_are_all_read_and_a_note_says_so(read):
    word_list = read("chat, chien, mot, lac, loup\nours, cerf")
    assert word_list.words == ["chat", "chien", "mot", "lac", "loup", "ours", "cerf"]
    assert word_list.notes[0].startswith("line 1: every cell is read as a word")


@pytest.mark.parametrize("separator", ["\n", ", ", ",", ";"])
def test_the_built_in_words_read_back_whole_though_some_are_labels(read, separator):
    words = [word for level in built_in_levels() for word in level]
    assert {"niveau", "thème", "indice"} <= set(words)
    assert read(separator.join(words)) == WordList(words, [])


def test_a_header_alone_gives_no_word(read):
    assert read("mot,indice,niveau").words == []


def test_a_stray_quotation_mark_swallows_no_line(read):
    assert read('"chat\npomme de terre\n"forêt"').words == FARM
