"""A spelling contest as a pupil lives it, and the words that they keep."""

import re
import sys

from playwright.sync_api import expect

from jeux.rules.pendu.letters import is_word, spell
from tests.web.network import LateAnswers
from tests.web.visitor import PHONE, SMALL_PHONE

UNDER = "spot => document.elementFromPoint(...spot).closest('button, label')?.textContent"


def at_the_first_word(visit, room, word, **how):
    room.new_season(spelling=True, title="<i>Liste 1</i>", words=[{"word": word, "clue": "Devine"}])
    ada = visit(room, **how).arrive("pendu")
    ada.press("Premier mot")
    return ada


def test_a_word_is_written_before_its_places_show(visit, new_room):
    ada = at_the_first_word(visit, new_room(stalls=["pendu"]), "créée", size=SMALL_PHONE)
    page, field = ada.page, ada.page.get_by_label("Le mot entier")
    accent = page.get_by_role("group", name="Accents").get_by_role("button", name="é", exact=True)
    for part in (page.locator(".clue"), field, accent):
        assert ada.has_in_sight(part), part
    assert not re.search(r"5\s(lettre|case)|blanc", page.inner_text("body"))
    expect(page.locator(".tile:visible, .key:visible")).to_have_count(0)
    for helper, off in (("autocorrect", "off"), ("autocomplete", "off"), ("spellcheck", "false")):
        expect(field).to_have_attribute(helper, off)

    ada.type("creee\n")
    expect(page.locator(".tile:visible")).to_have_count(5)
    ada.type("cre")
    page.keyboard.press("ArrowLeft")
    accent.dblclick()
    ada.type("\n")
    expect(page.locator(".written dd")).to_have_text(["creeecréée", "créée"])
    expect(page.locator(".written .loss")).to_have_text(["creee"])
    expect(ada.speech).to_contain_text("Vous avez fini tous vos mots")


def test_a_wrong_word_stays_in_sight_and_is_not_sent_twice(visit, new_room):
    ada = at_the_first_word(visit, new_room(), "élève", size=PHONE)
    late = LateAnswers(ada, "/guesses")
    ada.page.keyboard.type("élevé\n")
    late.strikes()
    ada.page.get_by_label("Le mot entier").fill("Élevé")
    ada.page.keyboard.press("Enter")
    late.deliver()
    ada.settle()
    for part in (ada.page.locator(".tiles"), ada.page.locator(".written"), ada.button("é")):
        assert ada.has_in_sight(part), part
    ada.type("eleve\n")
    ada.reload()
    # The field has lost the focus, and these are still not played as letters.
    ada.type("ELEVE. \n")
    expect(ada.speech).to_contain_text("Vous avez déjà essayé « ELEVE. »")
    expect(ada.page.locator(".written bdi")).to_have_text(["élevé", "eleve"])
    assert len(ada.posts("/guesses")) == 2


def test_a_second_tap_never_reaches_what_has_come_under_the_finger(visit, new_room):
    room = new_room()
    room.new_season(spelling=True, words=[{"word": "élève", "clue": "Devine"}])
    ada = visit(room, size=PHONE, has_touch=True).arrive("pendu")
    page, field = ada.page, ada.page.get_by_label("Le mot entier")
    ada.stop_the_clock()

    def tap_twice(name):
        """Gives what the second tap landed on."""
        page.clock.run_for(1000)
        ada.button(name).hover()
        box = ada.button(name).bounding_box()
        spot = box["x"] + box["width"] * 0.55, box["y"] + box["height"] / 2
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.touchscreen.tap(*spot)
        ada.settle()
        page.clock.run_for(400)
        under = page.evaluate(UNDER, spot)
        page.touchscreen.tap(*spot)
        ada.settle()
        expect(field).to_have_value("")
        return under

    assert tap_twice("Premier mot") in list("éèêëàâçœîïôùûü")
    field.fill("eleve")
    assert tap_twice("Proposer") == "Deviner une lettre"
    expect(page.get_by_label("Écrire le mot")).to_be_checked()
    tap_twice("Voir une lettre")
    # What was there already takes its taps, however quick.
    page.clock.run_for(1000)
    for accent in "éèè":
        ada.button(accent).tap()
    expect(field).to_have_value("éèè")
    assert (len(ada.posts("/guesses")), len(ada.posts("/hints"))) == (1, 1)


