"""The list of classes, and a class's settings."""

import re

from playwright.sync_api import expect

from tests.support.api import PASSWORD, Api, ok, refusal
from tests.support.pages import Page
from tests.support.site import Site
from tests.web.host.teacher import PUBLIC_URL
from tests.web.room import HOST_KEY, Room


def test_a_stall_that_the_page_does_not_know_is_shown_and_stays_open(teacher_of, new_class, server):
    """The answers are those of a server that has a fifth game, and has opened no other."""
    room, saved = new_class(title="Fléchettes"), []

    def open_darts_alone(route):
        answer = route.fetch().json()
        for each in answer.get("items", [answer]):
            each["stalls"] = ["darts"]
        route.fulfill(json=answer)

    def save(route):
        saved.append(route.request.post_data_json["stalls"])
        route.fulfill(json={"room": room.api.read("/room")})

    with Room.at(server.url) as main:
        teacher = teacher_of(main)
        page = teacher.page
        page.route(re.compile(r"/(room|host/rooms\?.*)$"), open_darts_alone)
        page.route("**/host/room", save)
        teacher.come_in("Mes classes")
    page.get_by_role("link", name="Fléchettes darts").click()
    teacher.menu("Réglages")
    assert page.url.startswith(room.url)
    page.get_by_label("Duel").check()
    teacher.press("Enregistrer")
    teacher.menu("Concours", "Nouveau concours")
    teacher.paste("chat : Il miaule")
    teacher.confirm("Lancer le concours", "Fléchettes", "Lancer")
    teacher.sees("Concours")
    assert saved == [["darts", "duel"], ["darts", "pendu"]]
    room.new_season()
    teacher.go("projecteur", "Fléchettes")


def test_settings_leave_alone_what_was_changed_on_another_device(teacher_of, new_class):
    room = new_class(closed=False, stalls=["slots", "pendu"])
    teacher = teacher_of(room).come_in()
    page = teacher.page
    teacher.menu("Réglages")
    elsewhere = {"closed": True, "boards": "hosts", "stalls": ["pendu"]}
    room.change(**elsewhere)
    page.get_by_label("Nom de la classe").fill("6e Bleue")
    teacher.press("Enregistrer")
    assert room.api.read("/room").items() >= (elsewhere | {"title": "6e Bleue"}).items()
    expect(page.get_by_label("Inscription libre")).not_to_be_checked()

    room.change(stalls=["roulette"])
    page.get_by_label("Duel").check()
    teacher.press("Enregistrer")
    assert room.api.read("/room")["stalls"] == ["roulette", "duel"]


def test_the_offer_to_close_the_main_room_stays_until_it_is_answered(teacher_of, sqlite_site):
    server = sqlite_site.serve(host_key=HOST_KEY, public_url=PUBLIC_URL)
    with Room.at(server.url) as main:
        pc, tablet = teacher_of(main).come_in("Mes classes"), teacher_of(main)
        pc.page.get_by_label("Nom de la classe").fill("6e B")
        pc.press("Créer la classe")
        pc.sees("Élèves")
        pc.follow("Mes classes")
        tablet.come_in("Mes classes").press("La laisser ouverte")
        expect(tablet.page.locator(".alarm")).to_have_count(0)
        assert main.api.read("/room")["closed"] is False

        pc.press("La fermer")
        expect(pc.page.locator(".alarm")).to_have_count(0)
        assert main.api.read("/room")["stalls"] == []
        stray = main.api.post("/players", {"name": "Léa", "password": PASSWORD})
        assert refusal(stray) == (403, "sign_up_closed")
        pc.follow("Gérer la salle d’accueil", "Réglages")
        pc.page.get_by_label("Nom de la classe").fill("Collège")
        pc.press("Enregistrer")
        assert main.api.read("/room")["title"] == "Collège"


def test_a_class_s_own_link_cannot_give_it_another_class_s_name(teacher_of, new_class):
    room, _ = new_class(), new_class(title="CE2 Tilleul")
    teacher = teacher_of(room).follow_link(room.host.play("/host/links")["code"])
    teacher.provokes(409)
    teacher.menu("Réglages")
    teacher.page.get_by_label("Nom de la classe").fill("ce2 tilleul")
    teacher.press("Enregistrer")
    expect(teacher.notices).to_contain_text("déjà")
    assert room.api.read("/room")["title"] == "6e B"


