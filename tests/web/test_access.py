"""The page on a phone, by keyboard alone, with no motion, and under axe-core."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.web.network import LateAnswers
from tests.web.room import SHORT_DUEL
from tests.web.visitor import HEADINGS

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
# In the window, and under nothing else, from near its left end to near its right.
IS_IN_SIGHT = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const hits = [left + 2, right - 2].map((x) => document.elementFromPoint(x, (top + bottom) / 2));
    return hits.every((hit) => element.contains(hit) || hit?.closest("svg")?.contains(element));
}"""


def test_every_view_fits_320_px_with_the_longest_name_title_word_and_balance(visit, new_room):
    room = new_room(
        title="W" * 40,
        words=["anticonstitutionnellement"],
        rules={"players": {"starting_balance": 999_999_999_999.99}},
    )
    ada = visit(room, size=(320, 568)).arrive(name="W" * 32)
    ada.api.play("/pendu/games")
    for view in HEADINGS:
        ada.go(view)
        assert ada.page.evaluate("document.documentElement.scrollWidth") == 320, view
    assert ada.balance.evaluate(IS_IN_SIGHT)
    assert ada.button("Sortir").evaluate(IS_IN_SIGHT)


def test_at_320_px_the_balance_the_stake_and_the_tiles_are_whole(visit, new_room):
    room = new_room(words=["chauve-souris"], rules={"players": {"starting_balance": 37037.01}})
    ada = visit(room, size=(320, 568)).arrive("roulette", name="Marie-Bernadette")
    expect(ada.balance).to_have_text("37 037,01 €")
    assert ada.balance.evaluate(IS_IN_SIGHT)
    stake = ada.page.get_by_label("Mise")
    stake.fill("1 237 037,01 €")
    assert stake.evaluate("field => field.scrollWidth <= field.clientWidth")

    ada.go("pendu")
    ada.press("Nouvelle partie")
    ada.type("chauvesori")
    boxes = [tile.bounding_box() for tile in ada.page.locator(".tile").all()]
    assert len(boxes) == 13
    assert len({(box["y"], round(box["width"])) for box in boxes}) == 1


@pytest.mark.parametrize("size", [(375, 553), (320, 480)])
def test_the_wheel_and_its_result_are_in_sight_when_its_button_is_pressed(visit, new_room, size):
    ada = visit(new_room(), size=size).arrive("roulette")
    ada.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert ada.button("Lancer").evaluate(IS_IN_SIGHT)
    ada.press("Lancer")
    for part in (".pointer", ".drawn", ".speech"):
        assert ada.page.locator(part).evaluate(IS_IN_SIGHT), part


def test_axe_core_finds_nothing_in_any_view(visit, new_room):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    rules = {"rpg": SHORT_DUEL, "players": {"refill": 500}}
    room = new_room(title="5e B", words=["bal"], rules=rules)
    room.new_season(seconds=3600, games_each=5)
    for number in range(11):
        room.add(f"Forain {number}", 1 + number // 4)
    ada = visit(room).open()
    ada.provokes(422)
    ada.page.evaluate(axe.axe_script)
    reports = {}

    def check(state):
        violations = ada.page.evaluate("async () => (await axe.run()).violations")
        for rule in violations:
            reports[state, rule["id"]] = [node["html"] for node in rule["nodes"]]

    ada.enter("Ada", "court")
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
    ada.open("machine").enter("Ada")
    ada.sees("Machine à sous")
    ada.press("Jouer")
    expect(ada.news).to_contain_text(re.compile("perdu|jackpot"))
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
