from dataclasses import replace
from itertools import pairwise
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jeux.rules import errors
from jeux.rules.draws import sha256_hex
from jeux.rules.house import PenduRules
from jeux.rules.pendu.gallows import drawing
from jeux.rules.pendu.game import PenduState, follow, forfeit, start
from jeux.rules.pendu.letters import is_word, spell
from jeux.rules.pendu.moves import guess_letter, guess_word, hint
from jeux.rules.pendu.view import view
from jeux.rules.pendu.words import into_levels

SEED = "a" * 64


def game(word, typed="", **rules):
    state = PenduState(SEED, word, PenduRules(**rules))
    for letter in typed:
        state = guess_letter(state, letter).game
    return state


def score(state):
    return state.penalties, state.points


def test_the_player_sees_the_word_so_far_and_the_letters_typed():
    shown = view(game("gagne", "tge"))
    assert (shown["mask"], shown["tried"]) == ("g _ g _ e", ["t", "g", "e"])
    assert (shown["penalties"], shown["points"]) == (1, 4)


@pytest.mark.parametrize(
    ("word", "typed", "mask"),
    [
        ("péremption", "e", "_ é _ e _ _ _ _ _ _"),
        ("élève", "É", "é _ è _ e"),
        ("noël", "ê", "_ _ ë _"),
        ("garçon", "C", "_ _ _ ç _ _"),
        ("coeur", "o", "_ o _ _ _"),
        ("aujourd'hui", "", "_ _ _ _ _ _ _ ' _ _ _"),
        ("pomme de terre", "e", "_ _ _ _ e / _ e / _ e _ _ e"),
        ("arc-en-ciel", "", "_ _ _ - _ _ - _ _ _ _"),
    ],
)
def test_case_and_accents_do_not_count_and_the_word_keeps_its_own(word, typed, mask):
    assert view(game(word, typed))["mask"] == mask


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("coeur", "cœur"),
        ("coeur", " CŒUR "),
        ("été", "e\u0301te"),
        ("arc-en-ciel", "arcenciel"),
        ("aujourd'hui", "aujourd’hui"),
        ("porte-clé", "porte clé"),
        ("pomme de terre", "pommedeterre"),
        ("pomme de terre", "Pomme\u00a0de  terre"),
    ],
)
def test_a_word_is_found_however_it_is_typed(word, typed):
    result = guess_word(game(word), typed)
    assert (result.outcome, result.game.status) == ("right_word", "won")
    assert view(result.game)["mask"] == " ".join(word.replace(" ", "/"))


def test_a_word_with_spaces_is_spelled_with_single_ones_and_won_by_its_letters():
    word = spell(" Pomme\u00a0 de\t\u202fterre ")
    assert (word, is_word(word)) == ("pomme de terre", True)
    assert game(word, "pomedtr").status == "won"


def test_a_game_starts_at_the_level_chosen():
    levels = [["un"], ["deux"], ["trois"], ["quatre"], ["cinq"]]
    started = start(SEED, levels, PenduRules(), 4)
    assert (started.level, started.word, started.points) == (4, "quatre", 0)
    for level in 0, 6, -1, "2", 2.0, True:
        with pytest.raises(errors.Malformed, match="from 1 to 5"):
            start(SEED, levels, PenduRules(), level)


@pytest.mark.parametrize("typed", ["", "3", "ab", "œ", "-", "'", "ж", "ß", "\u0301", "\0", "e-"])
def test_what_is_not_a_letter_is_malformed(typed):
    with pytest.raises(errors.Malformed):
        guess_letter(game("gagne"), typed)


@pytest.mark.parametrize("typed", ["", "r2d2", " - ", "--", "a" * 65])
def test_what_is_not_a_word_is_malformed(typed):
    with pytest.raises(errors.Malformed):
        guess_word(game("gagne"), typed)


def test_a_letter_that_already_shows_costs_nothing_and_the_player_is_told():
    before = game("gagne", "g")
    result = guess_letter(before, "G")
    assert (result.outcome, result.game) == ("repeat", before)
    assert "déjà" in result.message


@pytest.mark.parametrize(
    ("costs", "outcome", "after"), [(True, "miss", (2, 0)), (False, "repeat", (1, 3))]
)
def test_a_wrong_letter_typed_again_costs_or_not_by_the_house_rules(costs, outcome, after):
    result = guess_letter(game("gagne", "ganz", repeated_miss_costs=costs), "z")
    assert (result.outcome, score(result.game)) == (outcome, after)
    assert result.game.tried == tuple("ganz")
    assert "déjà" in result.message


def test_the_right_word_earns_each_distinct_hidden_letter_and_a_wrong_one_only_a_penalty():
    assert score(guess_word(game("banane", "b"), "banane").game) == (0, 2 + 3 * 2)
    assert score(guess_word(game("banane", "b"), "bateau").game) == (1, 2)


def test_the_game_is_lost_at_the_eleventh_penalty_and_the_word_is_told():
    last_chance = game("gagne", "z" * 10)
    assert last_chance.status == "playing"
    result = guess_letter(last_chance, "z")
    assert (result.game.status, view(result.game)["word"]) == ("lost", "gagne")
    assert "gagne" in result.message


def test_a_word_of_more_than_ten_distinct_letters_can_be_spelled_out():
    assert game("stylographique", "stylographique").status == "won"


