"""A whole lesson, from the host's link to the report."""

import csv
import re
import subprocess
from datetime import datetime, timedelta
from pathlib import Path

from playwright.sync_api import expect

from tests.support.api import refusal
from tests.support.site import ROOT
from tests.web.desktop import firefox_on, french_screen
from tests.web.host.teacher import PUBLIC_URL, play_words
from tests.web.nginx import behind_nginx
from tests.web.room import HOST_KEY, Room
from tests.web.test_real_setups import through_tls

WORDS = {"<img src=x onerror=alert(1)>": "sœur", "Le 25 décembre": "Noël", "Des arbres": "forêt"}
BASILE, ELOI, MAELLE = "Basile D'OMBRET", "Éloi TARBIN", "Maëlle VORNIER"


def ends_at(room):
    return datetime.fromisoformat(room.api.read("/room")["season"]["ends_at"])


def test_from_a_workbook_to_the_words_to_teach_again_on_postgresql_behind_a_prefix(
    teacher_of, postgres_site, tmp_path
):
    server = postgres_site.serve(host_key=HOST_KEY, root_path="/fete/jeux")
    with (
        behind_nginx(server, tmp_path, "/fete/jeux") as url,
        through_tls(url, tmp_path) as main,
        through_tls(f"{url}/rooms/6e-b-noel", tmp_path) as room,
    ):
        teacher = teacher_of(main, ignore_https_errors=True).come_in("Mes classes")
        page = teacher.page
        assert page.url == f"{url}/hote"
        expect(page.locator(".alarm").first).to_contain_text("Personne d’autre ne peut venir")
        page.get_by_label("Nom de la classe").fill("6e B <Noël>")
        teacher.button("Créer la classe").dblclick()
        teacher.sees("Élèves")
        created = room.api.read("/room")
        assert (created["closed"], created["stalls"]) == (True, ["pendu", "duel"])
        assert created["self_deletion"] is False

        page.locator("[type=file]").set_input_files(ROOT / "tests/files/samples/classe.xlsx")
        teacher.sees_lines(MAELLE, ELOI, BASILE)
        teacher.press("Inscrire ces élèves")
        slips = teacher.sees_slips(BASILE, ELOI, MAELLE)
        expect(page.locator(".alarm")).to_contain_text("Personne d’autre ne peut venir")
        pupils = {name: room.api.sign_in(name, password) for name, password in slips.items()}

        teacher.menu("Concours", "Nouveau concours")
        table = "Mot;Indice\n" + "".join(f"{word};{clue}\n" for clue, word in WORDS.items())
        teacher.drop("mots.csv", table.replace("forêt", "fôret").encode("cp1252"))
        expect(page.locator(".notes")).to_contain_text("Windows-1252")
        page.get_by_label("Mot 3").fill("forêt")
        page.get_by_label("10 min").check()
        teacher.button("Lancer le concours").dblclick()
        expect(page.locator(".tally")).to_contain_text(re.compile(r"(10:00|\d:\d\d)Mots3"))
        play_words(pupils[ELOI], WORDS, ["sœur"], {"sœur": "seur", "forêt": "faurê"})
        play_words(pupils[MAELLE], WORDS, ["sœur", "Noël"], {"sœur": "seur"})
        teacher.come_back()
        progress = ["n’a pas commencé", "1 juste sur 3", "1 juste sur 3"]
        expect(page.locator(".progress small")).to_have_text(progress)

        first_end = ends_at(room)
        teacher.button("Ajouter 5 minutes").dblclick()
        expect(teacher.news).to_contain_text("Il reste")
        assert ends_at(room) - first_end == timedelta(minutes=5)
        teacher.confirm("Terminer maintenant", "6e B <Noël>", "Terminer")
        teacher.press("Voir le bilan")
        assert refusal(pupils[BASILE].post("/pendu/games")) == (409, "season_over")

        def sees_the_report():
            expect(page.locator(".word-bars b")).to_have_text(["sœur", "Noël", "forêt"])
            expect(page.locator(".word-bars .spelling")).to_have_text(["seur ×2", "faurê"])
            expect(page.locator(".part", has_text="N’ont pas joué")).to_contain_text(BASILE)
            expect(page.locator(".marks tbody th")).to_have_text([ELOI, MAELLE])
            expect(page.locator(".marks [aria-hidden]")).to_have_text(list("✗✓✗✗✗✓"))

        sees_the_report()
        page.get_by_role("checkbox", name="forêt").uncheck()
        teacher.press("Rejouer les 2 mots cochés")
        teacher.press("Lancer le concours")
        expect(page.locator(".tally")).to_contain_text("Mots2")
        assert room.api.read("/room")["season"]["number"] == 3
        again = room.host.read("/host/pendu/words")["items"]
        assert {each["clue"]: each["word"] for each in again} == dict(list(WORDS.items())[:2])

        teacher.menu("Bilan")
        page.get_by_role("combobox").select_option(index=1)
        sees_the_report()
        expect(page.get_by_role("combobox")).to_be_focused()
        with teacher.downloads("CSV").path().open(encoding="utf-8-sig") as file:
            ranks = [row[:2] for row in csv.reader(file, delimiter=";")]
        assert ranks == [["rank", "name"], ["1", ELOI], ["2", MAELLE], ["", BASILE]]

        teacher.menu("Réglages")
        expect(page.get_by_text("avec pg_dump")).to_be_visible()
        teacher.provokes(404)
        teacher.confirm("Supprimer la classe", "6e B <Noël>", "Supprimer")
        teacher.sees("Mes classes")
        assert [each["id"] for each in main.host.read_all("/host/rooms")] == ["main"]
        page.goto(f"{room.url}/")
        teacher.sees("Adresse introuvable")
        page.close()


