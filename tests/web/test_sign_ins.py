"""How long a sign-in lasts on a shared computer, what ends it, and where it sends a visitor."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.waiting import eventually
from tests.web.room import HOST_KEY, Room, is_ended
from tests.web.visitor import Visitor

NOTE_RESTORATION = "addEventListener('pageshow', (event) => (window.restored = event.persisted))"


def sign_in(tab, name, stays=False):
    """Enrols a pupil, who types their slip. Gives a client with the token that the page got."""
    password = tab.room.host.play("/host/players", {"name": name})["password"]
    if stays:
        tab.page.get_by_label("Rester connecté").check()
    with tab.page.expect_response("**/sessions") as answer:
        tab.enter(name, password)
    tab.sees(f"Bienvenue, {name}")
    return Api(tab.room.api.client, answer.value.json()["token"])


def test_a_closed_room_s_sign_in_is_shared_by_tabs_until_the_browser_closes(visit, new_room):
    tab = visit(new_room(closed=True)).open()
    other = tab.second_tab("")
    zoe = sign_in(tab, "Zoé")
    other.sees("Bienvenue, Zoé")
    other.reload()
    other.sees("Bienvenue, Zoé")
    assert zoe.token[:8] not in other.stored()

    tab = tab.restart_browser()
    tab.sees("Billetterie")
    assert "Zoé" not in tab.stored()


def test_a_pupil_who_asks_to_stay_is_still_in_after_a_restart(visit, new_room):
    tab = visit(new_room(closed=True)).open()
    sign_in(tab, "Zoé", stays=True)
    tab = tab.restart_browser()
    tab.sees("Bienvenue, Zoé")

    tab.press("Sortir")
    sign_in(tab, "Noé")
    tab.restart_browser().sees("Billetterie")


def test_an_open_room_s_sign_in_lasts_until_the_room_is_closed(visit, new_room):
    room = new_room()
    tab = visit(room).open()
    expect(tab.page.get_by_label("Rester connecté")).to_have_count(0)
    tab.sign_up("Ada")
    tab.sees("Bienvenue, Ada")
    tab = tab.restart_browser()
    tab.sees("Bienvenue, Ada")

    room.change(closed=True)
    tab.reload()
    tab.restart_browser().sees("Billetterie")


@pytest.mark.parametrize("way", ["slip", "Sortir"])
def test_leaving_one_class_signs_out_of_every_closed_room(visit, new_room, way):
    fair = visit(new_room()).arrive()
    fair.provokes(401)
    first, second = (fair.second_tab("", new_room(closed=True)) for _ in range(2))
    pupils = sign_in(first, "Zoé", stays=True), sign_in(second, "Noé")
    if way == "slip":
        second.go("entree?nom=L%C3%A9a", "Billetterie")
    else:
        second.press("Sortir")

    first.sees("Billetterie")
    first.until(lambda: all(map(is_ended, pupils)))
    fair.reload()
    fair.sees("Bienvenue, Ada")


def test_leaving_an_open_room_leaves_a_class_alone(ada_at, new_room):
    ada = ada_at("")
    tab = ada.second_tab("", new_room(closed=True))
    sign_in(tab, "Zoé")
    ada.press("Sortir")
    tab.reload()
    tab.sees("Bienvenue, Zoé")


def test_back_from_a_mistyped_slip_does_not_play_as_another_class_s_pupil(launch, new_room):
    with (
        launch(ignore_default_args=["--disable-back-forward-cache"], shell=False) as browser,
        Visitor.of(browser, new_room(closed=True)) as tablet,
    ):
        tablet.provokes(401)
        tablet.page.add_init_script(NOTE_RESTORATION)
        zoe = sign_in(tablet.open(), "Zoé")
        tablet.wait_for_answers()
        tablet.room = new_room(closed=True)
        tablet.open("entree?nom=L%C3%A9a").enter("Léa", "bbbbb-bbbbb")
        expect(tablet.notices).to_contain_text("comme sur votre billet")

        # Playwright cannot follow a page out of the browser's cache.
        devtools = tablet.page.context.new_cdp_session(tablet.page)
        tablet.page.evaluate("history.back()")
        shown = {"expression": "`${window.restored} ${document.querySelector('h1')?.textContent}`"}
        eventually(
            lambda: (
                devtools.send("Runtime.evaluate", shown)["result"].get("value")
                == "true Billetterie"
            )
        )
        assert is_ended(zoe)


def test_a_pupil_s_name_is_nowhere_after_leaving(visit, new_room):
    tab = visit(new_room(closed=True)).open("entree?nom=Bastien")
    tab.follow("Stands", "Billetterie")
    expect(tab.page.get_by_label("Nom")).to_have_value("Bastien")
    sign_in(tab, "Bastien")
    tab.go("classement")
    tab.page.get_by_role("searchbox").fill("Bastien")
    tab.press("Chercher")
    tab.go("", "Bienvenue, Bastien")
    tab.go("classement?nom=Bastien", "Classement")
    tab.press("Sortir")

    tab.sees("Billetterie")
    expect(tab.page.get_by_label("Nom")).to_have_value("")
    history = tab.page.context.new_cdp_session(tab.page).send("Page.getNavigationHistory")
    traces = [entry[part] for entry in history["entries"] for part in ("url", "title")]
    assert [trace for trace in (*traces, tab.stored()) if "Bastien" in trace] == []


def test_a_member_whose_link_has_ended_is_sent_back_to_their_site(visit, new_room):
    room = new_room(closed=True)
    member = room.add("Ada")
    tab = visit(room).open(f"token={member.token}")
    tab.provokes(401)
    member.delete("/sessions/current")
    for find_out in (tab.come_back, tab.reload):
        find_out()
        expect(tab.speech).to_contain_text("Retournez sur votre site")
        expect(tab.page.locator("input")).to_have_count(0)
        expect(tab.notices).to_be_empty()

    # The computer may be shared with someone who has one.
    tab.press("J’ai un mot de passe")
    sign_in(tab, "Zoé")


def test_a_member_whom_the_browser_has_forgotten_still_reads_of_their_site(visit, new_room):
    tab = visit(new_room(closed=True)).open()
    expect(tab.page.get_by_text("Retournez sur ce site")).to_be_visible()


def test_a_vacant_main_room_only_points_to_the_slips_but_takes_a_site_s_link(visit, sqlite_site):
    with Room.at(sqlite_site.serve(host_key=HOST_KEY).url) as main:
        main.change(closed=True, stalls=[])
        tab = visit(main).open()
        shown = tab.page.locator(":is(nav, main, footer):visible")
        expect(shown).to_have_text(["KermesseOuvrez l’adresse qui est écrite sur votre billet."])
        tab.go(f"token={main.add('Ada').token}", "Bienvenue, Ada")
        tab.page.close()
