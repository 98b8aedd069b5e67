import doctest
import pkgutil
import subprocess
import sys
from decimal import Decimal
from inspect import signature

import pytest

import jeux
from jeux import Duel, Jeu, MachineASous, Pendu, Roulette, User
from tests.support.pages import Page
from tests.support.site import ROOT
from tests.support.terminal import Terminal

NAMES = {MachineASous: "Machine à sous", Roulette: "Roulette", Pendu: "Pendu", Duel: "Duel"}
MOVES = {MachineASous: {"spin"}, Roulette: {"bet"}, Pendu: {"start", "words"}, Duel: {"start"}}


def public(names):
    return {name for name in names if not name.startswith("_")}


def test_seven_classes_are_all_that_is_public():
    assert set(jeux.__all__) == {"Jeu", "Refusal", "User", *(game.__name__ for game in NAMES)}
    modules = public(module.name for module in pkgutil.iter_modules(jeux.__path__))
    assert modules == {"jeu", "user", "machine_a_sous", "roulette", "pendu", "duel", "rules"}
    assert public(dir(User("Ada", 1))) == {"name", "money"}
    assert public(dir(Jeu("Flechette"))) == {"nom_du_jeu", "bienvenue"}


@pytest.mark.parametrize(("game", "name"), NAMES.items())
def test_a_game_is_a_jeu_with_a_name_a_welcome_and_a_run(game, name, capsys):
    game().bienvenue()
    assert capsys.readouterr().out == f"Bienvenu dans {name}\n"
    assert isinstance(game(), Jeu)
    assert game().nom_du_jeu == name
    assert public(dir(game())) == {"nom_du_jeu", "bienvenue", "run", *MOVES[game]}
    assert public(signature(game).parameters) == {"seed"}


@pytest.mark.parametrize(
    ("given", "kept"),
    [(100, "100"), (Decimal("2.5"), "2.5"), ("2,50", "2.5"), (0.1, "0.1"), (19.99, "19.99")],
)
def test_money_is_an_exact_decimal_however_it_was_given(given, kept):
    money = User("Ada", given).money
    assert isinstance(money, Decimal)
    assert money == Decimal(kept)


def test_money_takes_a_float_as_it_is_written():
    user = User("Ada", 0)
    for _ in range(10):
        user.money += 0.1
    user.money -= 0.3
    user.money *= 1.5
    user.money = 2.5 + user.money / 0.5 - 0.1
    assert repr(user.money) == "Decimal('4.50')"
    assert (10.1 - user.money, 0.1 * user.money, 0.9 / user.money) == tuple(
        map(Decimal, ("5.6", "0.45", "0.2"))
    )
    with pytest.raises(TypeError, match="unsupported operand"):
        user.money += "1"


@pytest.mark.parametrize("amount", [-1, -0.01, 0.001, "dix", True, None, float("nan"), 1e300])
def test_an_impossible_amount_is_refused_and_changes_nothing(amount):
    user = User("Ada", 5)
    with pytest.raises(ValueError, match="amount"):
        user.money = amount
    assert user.money == 5


def test_jeux_plays_with_no_package_installed():
    script = "import jeux; jeux.Pendu().run(jeux.User('Ada', 1))"
    without_packages = [sys.executable, "-S", "-E", "-X", "utf8", "-c", script]
    screen = subprocess.check_output(without_packages, input=b"q\n", cwd=ROOT / "service")
    assert "Le mot était" in screen.decode()


def test_the_sessions_on_the_terminal_page_give_what_they_show():
    sessions = "".join(Page("terminal.md").code("pycon"))
    examples = doctest.DocTestParser().get_doctest(sessions, {}, "terminal.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


def test_the_program_on_the_terminal_page_plays_and_leaves_on_q_ctrl_c_or_ctrl_d():
    (program,) = Page("terminal.md").code("python")
    with Terminal([sys.executable, "-c", program]) as terminal:
        terminal.type("1", "q", "q")
        terminal.interrupt("abandonner (q) ? ")
        terminal.wait_for("une potion (2) ? ")
        terminal.end_input()
        assert terminal.exit_status() == 0
    assert terminal.screen.splitlines()[-1] in ("Ada 99.00", "Ada 599.00")