def test_a_hint_shows_a_hidden_letter_everywhere_and_earns_nothing():
    before = game("ananasserie", "eri")
    paid = [hint(before, payment) for payment in ("penalty", "points")]
    assert [score(result.game) for result in paid] == [(1, 6), (0, 1)]
    for result in paid:
        assert view(result.game)["mask"].count(result.letter) == before.word.count(result.letter)
        assert result.letter in "ans"
        assert guess_letter(result.game, result.letter).outcome == "repeat"


@pytest.mark.parametrize(
    ("before", "payment", "refusal"),
    [
        (game("banane", "ben"), "points", errors.HintUnavailable),
        (game("banane", "ben"), "penalty", errors.HintUnavailable),
        (game("banane", "be"), "points", errors.NotEnoughPoints),
        (game("banane", "z" * 10), "penalty", errors.HintUnavailable),
        (forfeit(game("banane")), "penalty", errors.GameOver),
    ],
)
def test_a_hint_is_refused_and_not_offered(before, payment, refusal):
    assert f"hint_{payment}" not in view(before)["actions"]
    with pytest.raises(refusal):
        hint(before, payment)


def test_there_are_twelve_drawings_and_each_adds_to_the_last():
    drawings = [drawing(penalties, 10) for penalties in range(12)]
    assert len(set(drawings)) == 12
    for before, after in pairwise(drawings):
        assert all(old in (" ", new) for old, new in zip(before, after, strict=True))


@pytest.mark.parametrize("allowed", [0, 1, 3, 7, 25, 100])
def test_the_drawings_spread_over_any_allowance(allowed):
    drawings = [drawing(penalties, 10) for penalties in range(12)]
    stages = [drawings.index(drawing(penalties, allowed)) for penalties in range(allowed + 2)]
    assert stages == sorted(stages)
    assert (stages[0], stages[-1], stages.count(0), stages.count(11)) == (0, 11, 1, 1)
    assert len(set(stages)) == min(12, allowed + 2)


def run_of_wins(levels, length):
    state = start(SEED, levels, PenduRules())
    for number in range(length):
        won = guess_word(state, state.word).game
        yield won
        _, state = follow(won, sha256_hex(str(number)), levels, PenduRules())


def test_wins_climb_five_levels_keep_the_points_and_repeat_no_word_before_its_level_is_spent():
    run = list(run_of_wins([["a"], ["b"], ["c"], ["d"], list("efghi")], 30))
    assert [won.level for won in run[:7]] == [1, 2, 3, 4, 5, 5, 5]
    assert [won.points for won in run] == list(range(2, 62, 2))
    assert sorted(won.word for won in run[:9]) == list("abcdefghi")
    assert all(one.word != following.word for one, following in pairwise(run))


def test_a_list_of_one_word_fills_every_level():
    assert [won.word for won in run_of_wins(into_levels(["mot"]), 7)] == ["mot"] * 7


def test_only_a_win_leads_on_and_only_once():
    levels = into_levels(["mot"])
    for unwon in (game("mot"), game("mot", "z" * 11), forfeit(game("mot"))):
        with pytest.raises(errors.GameNotWon):
            follow(unwon, SEED, levels, PenduRules())
    spent, _ = follow(game("mot", "mot"), SEED, levels, PenduRules())
    assert view(spent)["actions"] == []
    with pytest.raises(errors.AlreadyContinued):
        follow(spent, SEED, levels, PenduRules())


any_rules = st.builds(PenduRules, st.integers(0, 12), *[st.integers(0, 6)] * 3, st.booleans())
any_moves = st.lists(
    st.sampled_from([*ascii_lowercase, *"aeinrt" * 2, "penalty", "points", "wrong"]), min_size=25
)


@given(st.text("aeinrt", min_size=4, max_size=12), any_rules, any_moves, st.integers())
def test_every_game_agrees_with_the_table_of_moves(word, rules, moves, number):
    state = replace(game(word), rules=rules, seed=sha256_hex(str(number)))
    penalties, points, tried = 0, 0, []
    for move in moves:
        shown = view(state)
        if shown["status"] != "playing":
            break
        assert (shown["word"], shown["seed"]) == (None, None)
        if move == "wrong":
            state, penalties = guess_word(state, word + "x").game, penalties + 1
        elif move in ("penalty", "points"):
            payable = {
                "penalty": penalties < rules.allowed_penalties,
                "points": points >= rules.hint_price,
            }
            allowed = payable[move] and len(set(word) - set(tried)) > 1
            assert (f"hint_{move}" in shown["actions"]) == allowed
            if allowed:
                result = hint(state, move)
                assert result.letter in set(word) - set(tried)
                state, tried = result.game, [*tried, result.letter]
                penalties += move == "penalty"
                points -= rules.hint_price * (move == "points")
        else:
            state = guess_letter(state, move).game
            if move in word:
                points += rules.points_per_hit * (move not in tried)
            elif move not in tried or rules.repeated_miss_costs:
                penalties, points = penalties + 1, max(0, points - rules.points_per_miss)
            tried = list(dict.fromkeys([*tried, move]))
        assert (score(state), list(state.tried)) == ((penalties, points), tried)
        assert view(state)["mask"] == " ".join(c if c in tried else "_" for c in word)
        assert (state.status == "won") == (set(word) <= set(tried))
        assert (state.status == "lost") == (penalties > rules.allowed_penalties)
