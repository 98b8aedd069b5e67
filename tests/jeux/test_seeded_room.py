"""Offline moves against those of a new player in a real room with the same seed."""

import pytest

from jeux import Duel, MachineASous, Pendu, Roulette, User
from tests.support.terminal import Keyboard

SEED = "fête 42"


@pytest.fixture
def play(sqlite_site):
    """Sends a new player's move to the room."""
    ada = sqlite_site.open().new_room(seed=SEED).sign_up("Ada")
    return lambda path, **body: ada.play(path, body)


def test_spins(play):
    machine, user = MachineASous(seed=SEED), User("Ada", 100)
    for _ in range(10):
        spin, shown = machine.spin(user), play("/casino/slots/spin")
        assert (list(spin.reels), str(user.money)) == (shown["reels"], shown["balance"])


def test_bets(play):
    wheel, user = Roulette(seed=SEED), User("Ada", 100)
    for number in range(10):
        bet = wheel.bet(user, "2,55 €", number)
        shown = play("/casino/roulette/bets", stake="2,55 €", number=number)
        assert (bet.drawn, bet.outcome) == (shown["drawn"], shown["outcome"])
        assert (str(bet.payout), str(user.money)) == (shown["payout"], shown["balance"])


def test_games_of_pendu(play):
    pendu = Pendu(seed=SEED)
    for level in 1, 5, 1:
        game, letters = pendu.start(level), iter("esaitnrulodcpmvqfbghjxyzwk")
        path = f"/pendu/games/{play('/pendu/games', level=level)['id']}"
        assert game.hint() == play(f"{path}/hints", pay_with="penalty")["letter"]
        while game.status == "playing":
            letter = next(letters)
            guess = play(f"{path}/guesses", letter=letter)
            assert game.guess(letter) == guess["outcome"]
            for name in "mask", "tried", "points", "status":
                assert getattr(game, name) == guess["game"][name]


def test_a_run_of_pendu_in_the_dialogue(play, monkeypatch, capsys):
    def word_of(game):
        return play(f"/pendu/games/{game['id']}/forfeit")["word"]

    first = Pendu(seed=SEED).start()._state.word
    path = f"/pendu/games/{play('/pendu/games')['id']}"
    play(f"{path}/guesses", word=first)
    second, third = word_of(play(f"{path}/next")), word_of(play("/pendu/games"))

    pendu = Pendu(seed=SEED)
    monkeypatch.setattr("builtins.input", Keyboard("d", first, "c", "q"))
    pendu.run(User("Ada", 100))
    assert capsys.readouterr().out.endswith(f"Le mot était « {second} ».\n")
    assert pendu.start().guess(third) == "right_word"


def test_duels(play):
    duel = Duel(seed=SEED)
    for _ in range(3):
        battle, path = duel.start(), f"/rpg/battles/{play('/rpg/battles')['id']}/turns"
        while battle.status == "playing":
            action = "potion" if battle.potions and battle.player_hp < 30 else "attack"
            getattr(battle, action)()
            shown = play(path, action=action)["battle"]
            assert shown["player"] == {"hp": battle.player_hp, "potions": battle.potions}
            assert (shown["enemy"]["hp"], shown["status"]) == (battle.enemy_hp, battle.status)
