"""The one measure of a word, and the words that it gives a class to review."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jeux.rules.errors import Refusal
from jeux.rules.house import PenduRules
from jeux.rules.pendu import moves
from jeux.rules.pendu.game import PenduState, forfeit
from jeux.rules.pendu.letters import bare
from kermesse.actions.lessons.measure import Mark, measure, review, set_aside
from kermesse.files.words import to_entry

WORDS = [f"mot{letter}" for letter in "abcdef"]
ENTRIES = list(map(to_entry, WORDS))
MOVES = {
    "right": lambda game: moves.guess_word(game, "Forêt").game,
    "wrong": lambda game: moves.guess_word(game, "foret" if game.spelling_counts else "bois").game,
    "letter": lambda game: moves.guess_letter(game, "z").game,
    "hint": lambda game: moves.hint(game, "penalty").game,
    "give up": forfeit,
}

games = st.lists(st.sampled_from(list(MOVES)), max_size=5)
pupils = st.dictionaries(
    st.sampled_from(WORDS), st.builds(Mark, st.sampled_from([True, False, None]))
)
classes = st.lists(pupils, max_size=8)


def play(names, *, spelling):
    """Give the game, and the moves that it took."""
    game = PenduState("seed", "forêt", PenduRules(allowed_penalties=2), spelling_counts=spelling)
    taken = []
    for name in names:
        try:
            game = MOVES[name](game)
            taken.append(name)
        except Refusal:
            pass
    return game, taken


def flagged(some):
    return {word["word"] for word in review(ENTRIES, some) if word["to_review"]}


def everywhere(right):
    return dict.fromkeys(WORDS, Mark(right))


@given(games, st.booleans())
def test_in_spelling_the_first_move_alone_decides(names, is_then_closed):
    game, taken = play(names, spelling=True)
    is_closed = is_then_closed and game.status == "playing"
    mark = measure(forfeit(game) if is_closed else game, is_closed=is_closed)
    assert mark.right == (taken[0] == "right" if taken else None)
    assert mark.misspelling == ("foret" if taken[:1] == ["wrong"] else None)


@given(games, st.booleans())
def test_in_pendu_only_an_end_that_the_player_reached_decides(names, is_then_closed):
    game, _ = play(names, spelling=False)
    is_closed = is_then_closed and game.status == "playing"
    mark = measure(forfeit(game) if is_closed else game, is_closed=is_closed)
    assert mark.right == {"won": True, "playing": None}.get(game.status, False)


@given(classes)
def test_words_come_in_order_of_urgency_and_the_untried_last(some):
    words = review(ENTRIES, [each | {WORDS[0]: Mark(True)} for each in some])
    assert sorted(word["word"] for word in words) == WORDS
    keys = [
        (word["to_review"], word["tried"] > 0, Fraction(word["missed"], word["tried"] or 1))
        for word in words
    ]
    assert keys == sorted(keys, reverse=True)


@given(classes)
def test_a_word_is_to_review_only_if_somebody_missed_it(some):
    assert flagged(some) <= {word for each in some for word in each if each[word].right is False}


@given(classes, st.randoms())
def test_neither_the_order_of_pupils_nor_one_who_tried_nothing_changes_anything(some, chance):
    shuffled = chance.sample([*some, everywhere(None)], len(some) + 1)
    assert review(ENTRIES, shuffled) == review(ENTRIES, some)


@given(classes)
def test_one_who_misses_everything_changes_no_verdict_while_most_do_better(some):
    able = [each | {WORDS[0]: Mark(True)} for each in some] or [everywhere(True)]
    assert flagged([*able, everywhere(False)]) == flagged(able)


@pytest.mark.parametrize(("lost", "able", "words"), [(3, 2, WORDS), (2, 2, []), (1, 0, WORDS)])
def test_everyone_counts_once_more_than_half_miss_everything(lost, able, words):
    some = [everywhere(False)] * lost + [everywhere(True)] * able
    assert (flagged(some), any(set_aside(some))) == (set(words), not words)


def test_one_try_each_is_enough_to_show_a_word_that_two_missed():
    some = [{"mota": Mark(False)}] * 2 + [{word: Mark(True)} for word in WORDS[1:4]]
    assert flagged(some) == {"mota"}


@pytest.mark.parametrize(("right", "words"), [(3, {"mota"}), (4, set())])
def test_a_quarter_is_enough(right, words):
    assert flagged([{"mota": Mark(False)}] + [{"mota": Mark(True)}] * right) == words


def test_pupils_who_nearly_get_every_word_are_not_set_aside():
    accented = [to_entry(word) for word in ("élève", "forêt", "château")]
    careless = {word: Mark(False, misspelling=bare(word)) for word, *_ in accented}
    some = [careless] * 12 + [dict.fromkeys(careless, Mark(True))] * 13
    assert [word["to_review"] for word in review(accented, some)] == [True] * 3


def test_a_word_that_only_those_set_aside_tried_comes_after_the_others():
    some = [
        everywhere(False),
        *[{"mote": Mark(True), "motf": Mark(True)}] * 9,
        {"motf": Mark(False)},
    ]
    assert [word["word"] for word in review(ENTRIES, some)][:2] == ["motf", "mote"]