def test_a_class_with_no_casino_is_offered_no_euros(teacher_of, new_class):
    room = new_class()
    room.add("Léa")
    teacher = teacher_of(room).come_in()
    expect(teacher.button("Renommer : Léa")).to_be_visible()
    expect(teacher.page.locator("body")).not_to_contain_text(re.compile("Récompenser|€|API"))


def test_no_two_classes_get_one_name_whatever_its_case(teacher_of, new_class, server):
    with Room.at(server.url) as main:
        teacher = teacher_of(main).come_in("Mes classes")
    page = teacher.page
    # Both are made after the page has read its list.
    new_class(title="CM2 Érable")
    other = new_class(title="CM1")
    page.get_by_label("Nom de la classe").fill("cm2  érable")
    teacher.press("Créer la classe")
    expect(teacher.notices).to_contain_text("« CM2 Érable » existe déjà")

    page.goto(f"{other.url}/hote#reglages")
    page.get_by_label("Nom de la classe").fill("CM2 ÉRABLE")
    teacher.press("Enregistrer")
    expect(teacher.notices).to_contain_text("« CM2 Érable » existe déjà")
    page.get_by_label("Nom de la classe").fill("cm1")
    teacher.press("Enregistrer")
    assert other.api.read("/room")["title"] == "cm1"


def test_a_deleted_class_leaves_the_projector(teacher_of, new_class, server):
    room = new_class()
    screen = teacher_of(room).come_in().projector()
    screen.provokes(404)
    with Room.at(server.url) as main:
        ok(main.host.delete(f"/host/rooms/{room.api.read('/room')['id']}"))
    screen.come_back()
    expect(screen.page.get_by_role("heading")).to_have_text("Adresse introuvable")


def test_deleting_a_class_leads_to_the_others_though_a_poll_learns_of_it_first(
    teacher_of, new_class
):
    room = new_class()
    teacher = teacher_of(room).come_in("Réglages", "reglages")
    teacher.provokes(404)

    def delete_and_hold_the_answer(route):
        route.fetch()
        teacher.come_back()

    teacher.page.route("**/host/rooms/salle-*", delete_and_hold_the_answer)
    teacher.confirm("Supprimer la classe", "6e B", "Supprimer")
    teacher.sees("Mes classes")


def test_an_older_class_is_offered_to_forbid_self_deletion(teacher_of, new_class):
    room = new_class(self_deletion=True)
    room.add("Léa")
    teacher = teacher_of(room).come_in()
    teacher.press("L’interdire")
    expect(teacher.page.locator(".alarm")).to_have_count(0)
    assert room.api.read("/room")["self_deletion"] is False


def test_the_boards_are_hidden_from_pupils_and_shown_again(teacher_of, new_class):
    room = new_class()
    lea = room.add("Léa")
    teacher = teacher_of(room).come_in()
    for is_hidden, status in (True, 403), (False, 200):
        teacher.go("eleves", "Élèves")
        teacher.menu("Réglages")
        teacher.page.get_by_label("Cacher les classements").set_checked(is_hidden)
        teacher.press("Enregistrer")
        assert lea.get("/pendu/board").status_code == status


def test_the_downloaded_backup_moves_a_class_to_a_new_computer_as_the_manual_says(
    teacher_of, sqlite_site, tmp_path
):
    with Room.create(sqlite_site.serve(host_key=HOST_KEY), "cm2") as room:
        password = room.host.play("/host/players", {"name": "Léa"})["password"]
        teacher = teacher_of(room).come_in()
        teacher.menu("Réglages")
        expect(teacher.page.locator(".folder")).to_have_text(str(sqlite_site.folder))
        backup = teacher.downloads("Télécharger une sauvegarde")
    assert re.fullmatch(r"kermesse-\d{4}-\d\d-\d\d\.db", backup.suggested_filename)

    _, *restore = Page("class.md").code("sh")[1].splitlines()[0].split()
    backup.save_as(restore[-1])
    with Site(tmp_path / "new-computer") as new:
        # Installing it has started it once.
        new.open()
        new.close()
        assert new.run_in_process(*restore).returncode == 0
        Api(new.open().client, prefix="/rooms/cm2").sign_in("Léa", password)
