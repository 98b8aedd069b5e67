"""Every view on a tablet's screen, by keyboard alone, and under axe-core."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.host.teacher import TABLET, play_words
from tests.web.room import HOST_KEY, Room
from tests.web.visitor import VIOLATIONS

LONGEST = "W" * 32
WORDS = {"Très long": "anticonstitutionnellement", "Il miaule": "chat"}


def test_a_lesson_by_keyboard_fits_a_tablet_and_axe_core_finds_nothing(teacher_of, server):
    with Room.at(server.url) as main, Room.at(f"{server.url}/rooms/clavier") as room:
        teacher = teacher_of(main, size=TABLET)
        page, faults = teacher.page, {}
        page.add_init_script(Axe().axe_script)

        def check(state, heading):
            teacher.sees(heading)
            for rule in page.evaluate(VIOLATIONS):
                faults[state, rule["id"]] = [node["html"] for node in rule["nodes"]]
            if page.evaluate("document.documentElement.scrollWidth") > TABLET[0]:
                faults[state] = "too wide"

        def use(role, name, text=None, key="Enter"):
            control = page.get_by_role(role, name=name).last
            control.wait_for()
            teacher.tab_to(control)
            if text:
                page.keyboard.insert_text(text)
            if key:
                page.keyboard.press(key)

        page.goto(f"{server.url}/hote")
        check("door", "Organiser")
        use("textbox", "Votre lien", HOST_KEY)
        check("classes", "Mes classes")
        use("textbox", "Nom de la classe", "Clavier")
        check("intake", "Élèves")
        use("textbox", "Ou collez", f"Liste :\n{LONGEST}\nLéa\nNoé\nZoé")
        use("button", "Lire la liste")
        use("button", "Retirer la ligne 4")
        check("draft", "Élèves")
        use("button", "Inscrire ces élèves")
        slips = teacher.sees_slips("Léa", "Noé", LONGEST)
        check("slips", "Billets")
        use("button", "Changer d’adresse")
        check("address", "Billets")
        page.keyboard.press("Escape")

        use("button", "Ensuite")
        table = "Mot;Indice\n" + "".join(f"{word};{clue}\n" for clue, word in WORDS.items())
        use("textbox", "Ou collez les mots", table)
        use("button", "Lire la liste")
        use("radio", "15 min", key="ArrowRight")
        check("words", "Nouveau concours")
        use("button", "Lancer le concours")
        expect(page.locator(".tally")).to_contain_text("Mots2")
        play_words(room.api.sign_in(LONGEST, slips[LONGEST]), WORDS, ["chat"], {"chat": "w" * 40})
        room.api.sign_in("Léa", slips["Léa"]).play("/pendu/games")
        teacher.come_back()
        expect(page.locator(".progress .done")).to_be_visible()
        check("contest", "Concours")
        use("button", "Terminer maintenant")
        check("question", "Concours")
        use("button", "Terminer")
        use("button", "Voir le bilan")
        check("report", "Bilan")
        use("link", LONGEST)
        check("record", "Fiche d’élève")

        use("link", "Élèves")
        check("register", "Élèves")
        use("button", "Renommer : Léa")
        check("form", "Élèves")
        page.keyboard.press("Escape")
        expect(teacher.button("Renommer : Léa")).to_be_focused()
        use("link", "Réglages")
        check("settings", "Réglages")
        teacher.go("projecteur", "Clavier")
        check("projector", "Clavier")
        teacher.provokes(404)
        page.on("dialog", lambda warning: warning.accept())
        page.goto(f"{server.url}/rooms/piano/")
        check("wrong address", "Adresse introuvable")
    assert faults == {}
