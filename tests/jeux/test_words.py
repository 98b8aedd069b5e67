from itertools import chain, pairwise
from statistics import mean
from string import ascii_lowercase

import pytest

from jeux.rules.house import PenduRules
from jeux.rules.pendu.game import Game
from jeux.rules.pendu.letters import bare, is_word, spell
from jeux.rules.pendu.moves import guess_letter
from jeux.rules.pendu.words import (
    FREQUENCY_ORDER,
    built_in_levels,
    into_levels,
    misses,
    room_levels,
)
from scripts.build_words import read_blocklist
from tests.support.pages import Page

NEVER_LOST = PenduRules(allowed_penalties=26)


def penalties_in_play(word):
    game, letters = Game("seed", word, NEVER_LOST), iter(FREQUENCY_ORDER)
    while game.status == "playing":
        game = guess_letter(game, next(letters)).game
    assert game.status == "won"
    return game.penalties


@pytest.fixture(scope="module")
def words():
    return list(chain.from_iterable(built_in_levels()))


@pytest.fixture(scope="module")
def penalties_by_level():
    return [list(map(penalties_in_play, level)) for level in built_in_levels()]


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
    assert {"viol", "nazi", "suicide"} <= blocked
    assert blocked.intersection(words) == set()


def test_harmless_words_that_public_filters_drop_are_kept(words):
    assert {"manche", "queue", "bourse"} <= set(words)


def test_the_player_types_each_letter_once():
    assert sorted(FREQUENCY_ORDER) == list(ascii_lowercase)


def test_misses_are_the_penalties_of_a_real_game(words, penalties_by_level):
    assert list(map(misses, words)) == list(chain.from_iterable(penalties_by_level))


def test_mean_penalties_rise_from_each_level_to_the_next(penalties_by_level):
    means = list(map(mean, penalties_by_level))
    assert len(means) == 5
    assert all(easier < harder for easier, harder in pairwise(means))


def test_the_documented_levels_are_the_measured_ones(page, penalties_by_level):
    for level, penalties in enumerate(penalties_by_level, start=1):
        spread = f"{min(penalties)} to {max(penalties)}"
        assert f"| {level} | {len(penalties):,} | {mean(penalties):.2f} | {spread} |" in page
    assert f"`{FREQUENCY_ORDER}`" in page


def test_the_documented_counts_are_those_of_the_files(page, words, blocked):
    assert f"{len(words):,} common French words" in page
    assert f"Of {len(words) + len(blocked):,} candidates" in page
    assert f"removes {len(blocked)}:" in page


def test_levels_do_not_depend_on_the_order_of_the_list(words):
    assert into_levels(reversed(words)) == built_in_levels()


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