def test_printed_slips_are_whole_on_a4_and_their_qr_codes_open_the_sign_in(
    teacher_of, new_class, visit, server
):
    names = [f"Élève {letter}" for letter in "ABCDEFGHIJKLMN"]
    names.append("Marie-Charlotte d'Œuf-Wœrmann W.")
    room = new_class()
    teacher = teacher_of(room).come_in()
    teacher.paste("Nom complet\n" + "\n".join(names))
    teacher.press("Inscrire ces élèves")
    slips = teacher.sees_slips(*names)

    def run(*command):
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    sheets = teacher.printed()
    assert [sum(word in sheet for word in slips.values()) for sheet in sheets] == [12, 3]
    assert "Imprimer" not in sheets[0]
    run("pdftoppm", "-r", "300", "-gray", "paper.pdf", "sheet")
    links = [
        run("zbarimg", "--raw", "--nodbus", sheet).split()
        for sheet in sorted(Path().glob("sheet*"))
    ]
    assert list(map(len, links)) == [12, 3]

    pupil = visit(room)
    [link] = (link for link in links[1] if "Marie" in link)
    pupil.page.goto(link.replace(PUBLIC_URL, server.url))
    pupil.page.get_by_label("Mot de passe").fill(slips[names[-1]])
    pupil.press("Entrer")
    pupil.sees(f"Bienvenue, {names[-1]}")


def test_a_pupil_is_added_renamed_rewarded_given_a_password_and_removed(teacher_of, new_class):
    room = new_class(stalls=["pendu", "slots"])
    room.add("Noé").play("/casino/slots/spin")
    teacher = teacher_of(room).come_in()
    page = teacher.page
    teacher.provokes(409, 422)
    teacher.press("Ajouter un élève")
    for name, answer in (("<b>Léa</b>", "Un nom"), ("NOÉ", "déjà pris"), ("Lea", "Mot de passe")):
        page.get_by_label("Prénom et nom").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text(answer)
    first_password = page.locator(".password").inner_text()
    teacher.answer("C’est noté")
    expect(page.locator(".played")).to_have_text(["pas encore", re.compile(r"\d\d:\d\d")])

    teacher.press("Renommer : Lea")
    page.get_by_label("Prénom et nom").fill("Léa")
    teacher.answer("Renommer")
    teacher.press("Récompenser : Léa")
    page.get_by_label("Somme").fill("dix")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .loss")).to_contain_text("montant")
    page.get_by_label("Somme").fill("2,50")
    teacher.button("Offrir").dblclick()
    expect(page.locator("dialog")).to_have_count(0)
    expect(teacher.notices).to_contain_text("102,50 €")
    assert room.api.sign_in("Léa", first_password).balance == "102.50"

    teacher.confirm("Nouveau mot de passe : Léa", "Léa", "Oui")
    lea = room.api.sign_in("Léa", page.locator(".password").inner_text())
    teacher.answer("C’est noté")
    teacher.press("Retirer : Noé")
    teacher.answer("Annuler")
    teacher.confirm("Retirer : Léa", "Léa", "Retirer")
    expect(page.locator("tbody th")).to_have_text(["Noé"])
    assert refusal(lea.get("/me")) == (401, "not_signed_in")


