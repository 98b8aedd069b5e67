"""What holds around the games: signing in, the scores, lost answers, and access for all."""

import re

from playwright.sync_api import expect

from tests.support.api import PASSWORD, Api
from tests.support.waiting import eventually

SPIN = "/casino/slots/spin"
COUNT_ANIMATIONS = """
    window.animations = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...parameters) {
        window.animations += 1;
        return animate.apply(this, parameters);
    };
    for (const type of ["animationstart", "transitionrun"]) {
        addEventListener(type, () => (window.animations += 1));
    }
"""


def spins(api):
    return api.read("/me")["stats"]["spins"]


def test_a_player_signs_out_and_in_and_is_sent_back_when_the_token_ends(visit, sqlite_site):
    ada = visit()
    ada.provokes(401, 409)
    ada.arrive("machine")
    ada.press("Jouer")
    token = ada.posts(SPIN)[0].headers["authorization"].removeprefix("Bearer ")
    ada.press("Sortir")
    ada.sees("Billetterie")
    eventually(lambda: Api(ada.server.api.client, token).get("/me").status_code == 401)

    ada.reload()
    expect(ada.balance).to_be_hidden()
    ada.enter("ada")
    taken = ada.server.api.post("/players", {"name": "ada", "password": PASSWORD})
    expect(ada.trouble).to_contain_text(taken.json()["message"])
    ada.page.get_by_label("J’ai un compte").check()
    ada.enter("ada", "pas le bon")
    wrong = ada.server.api.post("/sessions", {"name": "ada", "password": "pas le bon"})
    expect(ada.trouble).to_contain_text(wrong.json()["message"])
    ada.enter("ada")
    ada.sees("Machine à sous")
    expect(ada.page.locator("#player-name")).to_have_text("Ada")

    for notice_it in (lambda: ada.press("Jouer"), ada.reload):
        sqlite_site.sql("DELETE FROM tokens")
        notice_it()
        ada.sees("Billetterie")
        expect(ada.trouble).to_contain_text(ada.server.api.get("/me").json()["message"])
        ada.enter("Ada")
        ada.sees("Machine à sous")


def test_the_board_shows_the_player_s_own_place_and_names_as_text(visit, sqlite_site):
    sqlite_site.score_file.write_text("".join(f"Forain {n};{2000 - n}\n" for n in range(20)))
    ada = visit()
    # No such name can sign up, but the page must not count on that.
    sqlite_site.sql("UPDATE players SET name = '<b>Gras</b>' WHERE name = 'Forain 0'")
    rows = ada.page.locator(".ranks li")
    ada.open("classement")
    expect(rows).to_have_count(10)
    expect(rows.first).to_contain_text("<b>Gras</b>2 000 €")

    ada.follow("Stands", "Billetterie")
    ada.enter("Ada")
    ada.sees("Bienvenue, Ada")
    ada.follow("Classement")
    expect(rows).to_have_count(13)
    expect(ada.page.locator(".ranks [aria-current]")).to_have_text("Place 21Adavous100 €")
    expect(ada.speech).to_have_text("Vous êtes à la 21e place, sur 21 joueurs.")


def test_the_plot_follows_the_whole_ledger_and_the_odds_follow_the_rules(visit, sqlite_site):
    sqlite_site.use_rules("[slots]\nstake = 0.5\njackpot = 0.5\n[rpg]\nattack = [2, 9]")
    ada = visit()
    api = ada.arrive("cagnotte")
    expect(ada.page.get_by_role("img", name="de 100 € à 100 €")).to_be_visible()
    balances = [100.0] + [float(api.play(SPIN)["balance"]) for _ in range(101)]
    ada.reload()
    expect(ada.button("Recharger")).to_be_hidden()
    ada.press("Remonter plus loin")
    expect(ada.button("Remonter plus loin")).to_be_hidden()
    expect(ada.page.locator(".scale span")).to_have_text(["120 €", "60 €", "0 €"])
    points = ada.page.locator("polyline").get_attribute("points").split()
    assert [round(120 - 1.2 * float(point.split(",")[1]), 2) for point in points] == balances

    ada.follow("Chances", "Vos chances")
    expect(ada.page.locator(".payback strong")).to_have_text(["2,78 €", "30 €"])
    expect(ada.page.locator(".card.duel")).to_contain_text("2 à 9")


def test_a_double_click_plays_once_however_quick_or_slow_the_server(visit):
    ada = visit()
    api = ada.arrive("machine")
    mouse = ada.page.mouse
    ada.button("Jouer").hover()
    for click_count in (1, 2):
        mouse.down(click_count=click_count)
        mouse.up(click_count=click_count)
        ada.settle()
    assert spins(api) == 1

    # Both in one task, so the first cannot have been answered.
    ada.button("Jouer").evaluate("button => { button.click(); button.click(); }")
    ada.settle()
    for _ in range(2):
        ada.page.keyboard.down("Enter")
        ada.settle()
    assert len(ada.posts(SPIN)) == spins(api) == 3


