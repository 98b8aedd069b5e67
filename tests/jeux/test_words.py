from hashlib import sha256
from itertools import chain, pairwise
from statistics import mean, median
from string import ascii_lowercase

import pytest

from jeux.rules.house import PenduRules
from jeux.rules.pendu.game import PenduState
from jeux.rules.pendu.letters import bare, is_word, spell
from jeux.rules.pendu.moves import guess_letter
from jeux.rules.pendu.words import (
    FREQUENCY_ORDER,
    built_in_levels,
    into_levels,
    misses,
    room_levels,
)
from scripts.build_words import easiest_first, read_blocklist, read_frequencies
from scripts.pendu_player import count_misses, letters_typed
from tests.support.pages import Page

NEVER_LOST = PenduRules(allowed_penalties=26)


def penalties_in_play(word, typed):
    game, letters = PenduState("seed", word, NEVER_LOST), iter(typed)
    while game.status == "playing":
        game = guess_letter(game, next(letters)).game
    assert game.status == "won"
    return game.penalties


@pytest.fixture(scope="module")
def words():
    return list(chain.from_iterable(built_in_levels()))


@pytest.fixture(scope="module")
def frequencies():
    return read_frequencies()


@pytest.fixture(scope="module")
def mean_misses(frequencies):
    missed = count_misses(frequencies)
    return [mean(missed[word] for word in level) for level in built_in_levels()]


@pytest.fixture(scope="module")
def median_frequencies(frequencies):
    return [median(frequencies[word] for word in level) for level in built_in_levels()]


@pytest.fixture(scope="module")
def blocked():
    return read_blocklist()


@pytest.fixture(scope="module")
def page():
    return Page("words.md").text


def test_there_are_at_least_three_thousand_words_and_none_comes_twice(words):
    assert len(set(words)) == len(words) >= 3000


def test_every_word_is_spelled_as_the_game_shows_it_in_four_to_twelve_letters(words):
    assert [word for word in words if spell(word) != word or not is_word(word)] == []
    assert {len(bare(word)) for word in words} == set(range(4, 13))


def test_words_keep_their_french_accents(words):
    assert {"élève", "forêt", "garçon", "château", "maïs", "goût", "coeur"} <= set(words)
    assert {"eleve", "foret", "garcon", "chateau", "gout"}.isdisjoint(words)
    assert set("".join(words)) <= set(ascii_lowercase + "àâçéèêëîïôùûü-'")


def test_no_blocked_word_is_in_the_list(words, blocked):
    assert {"viol", "nazi", "suicide", "fumer", "seringue", "capote", "revient"} <= blocked
    assert blocked.intersection(words) == set()


def test_harmless_words_that_public_filters_drop_are_kept(words):
    assert {"manche", "queue", "bourse"} <= set(words)


def test_the_player_types_each_letter_once():
    assert sorted(FREQUENCY_ORDER) == list(ascii_lowercase)


def test_both_measures_count_the_penalties_of_a_real_game(words, frequencies):
    typed, missed = letters_typed(frequencies), count_misses(frequencies)
    for word in words[::20]:
        assert missed[word] == penalties_in_play(word, typed[word])
        assert misses(word) == penalties_in_play(word, FREQUENCY_ORDER)


def test_once_half_a_word_shows_the_player_tries_the_commonest_that_fits():
    assert letters_typed({"sage": 9, "sale": 1}) == {"sage": "esag", "sale": "esagl"}
    assert letters_typed({"kiwi": 1}) == {"kiwi": "esaiwk"}


def test_each_level_costs_half_a_miss_more_than_the_last(mean_misses):
    assert len(mean_misses) == 5
    assert all(harder - easier >= 0.5 for easier, harder in pairwise(mean_misses))


def test_the_first_levels_words_are_three_times_as_common_as_the_lasts(median_frequencies):
    assert median_frequencies[0] >= 3 * median_frequencies[-1]
    assert median_frequencies == sorted(median_frequencies, reverse=True)


def test_the_list_is_ranked_as_the_script_ranks_it(words, frequencies):
    assert easiest_first(frequencies) == words


def test_the_built_in_levels_are_these_for_good_since_seeds_pick_by_place():
    text = "\n".join(map(" ".join, built_in_levels()))
    digest = "cf616007b98f9cbc9d822c69faaf8db72e4d0d4393ec8896a22d59f672708177"
    assert sha256(text.encode()).hexdigest() == digest


def test_the_documented_levels_are_the_measured_ones(mean_misses, median_frequencies):
    rows = Page("words.md").rows("| Level")
    measured = zip(built_in_levels(), mean_misses, median_frequencies, rows, strict=True)
    for level, missed, frequency, row in measured:
        assert row[1:4] == [f"{len(level):,}", f"{missed:.2f}", f"{frequency:.0f}"]
        assert set(row[4].split(", ")) <= set(level)


def test_the_documented_counts_are_those_of_the_files(page, words, blocked):
    assert f"{len(words):,} common French words" in page
    assert f"Of {len(words) + len(blocked):,} candidates" in page
    assert f"removes {len(blocked)}:" in page
    assert f"`{FREQUENCY_ORDER}`" in page


def test_an_own_lists_levels_do_not_depend_on_its_order(words):
    assert into_levels(reversed(words)) == into_levels(words)


@pytest.mark.parametrize("count", range(5, 12))
def test_five_words_or_more_are_shared_evenly_and_none_is_lent(words, count):
    levels = into_levels(words[:count])
    assert sorted(chain.from_iterable(levels)) == sorted(words[:count])
    assert len(levels) == 5
    assert {len(level) for level in levels} <= {count // 5, count // 5 + 1}


@pytest.mark.parametrize("count", range(1, 5))
def test_a_shorter_list_lends_words_and_still_goes_from_easiest_to_hardest(count):
    easiest_first = ["assise", "lune", "pomme", "kiwi"][:count]
    levels = into_levels(reversed(easiest_first))
    assert [len(level) for level in levels] == [1] * 5
    drawn = [level[0] for level in levels]
    assert set(drawn) == set(easiest_first)
    assert drawn == sorted(drawn, key=easiest_first.index)


def test_an_empty_list_is_refused():
    with pytest.raises(ValueError, match="at least one word"):
        into_levels([])


def test_an_own_list_is_ranked_in_this_order_for_good_since_seeds_pick_by_place():
    levels = (
        ("assise", "étoile", "lune"),
        ("tortue", "porte-clé", "presqu'île"),
        ("école", "maison", "pomme"),
        ("forêt", "chien", "chine"),
        ("niche", "wagon", "kiwi"),
    )
    assert into_levels(sorted(chain.from_iterable(levels))) == levels


def test_every_level_of_a_room_draws_from_all_of_a_list_of_under_fifty_words(words):
    ranked = tuple(chain.from_iterable(into_levels(words[:49])))
    assert room_levels(words[:49]) == room_levels(reversed(words[:49])) == (ranked,) * 5
    assert room_levels(words[:50]) == into_levels(words[:50])