def test_a_name_that_looks_like_a_pupil_s_is_taken_only_after_a_question(teacher_of, new_class):
    room = new_class()
    room.add("Léa MARTIN")
    teacher = teacher_of(room).come_in()
    page = teacher.page
    teacher.press("Ajouter un élève")

    def add(name, answer):
        page.get_by_label("Prénom et nom").fill(name)
        page.keyboard.press("Enter")
        question = page.get_by_role("dialog", name="est un autre élève")
        expect(question).to_contain_text("Léa MARTIN est déjà dans la classe")
        question.get_by_role("button", name=answer).click()

    add("Lea Martin", "Non")
    # The form takes no other name until it has shown this.
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("déjà dans la classe")
    add("Martin-Léa", "Oui")
    teacher.answer("C’est noté")
    expect(page.locator("tbody th")).to_have_text(["Léa MARTIN", "Martin-Léa"])


def test_a_contest_with_no_words_asks_before_it_resets_wallets_and_gives_way_to_free_play(
    teacher_of, new_class
):
    room = new_class(stalls=["slots", "duel"])
    lea = room.add("Léa", 50)
    room.add("Noé")
    teacher = teacher_of(room).come_in()
    page = teacher.page
    teacher.menu("Concours", "Nouveau concours")
    teacher.follow("sans liste de mots", "Nouveau concours")
    expect(teacher.speech).to_contain_text("repartent de zéro")
    teacher.button("Lancer le concours").click()
    expect(page.get_by_role("dialog")).to_contain_text("cagnottes reviennent")
    teacher.agree("6e B", "Lancer")
    expect(page.locator(".ranks strong")).to_have_text(["100 €", "100 €"])
    room.adjust("Noé", 5)
    teacher.confirm("Terminer maintenant", "6e B", "Terminer")
    teacher.confirm("Revenir au jeu libre", "6e B", "Jeu libre")
    teacher.sees("Nouveau concours")
    assert lea.play("/rpg/battles")["status"] == "playing"

    room.change(stalls=["duel"])
    teacher.menu("Bilan")
    expect(page.locator(".ranks li")).to_have_text(["1Noé105 €", "2Léa100 €"])
    expect(page.locator(".part", has_text="Duel")).to_contain_text("Pas au classement : Léa, Noé")


def test_a_class_and_a_contest_in_firefox(sqlite_site, tmp_path):
    server = sqlite_site.serve(public_url=PUBLIC_URL)
    with french_screen() as screen, firefox_on(screen, tmp_path) as firefox:
        link = sqlite_site.run_in_process("host-link").stdout
        firefox.open(f"{server.url}/hote#{link.split('#')[1].strip()}")
        screen.focus_the_browser()
        for field, keys, buttons, part, text in (
            ("[name=title]", "r e n a r d", ["Créer la classe"], "h1", "Élèves"),
            ("textarea", "z o eacute", ["Lire", "Inscrire ces"], ".slip", "zoé"),
            (None, None, ["Ensuite"], "h1", "Nouveau concours"),
            ("textarea", "f dead_circumflex e t e", ["Lire"], ".lines", ""),
            (".lines input + input", "o u i", ["Lancer le"], ".progress", "zoé"),
            (None, None, ["Bilan"], ".word-bars", "fête"),
        ):
            if field:
                firefox.focus(field)
                screen.strike(keys)
            for button in buttons:
                firefox.click(button)
            firefox.shows(part, text)
    with Room.at(f"{server.url}/rooms/renard") as room:
        assert room.api.read("/room")["season"]["word_count"] == 1
