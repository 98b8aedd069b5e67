from itertools import islice

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kermesse.names import loose_key, name_key, names_for, numbered, to_name

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)
AWKWARD = (
    "aeIİıßŉДαµ𝓐ｱ한\u1100\u1161क़1٣ -_.'’‘ʼ–\t\n\0\xa0\u0301\u0307\u0323\u200d\ufe0f\u3164\ud83d🔥ﷺ"
)
texts = st.text(st.sampled_from(AWKWARD), max_size=50) | st.text(st.characters(), max_size=50)


def first(wish, count=1):
    return list(islice(names_for(wish), count))


@pytest.mark.parametrize("name", ["Jean  Luc", "D'Arc", "D’Arc", "DʼArc", "İpek", "Işıl", "A_b.-"])
def test_an_allowed_name_comes_back_as_it_is(name):
    assert to_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\xa0Jean\xa0Luc\t", "Jean Luc"),
        ("Jean\u202fLuc", "Jean Luc"),
        ("D‘Arc", "D’Arc"),
        ("D´Arc", "D’Arc"),
        ("Jean\u2011Luc", "Jean-Luc"),
        ("Jean–Luc", "Jean-Luc"),
    ],
)
def test_a_word_processors_punctuation_becomes_the_allowed_one(typed, name):
    assert to_name(typed) == name


@pytest.mark.parametrize(
    ("key", "names"),
    [
        (
            "d'artagnan",
            [
                "D'Artagnan",
                "D’Artagnan",
                "D‘Artagnan",
                "dʼartagnan",
                "DʻARTAGNAN",
                "D\ua78bArtagnan",
            ],
        ),
        ("jean luc", ["Jean Luc", "Jean  Luc", "jean \xa0 luc"]),
        ("ipek", ["İpek", "ipek", "Ipek", "ıpek", "I\u0307pek"]),
        ("chloé", ["CHLOÉ", "Chloe\u0301"]),
        ("chloe", ["Chloe", "Ｃhloe"]),
        ("maïs-ż_1.", ["Maïs-Ż_1."]),
        ("strasse", ["Straße"]),
    ],
)
def test_loose_keys_are_these_for_good_since_databases_store_them(key, names):
    assert {loose_key(name) for name in names} == {key}


def test_the_unique_key_still_tells_apart_what_the_loose_one_joins():
    names = ["D'Arc", "D’Arc", "Jean Luc", "Jean  Luc", "İpek", "ipek", "ıpek"]
    assert len(set(map(name_key, names))) == len(names)


@SEEDED
@given(texts)
def test_a_wish_for_an_allowed_name_is_granted(wish):
    [name] = first(wish)
    assert first(name) == [name]


@SEEDED
@given(texts)
def test_names_with_one_unique_key_have_one_loose_key(wish):
    [name] = first(wish)
    assert loose_key(name_key(name)) == loose_key(name)


@pytest.mark.parametrize(
    ("wish", "name"),
    [
        ("🔥Ada🔥", "Ada"),
        ("Ada🔥Lovelace", "Ada Lovelace"),
        ("[MOD] ada#1234", "MOD ada 1234"),
        ("__Ada__", "Ada"),
        ("A\u200bd\ud83da\n", "Ada"),
        ("Иван Петров (Ivan)", "Иван Петров"),
        ("Adaα", "Ada"),
        ("❤\ufe0f 小明", "小明"),
        ("a" * 31 + " b", "a" * 31),
        ("🔥", "Joueur"),
        ("", "Joueur"),
        (None, "Joueur"),
    ],
)
def test_a_wish_gives_the_nearest_allowed_name(wish, name):
    assert first(wish) == [name]


def test_further_names_are_numbered_within_the_length():
    assert first("🔥Ada🔥", 3) == ["Ada", "Ada 2", "Ada 3"]
    assert numbered("a" * 32, 10) == "a" * 29 + " 10"
    assert numbered("a" * 29 + " bc", 2) == "a" * 29 + " 2"


@SEEDED
@given(texts)
@example("a" + "\u0301\u0323" * 500_000)
def test_any_wish_gives_allowed_names_and_the_numbered_ones_differ(wish):
    names = first(wish, 12)
    assert [to_name(name) for name in names] == names
    assert len(set(map(loose_key, names[1:]))) == 11
