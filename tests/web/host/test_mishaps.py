"""Refusals, lost answers, closed tabs and outages."""

import re

from playwright.sync_api import expect

from tests.support.api import ok
from tests.web.host.teacher import Teacher
from tests.web.network import LostAnswers, LostRequests, give_up_on
from tests.web.room import Room


def test_a_list_that_gives_nothing_says_why_and_only_a_corrected_one_asks_before_it_goes(
    teacher_of, new_class
):
    room = new_class()
    room.add("Noé")
    teacher = teacher_of(room).come_in()
    page, table = teacher.page, "MARTIN\tLéa\nROY\tZoé"
    teacher.press("Ajouter une liste")
    teacher.paste(table)
    expect(page.locator(".notes")).to_contain_text("chaque colonne")
    teacher.press("Changer de liste")
    expect(page.get_by_label("Ou collez")).to_have_value(table)

    teacher.paste(f"Nom;Prénom\n{table}")
    teacher.sees_lines("Léa MARTIN", "Zoé ROY")
    teacher.press("Changer de liste")
    teacher.drop("6b.txt", b"Ada\nBob")
    teacher.press("Retirer la ligne 2")
    teacher.menu("Bilan")
    teacher.menu("Élèves")
    expect(page.locator("tbody th")).to_have_text(["Noé"])
    teacher.press("Reprendre la liste")
    teacher.confirm("Changer de liste", "1 élève", "Abandonner")
    expect(page.get_by_label("Ou collez")).to_be_visible()
    teacher.menu("Élèves")
    expect(page.locator("tbody th")).to_have_text(["Noé"])
    expect(teacher.button("Reprendre la liste")).to_have_count(0)


def test_no_lost_answer_reload_or_closed_tab_strands_a_class(teacher_of, new_class):
    room = new_class()
    teacher = teacher_of(room).come_in()
    page, warnings = teacher.page, []
    teacher.provokes(422)
    page.on("dialog", lambda warning: (warnings.append(warning.type), warning.accept()))
    teacher.paste("Léa\nNoé\nZoé")
    page.get_by_label("Nom 2").fill("<i>Noé</i>")
    teacher.reload()
    teacher.sees_lines("Léa", "<i>Noé</i>", "Zoé")

    # With no query, so that the list is read and the first pupil is added.
    lost = LostAnswers(teacher, "/host/players$")
    teacher.stop_the_clock()
    teacher.press("Inscrire ces élèves")
    expect(teacher.notices).to_contain_text("ne répond pas")
    assert len(teacher.posts("/host/players")) == 1
    page.clock.resume()
    lost.mend()
    teacher.press("Réessayer")
    teacher.sees_lines("<i>Noé</i>")
    expect(page.locator(".lines .loss")).to_contain_text("Un nom")
    page.get_by_label("Nom 1").fill("Noé")
    teacher.press("Inscrire ces élèves")
    slips = teacher.sees_slips("Léa", "Noé", "Zoé")
    teacher.reload()
    assert (teacher.sees_slips(*slips), warnings) == (slips, ["beforeunload"])
    room.api.sign_in("Léa", slips["Léa"]).play("/pendu/games")

    later = Teacher(page.context.new_page(), room, teacher.record)
    page.close()
    later.page.goto(f"{room.url}/hote")
    later.press("Voir les billets")
    later.confirm("Refaire ce qui manque", "Noé, Zoé", "Refaire")
    for name, password in (slips | later.sees_slips("Noé", "Zoé")).items():
        room.api.sign_in(name, password)


def test_a_class_a_contest_and_its_extra_time_are_made_once_though_answers_are_lost(
    teacher_of, server
):
    with Room.at(server.url) as main, Room.at(f"{server.url}/rooms/perdue") as room:
        teacher = teacher_of(main).come_in("Mes classes")
        page = teacher.page
        teacher.provokes(404, 409, 422)

        def retry(button, path, fault=LostAnswers):
            fault = fault(teacher, path)
            teacher.button(button).click()
            give_up_on(teacher, fault)
            # The page may well see what was done before the teacher tries again.
            teacher.come_back()
            teacher.wait_for_answers()
            teacher.button("Réessayer").click()

        page.get_by_label("Nom de la classe").fill("Perdue")
        retry("Créer la classe", "/host/rooms")
        teacher.sees("Élèves")
        assert page.url == f"{room.url}/hote"

        teacher.menu("Concours", "Nouveau concours")
        teacher.drop("mots.pdf", b"%PDF-1.7\n\0")
        expect(teacher.notices).to_contain_text(re.compile("fichier", re.I))
        page.get_by_label("Ou collez").fill("chat\nchien")
        retry("Lire la liste", "/readings/words", LostRequests)
        page.get_by_label("Mot 2").fill("ch1en")
        page.get_by_role("radio", name="Pendu").check()
        teacher.press("Lancer le concours")
        expect(page.locator(".lines .loss").last).to_contain_text("pas une lettre")
        expect(page.get_by_label("Mot 2")).to_be_focused()
        page.get_by_label("Mot 2").fill("Chat")
        teacher.press("Lancer le concours")
        expect(teacher.notices).to_contain_text("« Chat » est deux fois")
        page.get_by_label("Mot 2").fill("chien")
        retry("Lancer le concours", "/host/seasons")
        expect(page.locator(".tally")).to_contain_text("Mots2")
        retry("Ajouter 5 minutes", "/seasons/current")
        expect(teacher.news).to_contain_text(re.compile(r"Il reste (1[6-9]:|20:0)"))
        assert room.api.read("/room")["season"]["number"] == 2

        outage = LostRequests(teacher, "/(room|address|players|report)")
        teacher.until(page.get_by_text("Rien n’a pu être lu").is_visible, skipping_ms=1500)
        page.get_by_role("link", name="Bilan").click()
        teacher.until(page.get_by_text("Vérifiez le réseau").is_visible, skipping_ms=600)
        outage.mend()
        teacher.come_back()
        teacher.sees("Bilan")
        expect(teacher.notices).to_be_empty()

        ok(main.host.delete("/host/rooms/perdue"))
        teacher.menu("Élèves", "Adresse introuvable")
