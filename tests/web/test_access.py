"""The page on a phone, by keyboard alone, with no motion, and under axe-core."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.web.network import LateAnswers
from tests.web.room import SHORT_DUEL
from tests.web.visitor import HEADINGS, LAPTOP, PHONE, SIDEWAYS, SMALL_PHONE, VIOLATIONS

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


def test_every_view_fits_320_px_with_the_longest_name_title_word_and_balance(visit, new_room):
    room = new_room(
        title="W" * 40,
        words=["anticonstitutionnellement"],
        rules={"players": {"starting_balance": 999_999_999_999.99}},
    )
    ada = visit(room, size=SMALL_PHONE).arrive(name="W" * 32)
    ada.api.play("/pendu/games")
    for view in HEADINGS:
        ada.go(view)
        assert ada.page.evaluate("document.documentElement.scrollWidth") == 320, view
    assert ada.has_in_sight(ada.balance)
    assert ada.has_in_sight(ada.button("Sortir"))


def test_at_320_px_the_balance_the_stake_and_the_tiles_are_whole(visit, new_room):
    room = new_room(words=["chauve-souris"], rules={"players": {"starting_balance": 37037.01}})
    ada = visit(room, size=SMALL_PHONE).arrive("roulette", name="Marie-Bernadette")
    expect(ada.balance).to_have_text("37 037,01 €")
    assert ada.has_in_sight(ada.balance)
    stake = ada.page.get_by_label("Mise")
    stake.fill("1 237 037,01 €")
    assert stake.evaluate("field => field.scrollWidth <= field.clientWidth")

    ada.go("pendu")
    ada.press("Nouvelle partie")
    ada.type("chauvesori")
    boxes = [tile.bounding_box() for tile in ada.page.locator(".tile").all()]
    assert len(boxes) == 13
    assert len({(box["y"], round(box["width"])) for box in boxes}) == 1

    for entry, rows in (
        ("s'il vous plaît", ["s'ilvous", "plaît"]),
        ("arrière-grand-mère", ["arrière-grand-", "mère"]),
        ("anticonstitutionnellement", ["anticonstitut", "ionnellement"]),
    ):
        room.change(words=[entry])
        ada.page.evaluate("sessionStorage.clear()")
        ada.api.play(f"/pendu/games/{ada.api.play('/pendu/games')['id']}/forfeit")
        ada.come_back()
        expect(ada.page.locator(".tiles")).to_have_text(rows)


def test_on_any_phone_a_result_and_the_refill_are_in_sight_with_the_button_that_plays(ada_at):
    ada = ada_at("", title="6e B", rules={"players": {"starting_balance": 50, "refill": 5000}})
    for view, name, parts in (
        ("roulette", "Lancer", [".pointer", ".drawn", ".speech", ".refill button"]),
        ("machine", "Jouer", [".reel >> nth=0", ".speech", ".refill button"]),
    ):
        ada.go(view)
        ada.press(name)
        for size in ((375, 553), (320, 480), SIDEWAYS):
            ada.resize(size)
            ada.button(name).evaluate("button => button.scrollIntoView({block: 'end'})")
            for part in (ada.button(name), *map(ada.page.locator, parts)):
                assert ada.has_in_sight(part), (part, size)


def test_a_view_opens_with_what_it_is_for_in_sight(visit, new_room):
    room = new_room(title="6e B")
    room.new_season()
    for name in ("Marie-Bernadette de la Tour", "Noé", "Zoé"):
        room.add(name, 123_456)
    ada = visit(room).arrive()
    page = ada.page
    for view, part, sizes in (
        ("", page.get_by_role("heading", name="Duel"), [SIDEWAYS, LAPTOP]),
        ("machine", ada.button("Jouer"), [SMALL_PHONE, SIDEWAYS, LAPTOP]),
        ("duel", ada.button("Nouveau duel"), [SMALL_PHONE, SIDEWAYS, LAPTOP]),
        ("classement", ada.speech, [LAPTOP, SIDEWAYS, SMALL_PHONE, PHONE]),
    ):
        ada.go(view)
        for size in sizes:
            ada.resize(size)
            assert ada.has_in_sight(part), (view, size)
    long_name, short_name = (page.locator(".ranks bdi").nth(row).bounding_box() for row in (0, 1))
    assert long_name["height"] == short_name["height"], "a score squeezes no name"


def test_axe_core_finds_nothing_in_any_view(visit, new_room):
    rules = {"rpg": SHORT_DUEL, "players": {"refill": 500}}
    room = new_room(title="5e B", words=["bal"], rules=rules)
    room.new_season(seconds=3600, games_each=5)
    for number in range(11):
        room.add(f"Forain {number}", 1 + number // 4)
    ada = visit(room).open()
    ada.provokes(422)
    ada.page.evaluate(Axe().axe_script)
    reports = {}

    def check(state):
        for rule in ada.page.evaluate(VIOLATIONS):
            reports[state, rule["id"]] = [node["html"] for node in rule["nodes"]]

    ada.sign_up("Ada", "court")
    expect(ada.notices).not_to_be_empty()
    check("entrance")
    ada.enter("Ada")
    ada.sees("Bienvenue")
    moves = {"machine": ["Jouer"], "roulette": ["Lancer"], "duel": ["Nouveau duel", "Attaquer"]}
    moves["pendu"] = ["Nouvelle partie", "b", "z"]
    for view in HEADINGS:
        ada.go(view)
        for name in moves.get(view, []):
            ada.press(name)
        check(view)

    ada.go("pendu")
    ada.press("Abandonner")
    check("question")
    ada.answer("Non")
    ada.type("al")
    check("pendu won")
    ada.go("duel")
    late = LateAnswers(ada, "/turns")
    ada.button("Attaquer").click()
    expect(ada.waiting).to_be_visible()
    check("waiting")
    late.deliver()
    ada.settle()
    check("duel won")

    ada.go("pendu")
    room.new_season(spelling=True, words=[{"word": "bal", "clue": "On y danse"}])
    ada.come_back()
    ada.press("Premier mot")
    ada.type("balle\n")
    check("spelling")
    ada.type("bal\n")
    check("last word")
    ada.follow("Mes mots")
    check("words")
    ada.button("S’entraîner").click()
    ada.press("Cacher le mot")
    ada.page.get_by_text("Autres accents").click()
    check("practice")
    ada.page.get_by_label("Le mot entier").press_sequentially("balle\n")
    check("differences")
    room.change(closed=True)
    ada.press("Sortir")
    check("closed entrance")
    assert reports == {}


def test_every_game_is_played_by_keyboard_alone_and_announced(visit, new_room):
    ada = visit(new_room(words=["bal"], rules={"rpg": {"enemy_hp": 1}})).open()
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

    ada.tab_to(page.get_by_label("J’ai un compte"))
    page.keyboard.press("ArrowRight")
    ada.tab_to(page.get_by_label("Nom"))
    ada.type("Ada")
    ada.tab_to(page.get_by_label("Mot de passe"))
    ada.type(f"{PASSWORD}\n")
    ada.sees("Bienvenue")

    walk_to("Machine à sous")
    activate(ada.button("Jouer"))
    expect(ada.news).to_contain_text("Votre solde")

    walk_to("Roulette")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    activate(ada.button("Lancer"))
    expect(ada.news).to_contain_text("sort")
    terms = {"season": 1, "rules": ada.room.api.read("/rules")["roulette"]}
    assert ada.posts("/bets")[0].post_data_json == {"stake": "5", "number": 8, **terms}

    walk_to("Pendu")
    activate(ada.button("Nouvelle partie"))
    activate(ada.button("a"))
    ada.type("bl")
    expect(ada.news).to_contain_text("Gagné")
    page.keyboard.press("Tab")
    expect(ada.button("Niveau suivant")).to_be_focused()

    walk_to("Duel")
    activate(ada.button("Nouveau duel"))
    expect(ada.button("Attaquer")).to_be_focused()
    ada.type(" ")
    expect(ada.news).to_contain_text("Vous avez gagné")

    moves = [request for request in ada.posts("") if "authorization" in request.headers]
    assert len({request.headers["idempotency-key"] for request in moves}) == len(moves) == 8


def test_nothing_moves_for_a_player_who_asks_for_reduced_motion(visit, new_room):
    ada = visit(new_room(), motion="reduce")
    ada.page.add_init_script(COUNT_ANIMATIONS)
    ada.arrive("machine").press("Jouer")
    for view, buttons in (("roulette", ["Lancer"]), ("duel", ["Nouveau duel", "Attaquer"])):
        ada.go(view)
        for name in buttons:
            ada.press(name)
    assert ada.page.evaluate("animations") == 0

    ada.page.emulate_media(reduced_motion="no-preference")
    ada.press("Attaquer")
    assert ada.page.evaluate("animations") > 0


def test_the_page_plays_in_a_browser_that_refuses_storage(visit, new_room):
    ada = visit(new_room())
    ada.page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"]) {
            Object.defineProperty(window, name, { get() { throw new Error("refused"); } });
        }"""
    )
    ada.open("machine").sign_up("Ada")
    ada.sees("Machine à sous")
    ada.press("Jouer")
    expect(ada.news).to_contain_text("Votre solde")
    ada.press("Sortir")
    ada.sees("Billetterie")


def test_the_browser_refuses_markup_from_strings_and_inline_styles(visit, new_room):
    ada = visit(new_room()).open()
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
    errors = ada.record.errors
    errors[:] = [line for line in errors if not re.search("Policy|TrustedHTML", line)]


def test_an_older_browser_gets_a_message_and_nothing_else(visit, new_room):
    visitor = visit(new_room())
    visitor.page.add_init_script("delete AbortSignal.prototype.throwIfAborted")
    visitor.page.goto(f"{visitor.room.url}/")
    expect(visitor.page.locator("body > :visible")).to_contain_text(["navigateur est trop ancien"])
    expect(visitor.page.locator("body > :visible")).to_have_count(1)
    # The modules fail, as they would there.
    visitor.until(lambda: visitor.record.errors).clear()
