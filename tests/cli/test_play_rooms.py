"""`kermesse play` and `verify` in rooms and seasons."""

import pytest

from tests.support.api import PASSWORD
from tests.support.site import KERMESSE
from tests.support.terminal import Terminal

MENU = "  1  Machine à sous\n  2  Roulette\n  3  Pendu\n  4  Duel\n  q  Quitter\n"
WIN_AT_PENDU, WIN_A_DUEL = ("3", "d", "manege", "a"), ("4", "1")
END_THE_SEASON = "UPDATE seasons SET ends_at_ms = 1"

pytestmark = pytest.mark.one_database


@pytest.fixture
def host(api):
    rules = {"rpg": {"enemy_hp": 1}, "slots": {"jackpot": 0}, "players": {"refill": 100}}
    return api.new_room(title="La fête", rules=rules, words=["manège"])


@pytest.fixture
def play(kermesse, relay, host, monkeypatch):
    """Gives the screen, after Ada has typed these lines."""
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)

    def run(*typed, status=0, room="salle"):
        keys = "".join(f"{line}\n" for line in ("Ada", *typed))
        ended = kermesse("play", "--url", relay.url, "--room", room, stdin=keys)
        assert ended.returncode == status, ended.stderr
        return ended.stdout + ended.stderr

    return run


def after(relay, path, deed):
    relay.on(f"/rooms/salle{path}", lambda response: (deed(), response)[1])


def test_a_pupil_plays_and_verifies_in_a_closed_and_seeded_room(site):
    server = site.serve()
    host = server.api.new_room("6b", title="La 6e B", closed=True, seed="42")
    password = host.play("/host/players", {"name": "Léa"})["password"]
    host.session("Noé")
    url = f"{server.url}/rooms/6b/"
    for options in ["--url", url], ["--room", "6b"]:
        with Terminal([*KERMESSE, "play", *options], site.environment()) as terminal:
            terminal.enter("léa", password)
            terminal.type("1", "1", "q", "3", "s", "e", "q", "4", "1", "q", "q")
            assert terminal.exit_status() == 0
        entrance, inside = terminal.screen.split("Mot de passe : ")
        assert entrance.startswith("\nLa 6e B\n")
        assert "Noé" not in entrance
        assert inside.count("Noé") == 2
    assert host.read("/players/Léa")["stats"]["spins"] == 2

    with Terminal([*KERMESSE, "verify", "--url", url, "Léa"]) as terminal:
        terminal.answer("Password: ", password)
        assert terminal.exit_status() == 0
    for checked in "2  casino rounds", "2  battles", "No mismatch.":
        assert checked in terminal.screen


def test_a_stranger_is_not_signed_up_in_a_closed_room(host, play):
    host.patch("/host/room", {"closed": True})
    assert play(status=1).endswith("Nom ou mot de passe incorrect.\n")
    assert host.read("/players")["total"] == 0


def test_a_room_that_closes_during_a_sign_up_asks_for_no_other_password(host, relay, play):
    after(relay, "/players/Ada", lambda: host.patch("/host/room", {"closed": True}))
    assert "Les inscriptions sont fermées" in play(status=1).splitlines()[-1]


def test_a_wrong_room_gives_one_line(kermesse, relay, play):
    assert play(room="autre", status=1) == "Cette salle n'existe pas.\n"
    assert play(room="..", status=1).startswith("L'identifiant d'une salle")
    twice = kermesse("play", "--url", f"{relay.url}/rooms/salle", "--room", "salle")
    assert "--url names a room already" in twice.stderr


def test_the_new_boards_show_the_best_five_and_the_players_own_row(host, play):
    for number in range(6):
        rival = host.session(f"Rival {number}")
        for _ in range(2):
            battle = rival.play("/rpg/battles")["id"]
            rival.play(f"/rpg/battles/{battle}/turns", {"action": "attack"})
    assert "Ada" not in play("q").split("Classement du duel")[-1].split("Tableau")[0]
    before, end = play(*WIN_AT_PENDU, *WIN_A_DUEL, "q").split("Classement du pendu")
    assert "Classement du duel (6 joueurs)\n" in before
    assert end.startswith(" (1 joueur)\n   1  Ada  10 points\n\nClassement du duel (7 joueurs)\n")
    assert "   1  Rival 4  2 victoires\n   7  Ada       1 victoire\n\nTableau des scores" in end