def test_a_move_whose_answer_is_lost_is_retried_with_its_key_and_plays_once(visit):
    ada = visit()
    ada.provokes("ERR_CONNECTION_RESET", 502)
    api = ada.arrive("machine")

    def lose_the_answer(route):
        route.fetch()
        route.abort("connectionreset")

    def fail_at_the_proxy(route):
        route.fetch()
        route.fulfill(status=502, body="<h1>Bad Gateway</h1>")

    mishaps = [lose_the_answer]
    ada.page.route(
        f"**{SPIN}", lambda route: mishaps.pop()(route) if mishaps else route.continue_()
    )
    ada.press("Jouer")
    expect(ada.speech).to_contain_text(re.compile("perdu|jackpot"))
    assert (len(ada.posts(SPIN)), spins(api)) == (2, 1)

    for played, control in ((2, "Réessayer"), (3, "Jouer")):
        mishaps[:] = [fail_at_the_proxy] * 10
        ada.press("Jouer")
        expect(ada.trouble).to_contain_text("La kermesse ne répond pas.")
        mishaps.clear()
        ada.press(control)
        expect(ada.trouble).to_be_empty()
        assert spins(api) == played
    assert len({request.headers["idempotency-key"] for request in ada.posts(SPIN)}) == 3


def test_every_game_is_played_by_keyboard_alone_and_announced(visit, sqlite_site):
    sqlite_site.use_words("bal")
    sqlite_site.use_rules("[rpg]\nenemy_hp = 1")
    ada = visit()
    page = ada.page

    def activate(control):
        ada.tab_to(control)
        ada.type("\n")

    def walk_to(game):
        activate(page.get_by_role("link", name="Stands"))
        ada.sees("Bienvenue")
        activate(page.get_by_role("link", name=game))
        ada.sees(game)
        expect(page.get_by_role("heading", level=1)).to_be_focused()

    ada.open()
    ada.tab_to(page.get_by_label("Nom"))
    ada.type("Ada")
    ada.tab_to(page.get_by_label("Mot de passe"))
    ada.type(f"{PASSWORD}\n")
    ada.sees("Bienvenue")

    walk_to("Machine à sous")
    activate(ada.button("Jouer"))
    expect(ada.news).to_contain_text(re.compile("perdu|jackpot"))

    walk_to("Roulette")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    activate(ada.button("Lancer"))
    expect(ada.news).to_contain_text("sort")
    assert ada.posts("/bets")[0].post_data_json == {"stake": "5", "number": 8}

    walk_to("Pendu")
    activate(ada.button("Nouvelle partie"))
    activate(ada.button("a"))
    ada.type("bl")
    expect(ada.news).to_contain_text("Gagné")
    expect(ada.button("Niveau suivant")).to_be_focused()

    walk_to("Duel")
    activate(ada.button("Nouveau duel"))
    expect(ada.button("Attaquer")).to_be_focused()
    ada.type(" ")
    expect(ada.news).to_contain_text("Vous avez gagné")

    moves = [request for request in ada.posts("") if "authorization" in request.headers]
    assert len({request.headers["idempotency-key"] for request in moves}) == len(moves) == 8


def test_nothing_moves_for_a_player_who_asks_for_reduced_motion(visit):
    ada = visit(motion="reduce")
    ada.page.add_init_script(COUNT_ANIMATIONS)
    ada.arrive("machine")
    ada.press("Jouer")
    for game, buttons in (("Roulette", ["Lancer"]), ("Duel", ["Nouveau duel", "Attaquer"])):
        ada.follow("Stands", "Bienvenue")
        ada.follow(game)
        for name in buttons:
            ada.press(name)
    assert ada.page.evaluate("animations") == 0

    ada.page.emulate_media(reduced_motion="no-preference")
    ada.press("Attaquer")
    assert ada.page.evaluate("animations") > 0


def test_the_browser_refuses_markup_from_strings_and_inline_styles(visit):
    ada = visit()
    ada.open()
    outcomes = ada.page.evaluate(
        """async () => {
            const refused = new Set();
            const both = new Promise((resolve) => {
                addEventListener("securitypolicyviolation", (event) => {
                    if (refused.add(event.effectiveDirective).size === 2) resolve();
                });
            });
            document.body.setAttribute("style", "display: none");
            try { document.body.innerHTML = "<b>Ada</b>"; } catch {}
            if (document.querySelector("h1")?.checkVisibility()) await both;
            return [...refused].sort();
        }"""
    )
    assert outcomes == ["require-trusted-types-for", "style-src-attr"]
    ada.settle()
    ada.errors[:] = [line for line in ada.errors if not re.search("Policy|TrustedHTML", line)]


def test_every_view_fits_a_phone_with_the_longest_name_word_and_balance(visit, sqlite_site):
    sqlite_site.use_words("anticonstitutionnellement")
    sqlite_site.use_rules("[players]\nstarting_balance = 999999999999.99")
    ada = visit(width=390)
    ada.arrive(name="W" * 32).play("/pendu/games")
    headings = {
        "": "Bienvenue",
        "machine": "Machine",
        "roulette": "Roulette",
        "pendu": "Pendu",
        "duel": "Duel",
        "classement": "Classement",
        "cagnotte": "cagnotte",
        "chances": "chances",
    }
    for view, heading in headings.items():
        ada.open(view)
        ada.sees(heading)
        assert ada.page.evaluate("document.documentElement.scrollWidth") == 390, view