def test_after_a_wrong_try_there_is_one_named_way_at_a_time(visit, new_room):
    ada = at_the_first_word(visit, new_room(), "élève", size=SMALL_PHONE)
    page, field = ada.page, ada.page.get_by_label("Le mot entier")
    expect(page.get_by_role("radio")).to_have_count(0)
    ada.type("eleve\n")
    expect(page.get_by_label("Écrire le mot")).to_be_checked()
    expect(page.locator(".key:visible")).to_have_count(0)

    page.get_by_label("Deviner une lettre").check()
    expect(page.locator(".whole-word")).to_be_hidden()
    ada.press("l")
    ada.sees_word("_l___")
    # A real keyboard still writes, and costs nothing.
    ada.type("zut")
    expect(field).to_have_value("zut")
    expect(page.locator(".key:visible")).to_have_count(0)
    assert len(ada.posts("/guesses")) == 2


def test_every_letter_that_a_list_may_hold_has_a_key(visit, new_room):
    ada = at_the_first_word(visit, new_room(), "cañon", size=PHONE)
    ada.type("ca")
    ada.page.get_by_text("Autres accents").click()
    ada.button("ñ").click()
    keys = set(ada.page.locator(".accents button").all_text_contents())
    letters = {spell(letter) for letter in map(chr, range(sys.maxunicode)) if letter.isalpha()}
    assert {each for each in letters if is_word(each) and not each.isascii()} <= keys
    ada.type("on !\n")
    expect(ada.speech).to_contain_text("Gagné")


def test_a_slow_answer_leaves_what_the_pupil_has_begun_to_retype(visit, new_room):
    ada = at_the_first_word(visit, new_room(), "élèves")
    late = LateAnswers(ada, "/guesses")
    ada.page.keyboard.type("élèv\n")
    late.strikes()
    ada.button("è").click()
    late.deliver()
    expect(ada.page.locator(".written")).to_contain_text("élèv")
    expect(ada.page.get_by_label("Le mot entier")).to_have_value("élèvè")


def test_one_letter_is_a_first_try_only_if_the_pupil_says_so(visit, new_room):
    ada = at_the_first_word(visit, new_room(), "à")
    # Enter again takes the answer that costs nothing.
    ada.type("a.\n\n")
    expect(ada.page.get_by_label("Le mot entier")).to_be_focused()
    assert ada.posts("/guesses") == []
    ada.page.get_by_label("Le mot entier").fill("à")
    ada.press("Proposer")
    ada.answer("Oui")
    expect(ada.page.locator(".report li")).to_contain_text("sans faute")


def test_the_stall_is_called_after_a_spelling_contest(ada_at):
    ada = ada_at("", stalls=["pendu"])
    ada.room.new_season(spelling=True, words=[{"word": "bal", "clue": "On y danse"}])
    ada.come_back()
    expect(ada.page.locator(".booth")).to_have_text("OrthographeConcours en 1 mot")
    expect(ada.notices).to_contain_text("Un concours d’orthographe commence, en 1 mot !")


def test_the_other_spellings_show_at_a_word_s_end(visit, new_room):
    room = new_room()
    room.new_season(spelling=True, words=[{"word": "clé", "also": ["clef"], "clue": "Elle ouvre"}])
    ada = visit(room).arrive("pendu")
    ada.press("Premier mot")
    ada.type("clef\n")
    expect(ada.page.locator(".written dd")).to_have_text(["clef", "clé ou clef"])
    expect(ada.page.locator(".report li")).to_have_text("clé ou clefsans fauteElle ouvre")


def test_a_pupil_s_words_stay_readable_once_free_play_is_back(visit, new_room):
    room = new_room(stalls=["pendu"])
    ada = at_the_first_word(visit, room, "où")
    ada.type("u\n")
    ada.answer("Oui")
    ada.type("ou\n")
    ada.type("où\n")
    room.new_season(spelling=True, words=[{"word": "sœur", "clue": "Pas un frère"}])
    ada.api.play("/pendu/games")
    ada.follow("Mes mots")
    expect(ada.page.locator(".report b")).to_have_text(["?", "où"])

    room.new_season(keep_balances=True)
    ada.api.play("/pendu/games")
    ada.open()
    ada.reload()
    ada.follow("Mes mots")
    expect(ada.page.locator(".report h2")).to_contain_text(["Concours du", "<i>Liste 1</i>"])
    expect(ada.page.locator(".report li")).to_have_text(
        ["sœurpas finiPas un frère", "où2 pénalitésVous avez écrit : u, ouDevine"]
    )
