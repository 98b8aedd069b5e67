"""No slip is dead without a word, and the host chooses the address that it carries."""

from playwright.sync_api import expect

from tests.support.api import ok
from tests.web.room import HOST_KEY, Room


def test_a_tab_prints_no_slip_whose_password_was_replaced_elsewhere(teacher_of, new_class):
    room = new_class()
    teacher = teacher_of(room).come_in()
    warnings = teacher.page.locator(".alarm")
    first = teacher.enrol("Léa", "Noé", "Zoé")
    teacher.stop_the_clock()
    room.host.play("/host/players/Noé/password")
    teacher.press("Imprimer 3 billets")
    expect(teacher.notices).to_contain_text("viennent de changer")
    expect(teacher.page.get_by_role("dialog")).to_have_count(0)
    assert teacher.sees_slips("Léa", "Zoé") == {name: first[name] for name in ("Léa", "Zoé")}
    expect(warnings).to_contain_text("Il manque 1 billet, pour Noé.")

    other_tab = teacher.another_tab("billets", "Billets")
    other_tab.confirm("Refaire ce qui manque", "Léa, Noé, Zoé", "Refaire")
    second = other_tab.sees_slips("Léa", "Noé", "Zoé")
    teacher.come_back()
    teacher.sees_slips()
    expect(warnings).to_contain_text("pour Léa, Noé, Zoé")
    teacher.press("C’est déjà réglé")
    expect(warnings).to_have_count(0)
    for name, password in second.items():
        room.api.sign_in(name, password)


def test_a_renamed_pupil_s_slip_is_to_be_printed_again(teacher_of, new_class):
    room = new_class()
    teacher = teacher_of(room).come_in()
    page = teacher.page
    passwords = teacher.enrol("Lea", "Noe", "Zoé")
    teacher.print_slips("Oui")
    ok(room.host.request("PATCH", "/host/players/Noe", {"name": "Noah"}))
    teacher.menu("Élèves")
    teacher.press("Renommer : Lea")
    expect(page.get_by_role("dialog")).to_contain_text("ne marcheront plus")
    page.get_by_label("Prénom et nom").fill("Léna")
    teacher.answer("Renommer")
    expect(page.locator(".alarm")).to_contain_text("2 billets à imprimer")
    teacher.press("Voir les billets")
    assert teacher.sees_slips("Léna", "Noah") == {
        "Léna": passwords["Lea"],
        "Noah": passwords["Noe"],
    }

    later = teacher.another_tab("billets", "Billets")
    expect(later.page.locator(".alarm")).to_contain_text("pour Léna, Noah.")


def test_a_slip_renamed_on_one_device_and_printed_on_another_is_missing_on_neither(
    teacher_of, new_class
):
    room = new_class()
    pc = teacher_of(room).come_in()
    [password] = pc.enrol("Lea").values()
    tablet = teacher_of(room).come_in()
    tablet.press("Renommer : Lea")
    tablet.page.get_by_label("Prénom et nom").fill("Léa")
    tablet.answer("Renommer")
    tablet.press("Voir les billets")
    expect(tablet.page.locator(".alarm")).to_contain_text("Il manque 1 billet, pour Léa")
    pc.come_back()
    assert pc.sees_slips("Léa") == {"Léa": password}
    pc.print_slips("Oui")
    expect(pc.speech).to_contain_text("réimprimer")
    tablet.come_back()
    for device in pc, tablet:
        expect(device.page.locator(".alarm")).to_have_count(0)
    room.api.sign_in("Léa", password)


def test_a_roster_brought_again_on_another_device_replaces_no_password(teacher_of, new_class):
    room = new_class()
    password = room.host.play("/host/players", {"name": "Léa"})["password"]
    tablet = teacher_of(room).come_in(view="liste")
    tablet.paste("Léa\nNoé")
    tablet.press("Inscrire ces élèves")
    tablet.sees_slips("Noé")
    room.api.sign_in("Léa", password)


def test_slips_count_as_printed_only_once_the_host_says_so(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    teacher.enrol("Léa", "Noé")
    teacher.print_slips("Pas encore")
    # With nothing stored, as on another device, or in Safari after seven days unused.
    later = teacher_of(teacher.room).come_in("Billets", "billets")
    expect(later.page.locator(".alarm")).to_contain_text("Il manque 2 billets")
    teacher.print_slips("Oui")
    expect(teacher.speech).to_contain_text("réimprimer")
    later.come_back()
    expect(later.page.locator(".alarm")).to_have_count(0)


def test_the_address_that_is_picked_or_typed_is_on_the_slips_and_the_projector(
    teacher_of, sqlite_site
):
    server = sqlite_site.serve(host_key=HOST_KEY)

    def add_an_adapter(route):
        """The machine that runs the tests may have none."""
        choice = {"url": "http://192.0.2.7:8000/rooms/cm2/", "adapter": "Wi-Fi"}
        answer = route.fetch()
        route.fulfill(status=answer.status, json=answer.json() | {"choices": [choice]})

    with Room.create(server, "cm2") as room:
        teacher = teacher_of(room)
        page = teacher.page
        page.route("**/host/address", add_an_adapter)
        teacher.provokes(422)
        teacher.come_in().enrol("Léa")
        screen = teacher.projector()
        expect(page.locator(".address")).to_contain_text("scannez ce code")
        teacher.press("Changer d’adresse")
        page.get_by_label("Wi-Fi").check()
        teacher.answer("Enregistrer")
        expect(page.locator(".slip")).to_contain_text("192.0.2.7:8000/rooms/cm2")
        teacher.print_slips("Oui")

        teacher.press("Changer d’adresse")
        page.get_by_label("Adresse à utiliser").fill("mon ordinateur")
        page.keyboard.press("Enter")
        expect(page.locator("dialog .loss")).to_contain_text("adresse")
        page.get_by_label("Adresse à utiliser").fill("ecole.example:81")
        teacher.answer("Enregistrer")
        expect(page.locator(".slip")).to_contain_text("ecole.example:81/rooms/cm2")
        screen.come_back()
        expect(screen.page.locator(".way-in")).to_have_text("ecole.example:81/rooms/cm2")
        later = teacher.another_tab("billets", "Billets")
        expect(later.page.locator(".alarm")).to_contain_text("pour Léa. L’adresse a changé")
        page.context.close()