def test_the_refill_is_in_the_menu_only_while_it_would_be_accepted(play):
    screen = play("r", "1", "1", "q", "R", "1", "1", "q", "q")
    assert (screen.count(MENU), screen.count("  r  Recharger")) == (3, 1)
    assert screen.count("Ce choix n'existe pas.") == 1
    assert "La maison remet votre solde à 100 €.\n\nAda, vous avez 100 €." in screen


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("/rules", ["1", "1"]),
        ("/rules", ["2", "5", "17"]),
        ("/pendu/games", ["3", "s", "e"]),
        ("/pendu/games", ["3", "q"]),
        ("/rpg/battles", ["4", "1"]),
    ],
)
def test_a_season_that_ends_mid_game_leads_back_to_the_menu(site, relay, play, path, typed):
    after(relay, path, lambda: site.sql(END_THE_SEASON))
    screen = play(*typed, "3", "q")
    assert screen.count("les classements sont définitifs.\n\nLa saison 1 est terminée") == 2
    assert screen.endswith("Ada  100 €\n\nÀ bientôt, Ada !\n")


def test_the_end_of_input_after_the_season_still_says_goodbye(site, relay, play):
    after(relay, "/rpg/battles", lambda: site.sql(END_THE_SEASON))
    assert play("4").endswith("À bientôt, Ada !\n")


def test_a_season_that_turns_mid_game_is_announced_once(host, relay, play):
    contest = {"ends_at": "2099-06-15T12:00:00Z", "games_each": 2}
    after(relay, "/pendu/games", lambda: host.play("/host/seasons", contest))
    screen = play("3", "s", "e", *WIN_A_DUEL, "q")
    assert "Cette partie est terminée.\n\nLa saison 2 a commencé" in screen
    assert (screen.count("a commencé"), screen.count("La saison 2 se termine le 1")) == (1, 2)
    assert f"Parties restantes : 2 au pendu, 1 au duel.\n{MENU}" in screen


def test_with_no_game_left_one_in_play_is_taken_up_and_no_other_starts(host, play):
    host.play("/host/seasons", {"games_each": 1})
    ada = host.holding(None).sign_up("Ada")
    ada.play("/rpg/battles")
    screen = play("3", "d", "manege", "c", "3", *WIN_A_DUEL, "4", "q")
    assert screen.count("toutes vos parties de ce jeu pour cette saison.\n\nAda, vous avez") == 3
    assert [battle["status"] for battle in ada.read_all("/rpg/battles")] == ["won"]


@pytest.fixture
def _spelling_contest(host):
    words = [{"word": "Élève", "clue": "Il va en classe"}]
    host.play("/host/seasons", {"words": words, "spelling": True, "title": "Semaine 3"})


@pytest.mark.usefixtures("_spelling_contest")
def test_a_spelling_contest_asks_for_the_word_before_it_shows_a_place(play):
    before, rest = play("3", "42", "élevé", "s", "v", "d", "élève", "q").split("Presque !")
    assert "« Semaine 3 »\nConcours d'orthographe, au pendu : 1 mot à écrire.\n" in before
    assert "Mot 1 sur 1\nDéfinition : Il va en classe\nVotre mot (Entrée" in before
    assert "Proposez un mot, fait de lettres." in before
    assert not any(hidden in before for hidden in ("_", "(S)"))
    assert all(shown in rest for shown in ("_ _ _ _ _", "(S)", "Le mot était « Élève »"))
    assert rest.count("Mots proposés : élevé\n") == 2


@pytest.mark.usefixtures("_spelling_contest")
def test_a_hint_may_come_before_the_first_try_at_spelling_but_a_letter_may_not(play):
    before, rest = play("3", "", "s", "i", "1", "q", "q").split("Indice, pour une pénalité")
    assert "abandonner (q) ? Ce choix n'existe pas." in before
    assert "Une lettre (S)" in rest
    assert "Partie abandonnée. Le mot était « Élève »." in rest


def test_hidden_boards_show_no_rank_and_no_other_name(site, host, play):
    host.session("Noé")
    host.patch("/host/room", {"boards": "hosts"})
    screen = play("n", *WIN_AT_PENDU, "q")
    site.sql(END_THE_SEASON)
    screen += play("o", "q")
    assert "La saison 1 est terminée.\n" in screen
    assert screen.count("À bientôt, Ada !") == 2
    assert not any(hidden in screen.lower() for hidden in ("noé", "classement", "tableau"))


def test_boards_kept_for_players_show_only_after_sign_in(host, play):
    host.session("Noé")
    host.patch("/host/room", {"boards": "players"})
    entrance, inside = play("n", "q").split("Choisissez votre mot de passe.")
    assert ("Noé" in entrance, "Noé" in inside) == (False, True)
