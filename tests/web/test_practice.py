"""Practice, and what a pupil's own pages keep secret during a test."""

import re

from playwright.sync_api import expect

from tests.support.api import ok
from tests.web.visitor import POLL_MS, SMALL_PHONE

LAST_WEEK = [{"word": "forêt", "clue": "Des arbres"}, {"word": "élève", "clue": "En classe"}]


def give_for_practice(room, *words):
    entries = [{"word": word} for word in words]
    ok(room.host.request("PUT", "/host/practice", {"words": entries}))


def play_contest(room, api, entries, mistakes=()):
    """The pupil writes each word right, after the mistake that goes with it, if any."""
    room.new_season(spelling=True, words=entries)
    for _ in entries:
        game = api.play("/pendu/games")
        [word] = [entry["word"] for entry in entries if entry["clue"] == game["clue"]]
        for typed in filter(None, (dict(mistakes).get(word), word)):
            api.play(f"/pendu/games/{game['id']}/guesses", {"word": typed})


def go_on(pupil):
    pupil.page.clock.fast_forward(1000)
    pupil.tab_to(pupil.page.locator("main button"))
    pupil.type("\n")


def write_from_memory(pupil, word, typed):
    expect(pupil.page.locator(".model")).to_have_text(word)
    go_on(pupil)
    assert word not in pupil.page.locator("body").text_content()
    pupil.type(f"{typed}\n")
    return pupil.page.locator(".written dd")


def test_a_missed_word_shows_its_differences_and_comes_back_with_no_record(visit, new_room):
    room = new_room(stalls=["pendu"])
    give_for_practice(room, "poisson", "sœur", "Noël", "hibou")
    ada = visit(room, size=SMALL_PHONE).arrive()
    ada.follow("S’entraîner")
    stored = ada.stored()

    own, right = write_from_memory(ada, "poisson", "poizon").all()
    expect(own.locator("mark")).to_have_text(["z"])
    expect(right.locator("mark")).to_have_text(["s", "s"])
    for part in (own, right, ada.button("Continuer")):
        assert ada.has_in_sight(part), part
    for word, typed in (("sœur", "soeur"), ("Noël", "noël."), ("poisson",) * 2, ("hibou",) * 2):
        go_on(ada)
        write_from_memory(ada, word, typed)
        expect(ada.speech).to_have_text("C’est juste !")
    go_on(ada)
    expect(ada.speech).to_contain_text("Vous avez su écrire tous ces mots")
    assert (ada.posts(""), ada.stored()) == ([], stored)


def test_a_double_enter_skips_no_step_of_practice(visit, new_room):
    room = new_room()
    give_for_practice(room, "hibou", "chou")
    ada = visit(room).arrive("entrainement")
    ada.stop_the_clock()
    ada.press("Cacher le mot")
    ada.type("ibou\n\n")
    expect(ada.page.locator(".written mark")).to_have_text(["h"])
    go_on(ada)
    ada.type("\n")
    expect(ada.page.locator(".model")).to_have_text("chou")


def test_a_pupil_practises_their_own_mistakes_with_the_accent_keys(visit, new_room):
    room = new_room(stalls=["pendu"])
    api = room.add("Ada")
    play_contest(room, api, LAST_WEEK, {"forêt": "foret"})
    give_for_practice(room, "hibou")
    room.end_season(in_seconds=0)
    ada = visit(room).arrive(api=api)
    ada.button("S’entraîner").click()
    ada.page.get_by_label("Mes mots à revoir").check()
    expect(ada.page.locator(".clue")).to_have_text("Des arbres")
    ada.page.clock.fast_forward(1000)
    ada.press("Cacher le mot")
    ada.type("for")
    ada.press("ê")
    ada.type("t\n")
    expect(ada.speech).to_have_text("C’est juste !")


def test_last_week_s_words_are_withheld_while_they_are_tested_again(visit, new_room):
    room = new_room(stalls=["pendu"])
    api = room.add("Ada")
    play_contest(room, api, LAST_WEEK, {"forêt": "foret"})
    give_for_practice(room, "forêt")
    ada = visit(room).arrive("mots", api=api)
    practice = ada.second_tab("entrainement")
    forest = ada.page.locator(".report li", has_text="Des arbres").last
    expect(forest).to_contain_text("forêt")

    room.new_season(spelling=True, words=LAST_WEEK[:1])
    ada.page.clock.fast_forward(POLL_MS)
    expect(forest).to_contain_text("s’affichera quand vous l’aurez fini dans le concours en cours")
    expect(practice.speech).to_contain_text("pas de mots à apprendre")
    for tab in (ada, practice):
        assert not re.search("for[eê]t", tab.page.content())
    expect(ada.page.locator(".report li", has_text="En classe")).to_contain_text("élève")

    room.end_season(in_seconds=0)
    ada.come_back()
    expect(forest).to_contain_text("forêt")


def test_a_deleted_contest_leaves_a_pupil_s_words(visit, new_room):
    room = new_room(stalls=["pendu"])
    api = room.add("Ada")
    for word in ("chou", "hiboux", "hibou"):
        play_contest(room, api, [{"word": word, "clue": "Devine"}])
    room.host.delete("/host/seasons/3")
    ada = visit(room).arrive("mots", api=api)
    expect(ada.page.locator(".report b")).to_have_text(["hibou", "chou"])
    room.host.delete("/host/seasons/4")
    ada.come_back()
    expect(ada.page.locator(".report b")).to_have_text(["chou"])
