"""The page behind nginx with TLS, under a prefix, with a real French keyboard, and in Firefox."""

import ssl

from playwright.sync_api import expect

from tests.support.api import Api
from tests.web.desktop import firefox_on, french_screen
from tests.web.nginx import behind_nginx
from tests.web.room import HOST_KEY, SHORT_DUEL, Room, even, no_jackpot, seed_for
from tests.web.visitor import Visitor

FAIR = {"words": ["fête"], "rules": {"rpg": SHORT_DUEL}, "seed": seed_for(no_jackpot, even)}
NOEL = "shift+n o dead_diaeresis e l"
CHATEAU_FORT = "c h dead_circumflex a t e a u space f o r t"


def through_tls(url, folder):
    return Room.at(url, verify=ssl.create_default_context(cafile=folder / "tls.crt"))


def test_four_games_on_postgresql_behind_nginx_with_tls_and_a_root_path(
    visit, postgres_site, tmp_path
):
    server = postgres_site.serve(host_key=HOST_KEY, root_path="/fete/jeux")
    with behind_nginx(server, tmp_path, "/fete/jeux") as url, through_tls(url, tmp_path) as main:
        main.host.play("/host/rooms", {"id": "cm2", **FAIR})
        ada = visit(main, ignore_https_errors=True)
        page = ada.page
        page.goto(url)
        ada.sign_up("Zoé")
        ada.follow("Machine à sous")
        ada.press("Jouer")
        expect(ada.news).to_contain_text(" - ")
        assert page.url == f"{url}#machine"
        page.get_by_role("link", name="Documentation").click()
        expect(page.locator(".servers select")).to_have_value("/fete/jeux")

        page.goto(f"{url}/rooms/cm2")
        ada.sign_up("Ada")
        ada.sees("Bienvenue, Ada")
        for view, buttons, news in (
            ("machine", ["Jouer"], "vous perdez 1 €"),
            ("roulette", ["Lancer"], "vous perdez 5 €"),
            ("pendu", ["Nouvelle partie", "f", "e", "t"], "Gagné"),
            ("duel", ["Nouveau duel", "Attaquer", "Attaquer"], "Vous avez gagné"),
        ):
            ada.go(view)
            for name in buttons:
                ada.press(name)
            expect(ada.speech).to_contain_text(news)
        ada.go("classement")
        expect(page.locator(".ranks li")).to_have_text(["Place 1Adavous94 €"])
        page.close()


def test_behind_a_prefix_that_the_server_knows_nothing_of(visit, server, new_room, tmp_path):
    room_path = new_room().url.removeprefix(server.url)
    with behind_nginx(server, tmp_path, "/jeux") as url, through_tls(url, tmp_path) as main:
        visitor = visit(main, ignore_https_errors=True)
        for path in ("", room_path):
            visitor.page.goto(f"{url}{path}/#machine")
            visitor.sign_up("Inès")
            visitor.sees("Machine à sous")
            visitor.press("Jouer")
            expect(visitor.news).to_contain_text(" - ")
        visitor.page.close()


def test_dead_keys_of_a_french_keyboard_in_chromium(launch, new_room):
    room = new_room(words=["forêt"])
    with (
        french_screen() as screen,
        launch(headless=False, env=screen.environment) as browser,
        Visitor.of(browser, room) as noel,
    ):
        noel.open("pendu")
        screen.focus_the_browser()
        noel.page.get_by_label("Première visite").check()
        for label, keys, text in (
            ("Nom", NOEL, "Noël"),
            ("Mot de passe", CHATEAU_FORT, "château fort"),
        ):
            noel.page.get_by_label(label).click()
            screen.strike(keys)
            expect(noel.page.get_by_label(label)).to_have_value(text)
        screen.strike("Return")
        noel.sees("Pendu")
        noel.press("Nouvelle partie")
        screen.strike("dead_circumflex e")
        noel.sees_word("___ê_")
        noel.page.get_by_label("Le mot entier").click()
        screen.strike("f o r dead_circumflex e t Return")
        expect(noel.speech).to_contain_text("Gagné")
        guesses = [guess.post_data_json for guess in noel.posts("/guesses")]
    assert (len(guesses), guesses[1]["word"]) == (2, "forêt")
    assert room.api.sign_in("Noël", "château fort").read("/me")["stats"]["pendu_won"] == 1


def test_four_games_and_dead_keys_in_firefox(sqlite_site, tmp_path):
    server = sqlite_site.serve()
    server.api.new_room("fete", **FAIR)
    room = Api(server.api.client, prefix="/rooms/fete")
    with french_screen() as screen, firefox_on(screen, tmp_path) as firefox:
        firefox.open(f"{server.url}/rooms/fete/")
        screen.focus_the_browser()
        firefox.focus(".tabs label + label input")
        firefox.focus("[name=name]")
        screen.strike(f"{NOEL} Tab")
        firefox.shows(".secret label:focus-within", "Mot de passe")
        screen.strike(f"{CHATEAU_FORT} Return")
        firefox.shows("h1", "Bienvenue, Noël")
        for stall, buttons, news in (
            ("Machine à sous", ["Jouer"], "vous perdez 1"),
            ("Roulette", ["Lancer"], "vous perdez"),
            ("Duel", ["Nouveau duel", "Attaquer", "Attaquer"], "Vous avez gagné"),
            ("Pendu", ["Nouvelle partie"], "Mot de 4"),
        ):
            for text in ("Stands", stall, *buttons):
                firefox.click(text)
            firefox.shows("#news", news)
        screen.strike("dead_circumflex e")
        firefox.shows("#news", "blanc, ê, blanc, e")
        firefox.focus(".moves input")
        screen.strike("f dead_circumflex e t e Return")
        firefox.shows(".speech", "Gagné")
        firefox.click("Cagnotte")
        firefox.shows(".entries", "Solde 94")
    player = room.sign_in("Noël", "château fort").read("/me")
    assert player["balance"] == "94.00"
    assert (player["stats"]["pendu_won"], player["stats"]["battles_won"]) == (1, 1)
