"""`kermesse play` as a person meets it, behind a pseudo-terminal."""

from tests.support.api import PASSWORD
from tests.support.site import KERMESSE
from tests.support.terminal import Terminal
from tests.support.waiting import free_port

# A spin costs 2 € whatever is drawn.
RULES = "[slots]\nstake = 2\njackpot = 0\n[pendu]\nhint_price = 7"


def play(site, *arguments, variables=(), **settings):
    return Terminal([*KERMESSE, "play", *arguments], site.environment(**settings) | dict(variables))


def dead_proxy():
    address = f"http://127.0.0.1:{free_port()}"
    return {"http_proxy": address, "ALL_PROXY": address, "no_proxy": "", "NO_PROXY": ""}


def test_a_newcomer_plays_all_four_games_on_the_data_folder(sqlite_site):
    sqlite_site.score_file.write_text("Gressier;999\n")
    sqlite_site.use_rules(RULES + "\n[roulette]\nexact_multiplier = 0\nparity_multiplier = 0")
    sqlite_site.use_words("manège")
    with play(sqlite_site, variables=dead_proxy(), root_path="/jeux", access_log=True) as terminal:
        terminal.answer("Votre nom ? ", "a;b")
        terminal.enter("Zoé", "court")
        terminal.answer("Mot de passe : ", PASSWORD)
        terminal.type("5", "1", "1", "q")
        terminal.type("2", "2,50 €", "7", "q")
        terminal.type("3", "s", "?", "e", "i", "1", "d", "manege", "c", "q")
        terminal.type("4", "1", "q", "q")
        assert terminal.exit_status() == 0

    screen = terminal.screen
    assert screen.startswith(
        f"Le tableau des scores est dans {sqlite_site.score_file}\n"
        "\nTableau des scores (1 joueur)\n   1  Gressier  999 €\n"
    )
    assert screen.endswith("   2  Zoé       95,50 €\n\nÀ bientôt, Zoé !\n")
    for name in ("Machine à sous", "Roulette", "Pendu", "Duel"):
        assert f"Bienvenu dans {name}\n" in screen
    for shown in ("Jouer 2 €", "7 points (2)", "_ _ _ è _ e", "Niveau 2", "Tour 1"):
        assert shown in screen
    assert PASSWORD not in screen
    assert "INFO" not in screen
    assert "\nZoé;95.50;pbkdf2_sha512$" in sqlite_site.score_file.read_text("utf-8")
    assert sqlite_site.sql("SELECT status FROM games ORDER BY number") == [
        ("won",),
        ("abandoned",),
        ("abandoned",),
    ]
    assert sqlite_site.sql("SELECT * FROM tokens") == []


def test_a_wrong_password_is_asked_once_and_ends_with_one_line(sqlite_site):
    sqlite_site.open().sign_up("Ada")
    with play(sqlite_site) as terminal:
        terminal.enter("ada", "pas le bon")
        assert terminal.exit_status() == 1
    assert terminal.screen.endswith("Mot de passe : \nNom ou mot de passe incorrect.\n")


def test_ctrl_c_in_a_game_gives_it_up_shows_the_board_and_saves_it(sqlite_site):
    sqlite_site.score_file.write_text("Gressier;999\n")
    with play(sqlite_site) as terminal:
        terminal.enter("gressier")
        terminal.type("4")
        terminal.interrupt("une potion (2) ? ")
        assert terminal.exit_status() == 0
    assert terminal.screen.endswith("Gressier  999 €\n\nÀ bientôt, Gressier !\n")
    assert sqlite_site.sql("SELECT status FROM games") == [("abandoned",)]
    assert sqlite_site.score_file.read_text().startswith("Gressier;999;pbkdf2_sha512$")


def test_one_wallet_serves_beside_a_server_and_through_its_url(sqlite_site):
    sqlite_site.use_rules(RULES)
    server = sqlite_site.serve(root_path="/jeux")
    ada = server.api.sign_up("Ada")
    url = server.url.removesuffix("/jeux") + "/jeux"

    with (
        play(sqlite_site) as beside,
        play(sqlite_site, "--url", url, variables=dead_proxy()) as far,
    ):
        for terminal in beside, far:
            terminal.enter("Ada")
            terminal.type("1", "1", "q")
            terminal.wait_for("Votre choix ? ")
            terminal.end_input()
            assert terminal.exit_status() == 0

    assert "Ada  96 €" in far.screen
    assert ada.balance == "96.00"
