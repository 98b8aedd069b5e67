"""Links, keys, and how long a sign-in lasts."""

import re

from playwright.sync_api import expect

from tests.support.api import Api, refusal
from tests.support.waiting import eventually
from tests.web.host.teacher import PUBLIC_URL
from tests.web.network import LostRequests
from tests.web.room import HOST_KEY, Room


def code_for(room):
    return room.host.play("/host/links")["code"]


def tokens_sent(teacher):
    reads = (sent for sent in teacher.record.requests if sent.url.endswith("/host/address"))
    return {sent.headers["authorization"].removeprefix("Bearer ") for sent in reads}


def type_at_the_door(teacher, secret):
    teacher.page.get_by_label("Votre lien").fill(secret)
    teacher.press("Entrer")


def after_a_restart(teacher, heading):
    teacher = teacher.restart_browser()
    teacher.sees(heading)
    return teacher


def test_a_colleague_s_link_opens_one_class_until_it_is_replaced(teacher_of, new_class, server):
    room, other = new_class(), new_class()
    teacher = teacher_of(room).come_in("Réglages", "reglages")
    teacher.confirm("Créer un lien", "6e B", "Créer le lien")
    link = teacher.page.get_by_label("À envoyer").input_value()
    address, code = link.split("#code=")
    assert address.replace(PUBLIC_URL, server.url) == f"{room.url}/hote"

    colleague = teacher_of(room)
    colleague.provokes(401)
    for url, offered in (room.url, "clé€"), (other.url, code), (server.url, code):
        colleague.page.goto(f"{url}/hote#code={offered}")
        expect(colleague.speech).to_contain_text("n’est pas celui de cette page")
        assert colleague.page.url == f"{url}/hote"
    colleague.page.goto(f"{room.url}/hote")
    type_at_the_door(colleague, link)
    colleague.menu("Réglages")
    expect(colleague.button("Supprimer")).to_have_count(0)
    colleague.page.get_by_label("Roulette").check()
    colleague.page.get_by_label("Duel").uncheck()
    colleague.press("Enregistrer")
    assert room.api.read("/room")["stalls"] == ["roulette", "pendu"]

    code_for(room)
    colleague.press("Enregistrer")
    expect(colleague.speech).to_contain_text("a pris fin")


def test_leaving_ends_the_sign_in_of_every_class_in_every_tab(teacher_of, new_class):
    first, second = new_class(), new_class()
    codes = [code_for(first), code_for(second)]
    teacher = teacher_of(first).follow_link(codes[0])
    teacher.provokes(401)
    other_tab = teacher.another_tab("reglages", "Réglages")
    teacher.room = second
    teacher.follow_link(codes[1])
    tokens = tokens_sent(teacher)
    hosts = [Api(room.api.client, token) for room in (first, second) for token in tokens]
    assert sum(host.get("/host/players").is_success for host in hosts) == 2

    teacher.leave()
    other_tab.sees("Organiser")
    eventually(lambda: not any(host.get("/host/players").is_success for host in hosts))
    teacher.page.go_back()
    teacher.sees("Organiser")
    assert teacher.page.url == f"{first.url}/hote"
    teacher.follow_link(codes[1], "Organiser")
    expect(teacher.speech).to_contain_text("a déjà servi")


def test_leaving_keeps_no_pupil_s_name_in_any_tab(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    [password] = teacher.enrol("Quitterie").values()
    teacher.menu("Élèves")
    teacher.press("Ajouter une liste")
    teacher.paste("Wenceslas")
    other_tab = teacher.another_tab("eleves", "Élèves")
    other_tab.follow("Quitterie", "Fiche d’élève")
    other_tab.leave()
    teacher.sees("Organiser")
    for tab in teacher, other_tab:
        assert not re.search(f"Quitterie|Wenceslas|{password}", tab.stored() + tab.page.url)


def test_leaving_works_while_the_server_is_away(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    [token] = tokens_sent(teacher)
    LostRequests(teacher, "/host/sign-ins/current")
    teacher.leave()
    assert token not in teacher.stored()


def test_a_spent_link_does_not_stop_the_browser_that_it_let_in(teacher_of, new_class):
    room = new_class()
    code = code_for(room)
    teacher = teacher_of(room).follow_link(code)
    teacher.provokes(401)
    teacher.another_tab(f"code={code}", "Élèves")


def test_a_link_s_sign_in_ends_with_the_browser_unless_it_is_asked_to_stay(teacher_of, new_class):
    room = new_class()
    teacher = teacher_of(room).follow_link(code_for(room))
    expect(teacher.notices).to_contain_text("Rester connecté")
    teacher = after_a_restart(teacher, "Organiser")
    teacher.follow_link(code_for(room))
    teacher.page.get_by_label("Rester connecté").check()
    teacher = after_a_restart(teacher, "Élèves")
    teacher.page.get_by_label("Rester connecté").uncheck()
    after_a_restart(teacher, "Organiser")


def test_a_key_is_taken_at_the_door_alone_and_never_stored(teacher_of, new_class, server):
    room = new_class()
    key = room.host.play("/host/key")["key"]
    teacher = teacher_of(room)
    teacher.provokes(401)
    teacher.page.goto(f"{room.url}/hote#key={key}")
    expect(teacher.speech).to_contain_text("il vous en faut un nouveau")
    type_at_the_door(teacher, key[:-1])
    expect(teacher.speech).to_contain_text("pas la bonne")
    teacher.page.get_by_role("checkbox", name="Rester connecté").check()
    type_at_the_door(teacher, key)
    teacher.sees("Élèves")
    assert key not in teacher.stored()
    after_a_restart(teacher, "Élèves")


def test_the_main_room_s_link_opens_that_room_alone(teacher_of, server):
    with Room.at(f"{server.url}/rooms/main") as main:
        teacher = teacher_of(main).come_in("Réglages", "reglages")
        teacher.confirm("Créer un lien", "Créer un lien", "Créer le lien")
        link = teacher.page.get_by_label("À envoyer").input_value()
        colleague = teacher_of(main)
        colleague.page.goto(link.replace(PUBLIC_URL, server.url))
        colleague.sees("Élèves")
        [token] = tokens_sent(colleague)
    assert refusal(Api(server.api.client, token).get("/host/rooms")) == (403, "forbidden")


def test_what_version_1_2_left_in_storage_is_wiped(teacher_of, new_class):
    room = new_class()
    teacher = teacher_of(room)
    teacher.page.goto(f"{room.url}/hote")
    left = {
        "kermesse:/#host-key": HOST_KEY,
        "kermesse:/rooms/6a/#host-key": "a-class-key",
        "kermesse:/rooms/6b/#owed-slips": '[{"name": "Léa"}]',
    }
    teacher.page.evaluate("(left) => Object.assign(localStorage, left)", left)
    teacher.reload()
    teacher.sees("Organiser")
    assert teacher.page.evaluate("Object.keys(localStorage)") == []
