"""The dialogues on their own, with the draws and the words chosen by each test."""

from decimal import Decimal

import pytest

from jeux import Duel, MachineASous, Pendu, Roulette, User
from jeux._offline import dealer
from tests.support.terminal import Keyboard

DUEL_MENU = "Souhaitez-vous attaquer (1) ou utiliser une potion (2) ? "


@pytest.fixture
def user():
    return User("Ada", 100)


@pytest.fixture
def play(user, monkeypatch, capsys):
    """Gives the screen."""
    levels = [["gagée"], ["forêt"], ["lynx"], ["kiwi"], ["jazz"]]
    monkeypatch.setattr(dealer, "built_in_levels", lambda: levels)
    monkeypatch.setattr(dealer, "game_seed", lambda *_: "0123456789abcdef" * 4)

    def play(game, *script, drawn=()):
        numbers = iter(drawn)
        monkeypatch.setattr(dealer, "casino_draws", lambda *_: lambda low, high: next(numbers))
        monkeypatch.setattr("builtins.input", Keyboard(*script))
        game().run(user)
        return capsys.readouterr().out

    return play


@pytest.mark.parametrize(("reels", "money"), [((1, 2, 3), 99), ((4, 4, 4), 599)])
def test_a_spin_changes_the_users_money(play, user, reels, money):
    screen = play(MachineASous, "2", "", "1", "Q", drawn=reels)
    assert user.money == money
    assert screen.count("Ce choix n'existe pas.") == 2


def test_a_user_who_cannot_pay_for_a_spin_is_told_so(play, user):
    user.money = "0.99"
    assert "ne couvre pas" in play(MachineASous, "1", "q", drawn=(4, 4, 4))
    assert user.money == Decimal("0.99")


@pytest.mark.parametrize(("drawn", "money"), [(7, 120), (9, 95), (0, 90)])
def test_a_bet_changes_the_users_money(play, user, drawn, money):
    play(Roulette, "10", "7", "q", drawn=[drawn])
    assert user.money == money


@pytest.mark.parametrize(
    ("typed", "left"),
    [("2,50", "1997.5"), ("2.50 €", "1997.5"), ("0€50", "1999.5"), ("1 250,50 €", "749.5")],
)
def test_a_stake_can_be_typed_as_people_write_it(play, user, typed, left):
    user.money = 2000
    play(Roulette, typed, "7", "q", drawn=[0])
    assert user.money == Decimal(left)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("dix", "doit être un nombre"),
        ("1 0", "doit être un nombre"),
        ("0", "doit être positive"),
        ("-5", "doit être positive"),
        ("100,01", "ne couvre pas"),
        ("1,005", "deux décimales"),
    ],
)
def test_a_bad_stake_has_its_own_message_before_any_number_is_asked(play, typed, told):
    screen = play(Roulette, typed, "q")
    assert told in screen
    assert screen.count("Votre mise") == 2
    assert "de 0 à 49 ? " not in screen


def test_a_bad_number_asks_again_and_keeps_the_stake(play, user):
    screen = play(Roulette, "100", "50", "-1", "7.0", "²", "9" * 5000, "0", "q", drawn=[0])
    assert screen.count("Choisissez un numéro") == 5
    assert user.money == 300


def test_pendu_shows_the_word_the_letters_the_drawing_and_the_points_after_a_move(play):
    screen = play(Pendu, "s", "t", "S", "g", "s", "É", "q")
    last_view = screen.rpartition("le mot contient « e »")[2]
    for shown in ("g _ g é e", "t, g, e", " |\n", "4 points", "1 pénalité "):
        assert shown in last_view
    assert screen.endswith("Partie abandonnée. Le mot était « gagée ».\n")


def test_a_guess_that_is_no_letter_or_no_word_asks_again_at_no_cost(play):
    screen = play(Pendu, "s", "12", "g", "d", "r2d2", "gagee", "a")
    assert (screen.count("Votre lettre ? "), screen.count("Votre mot ? ")) == (2, 2)
    assert "6 points, 0 pénalité" in screen


def test_q_is_a_letter_where_a_letter_is_asked(play):
    assert "Pas de « q »" in play(Pendu, "s", "q", "q")


def test_a_win_leads_to_the_next_level_with_its_points_until_the_player_stops(play):
    screen = play(Pendu, "d", "gagée", "x", "C", "d", "foret", "A")
    assert "Niveau 2, 6 points" in screen
    assert screen.endswith("arrêter (A) ? A\n")


def test_a_hint_is_paid_as_chosen_or_refused(play):
    screen = play(Pendu, "i", "2", "d", "gagée", "c", "i", "2", "i", "1", "q")
    assert "pas assez de points" in screen
    assert "Niveau 2, 1 point, 1 pénalité" in screen


def test_q_at_the_hints_price_goes_back_to_the_menu_at_no_cost(play):
    screen = play(Pendu, "i", "Q", "d", "gagée", "a")
    assert "revenir (q) ? Q\nUne lettre (S)" in screen
    assert "6 points, 0 pénalité" in screen


def test_the_eleventh_penalty_ends_pendu(play):
    screen = play(Pendu, *["s", "z"] * 12)
    assert screen.count("Votre lettre ? ") == 11
    assert "Perdu ! Le mot était « gagée »." in screen
    assert "Continuer" not in screen


def test_a_duel_shows_both_sides_after_each_turn_the_skipped_one_too(play):
    screen = play(Duel, "1", "2", "q")
    assert "Tour 1 : vous 36 PV (3 potions), l'ennemi 44 PV" in screen
    assert "Tour 2 : vous 45 PV (2 potions), l'ennemi 44 PV" in screen
    assert "Tour 3 : " in screen
    assert screen.count(DUEL_MENU) == 3
    assert screen.endswith("Vous abandonnez le combat.\n")


def test_with_no_potion_left_no_turn_passes(play):
    screen = play(Duel, "2", "2", "2", "2", "q")
    assert f"Vous n'avez plus de potion.\n{DUEL_MENU}" in screen
    assert "Tour 7" not in screen


def test_a_duel_ends_by_itself_and_costs_nothing(play, user):
    screen = play(Duel, *["1"] * 11)
    assert "Vous avez gagné !" in screen
    assert "abandonnez" not in screen
    assert user.money == 100


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, EOFError])
@pytest.mark.parametrize(
    ("game", "script", "ending"),
    [
        (MachineASous, [], "quitter (q) ? \n"),
        (Roulette, ["10"], "49 ? \n"),
        (Pendu, ["s"], "Le mot était « gagée ».\n"),
        (Pendu, ["d", "gagée"], "arrêter (A) ? \n"),
        (Duel, [], "Vous abandonnez le combat.\n"),
    ],
)
def test_an_interruption_leaves_like_q(play, user, game, script, ending, interruption):
    assert play(game, *script, interruption(), "1").endswith(ending)
    assert user.money == 100


def test_bytes_that_are_not_text_ask_again(play):
    garbage = UnicodeDecodeError("utf-8", b"\xe9", 0, 1, "invalid")
    assert play(MachineASous, garbage, "q").endswith(
        "illisible.\nJouer 1 € (1) ou quitter (q) ? q\n"
    )
