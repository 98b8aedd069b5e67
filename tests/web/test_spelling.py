"""A spelling contest as a pupil lives it, and the words that they keep."""

import re

from playwright.sync_api import expect

from tests.web.network import LateAnswers
from tests.web.visitor import PHONE, SMALL_PHONE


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
    expect(ada.button("z")).to_be_enabled()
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
    for part in (ada.page.locator(".tiles"), ada.page.locator(".written"), ada.button("w")):
        assert ada.has_in_sight(part), part
    ada.type("eleve\n")
    ada.reload()
    # The field has lost the focus, and these are still not played as letters.
    ada.type("ELEVE \n")
    expect(ada.speech).to_contain_text("Vous avez déjà essayé « ELEVE »")
    expect(ada.page.locator(".written bdi")).to_have_text(["élevé", "eleve"])
    assert len(ada.posts("/guesses")) == 2


def test_a_second_tap_on_the_hint_plays_no_letter_that_comes_under_it(visit, new_room):
    ada = at_the_first_word(visit, new_room(), "élève", size=PHONE, has_touch=True)
    ada.stop_the_clock()
    hint = ada.button("Voir une lettre").bounding_box()
    spot = hint["x"] + hint["width"] * 0.45, hint["y"] + hint["height"] / 2
    ada.page.touchscreen.tap(*spot)
    expect(ada.button("w")).to_be_visible()
    ada.settle()
    assert ada.page.evaluate("spot => document.elementFromPoint(...spot).className", spot) == "key"
    ada.page.clock.run_for(400)
    ada.page.mouse.click(*spot)
    ada.settle()
    assert ada.posts("/guesses") == []


def test_a_pupil_s_words_stay_readable_once_free_play_is_back(visit, new_room):
    room = new_room(stalls=["pendu"])
    ada = at_the_first_word(visit, room, "où")
    ada.type("u\n")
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
