"""The games move by move, with no terminal."""

from decimal import Decimal

import pytest

from jeux import Duel, MachineASous, Pendu, Refusal, Roulette, User
from jeux._offline import dealer
from tests.support.terminal import Keyboard


@pytest.fixture
def user():
    return User("Ada", 1000)


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(dealer, "built_in_levels", lambda: [["porte-clé"]])
    return Pendu().start()


def refusal_of(move, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        move(*arguments, **options)
    return refused.value.code


def test_spins_take_their_stakes_and_pay_their_jackpots(user):
    machine = MachineASous(seed="42")
    spins = [machine.spin(user) for _ in range(200)]
    assert {(len(set(spin.reels)) == 1, spin.payout) for spin in spins} == {(True, 500), (False, 0)}
    assert user.money == 1000 - 200 + sum(spin.payout for spin in spins)


@pytest.mark.parametrize("stake", ["2,50", "2€50", 2.5, Decimal("2.50")])
def test_bets_pay_by_their_outcome(user, stake):
    wheel = Roulette(seed="42")
    bets = [wheel.bet(user, stake, 17) for _ in range(200)]
    paid = {("exact", 7.5), ("parity", 1.25), ("lost", 0)}
    assert {(bet.outcome, bet.payout) for bet in bets} == paid
    assert user.money == 1000 - 500 + sum(bet.payout for bet in bets)


def test_a_seed_repeats_its_luck_and_no_seed_does_not(user):
    def drawn(**seed):
        wheel = Roulette(**seed)
        return [wheel.bet(user, 1, 0).drawn for _ in range(12)]

    assert drawn(seed="42") == drawn(seed=42) != drawn(seed="43")
    assert drawn() != drawn()


@pytest.mark.parametrize("seed", ["", "x" * 201, 4.2, True, b"42"])
def test_a_seed_that_no_room_could_have_is_refused(seed):
    assert refusal_of(Duel, seed=seed) == "invalid_request"


def test_a_refused_bet_costs_neither_money_nor_luck(user):
    wheel = Roulette(seed="42")
    assert refusal_of(wheel.bet, user, 1000.01, 17) == "insufficient_funds"
    for stake, number in ("2 50", 17), (0, 17), (0.001, 17), (1, 50), (1, "17"):
        assert refusal_of(wheel.bet, user, stake, number) == "invalid_request"
    assert user.money == 1000
    assert wheel.bet(user, 1, 17) == Roulette(seed="42").bet(user, 1, 17)


def test_a_refused_start_uses_up_no_word():
    pendu = Pendu(seed="42")
    assert refusal_of(pendu.start, level=6) == "invalid_request"
    started, first = pendu.start(), Pendu(seed="42").start()
    assert (started.hint(), started.mask) == (first.hint(), first.mask)


def test_a_guess_is_a_letter_or_the_word(game):
    outcomes = [game.guess(text) for text in ("e\u0301", "z", "E", "portail")]
    assert outcomes == ["hit", "miss", "repeat", "wrong_word"]
    assert (game.mask, game.tried, game.points) == ("_ _ _ _ e - _ _ é", ["e", "z"], 0)
    assert (game.guess("porte clé"), game.points, game.status) == ("right_word", 12, "won")
    assert refusal_of(game.guess, "a") == "game_over"


@pytest.mark.parametrize("text", ["", "3", "œ", "r2d2", 3, None])
def test_what_is_no_guess_is_refused(game, text):
    assert refusal_of(game.guess, text) == "invalid_request"


def test_a_hint_is_paid_as_asked(game):
    assert refusal_of(game.hint, "points") == "not_enough_points"
    assert refusal_of(game.hint, "smiles") == "invalid_request"
    for letter in "por":
        game.guess(letter)
    assert (game.hint() in game.tried, game.points) == (True, 6)
    assert (game.hint("points") in game.tried, game.points) == (True, 1)


def test_a_game_shows_no_more_than_a_player_sees(game):
    shown = {name for name in dir(game) if not name.startswith("_")}
    assert shown == {"guess", "hint", "mask", "tried", "points", "status"}


def test_the_words_are_those_that_each_level_draws():
    words = Pendu.words()
    assert words == sorted(set(words))
    for level, of_level in enumerate(dealer.built_in_levels(), start=1):
        assert Pendu().start(level)._state.word in set(of_level) <= set(words)


def test_a_battle_refuses_a_fourth_potion_and_any_move_once_over():
    battle = Duel(seed="42").start()
    for _ in range(3):
        battle.potion()
    assert (battle.potions, battle.enemy_hp) == (0, 50)
    assert refusal_of(battle.potion) == "no_potion_left"
    while battle.status == "playing":
        battle.attack()
    assert (battle.enemy_hp if battle.status == "won" else battle.player_hp) == 0
    assert refusal_of(battle.attack) == "game_over"


def test_the_dialogue_and_the_moves_share_one_objects_luck(user, monkeypatch, capsys):
    alone, mixed = MachineASous(seed="42"), MachineASous(seed="42")
    first, second = alone.spin(user), alone.spin(user)
    monkeypatch.setattr("builtins.input", Keyboard("1", "q"))
    mixed.run(user)
    assert "{} - {} - {}".format(*first.reels) in capsys.readouterr().out
    assert mixed.spin(user) == second != first
