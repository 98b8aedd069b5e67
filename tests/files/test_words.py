import pytest

from jeux.rules.pendu.words import built_in_levels
from kermesse.errors import OperatorError
from kermesse.files.words import WordList, check_words, load_levels


@pytest.fixture
def words_in(tmp_path):
    def load(data):
        (tmp_path / "mots.txt").write_bytes(data)
        return {word for level in load_levels(tmp_path / "mots.txt") for word in level}

    return load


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
        (b"chat;chien", 'has ";"'),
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
