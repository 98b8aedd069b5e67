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
    expect(warnings).to_contain_text("pour Noé. Le mot de passe a été changé ailleurs")

    other_tab = teacher.another_tab("billets", "Billets")
    other_tab.button("Refaire ce qui manque").first.click()
    other_tab.agree("Léa, Zoé", "Refaire")
    for name, password in other_tab.sees_slips("Léa", "Zoé").items():
        room.api.sign_in(name, password)
    teacher.come_back()
    teacher.sees_slips()
    expect(warnings).to_contain_text("pour Léa, Noé, Zoé")
    teacher.press("C’est déjà réglé")
    expect(warnings).to_have_count(0)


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
    expect(later.page.locator(".alarm")).to_contain_text("pour Léna, Noah. Le nom a changé")


def test_slips_count_as_printed_only_once_the_host_says_so(teacher_of, new_class):
    teacher = teacher_of(new_class()).come_in()
    teacher.enrol("Léa", "Noé")
    teacher.print_slips("Pas encore")
    later = teacher.another_tab("billets", "Billets")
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
