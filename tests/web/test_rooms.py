"""Coming in and leaving, in rooms that may be closed or hold a contest."""

import json

from playwright.sync_api import expect

from tests.support.api import PASSWORD, Api
from tests.web.network import LateRequests
from tests.web.room import HOST_KEY, Room
from tests.web.visitor import POLL_MS, Visitor


def execute(page, operation, game_id=None):
    """Sends an example of Swagger UI as it stands, and gives the answer that it shows."""
    block = page.locator(f'.opblock[id$="-{operation}"]')
    block.locator(".opblock-summary-control").click()
    if game_id:
        block.get_by_placeholder("id", exact=True).fill(game_id)
    with page.expect_response(lambda response: response.request.method == "POST"):
        block.locator("button.execute").click()
    return json.loads(block.locator(".live-responses-table .highlight-code code").inner_text())


def test_a_player_signs_up_out_and_in_and_is_told_why_when_the_token_ends(visit, new_room):
    ada = visit(new_room()).open("machine")
    ada.provokes(401, 404, 409)
    ada.enter("Ada")
    expect(ada.notices).to_contain_text("Pour créer un compte, choisissez « Première visite »")
    ada.page.get_by_label("Première visite").check()
    expect(ada.page.get_by_text("De 8 à 128 caractères")).to_be_visible()
    for name, kind in (("Afficher", "text"), ("Cacher", "password")):
        ada.press(name)
        expect(ada.page.get_by_label("Mot de passe")).to_have_attribute("type", kind)
    ada.enter("Ada")
    ada.sees("Machine à sous")
    ada.press("Sortir")
    ada.sees("Billetterie")

    ada.reload()
    expect(ada.balance).to_be_hidden()
    ada.sign_up("ada")
    expect(ada.notices).to_contain_text("Ce nom est déjà pris.")
    ada.page.get_by_label("J’ai un compte").check()
    ada.enter("ada", "pas le bon")
    expect(ada.notices).to_contain_text("Nom ou mot de passe incorrect.")
    ada.enter("ada")
    ada.sees("Machine à sous")
    expect(ada.page.locator("#player-name")).to_have_text("Ada")

    for notice_it in (lambda: ada.press("Jouer"), ada.reload):
        password = ada.room.host.play("/host/players/Ada/password")["password"]
        notice_it()
        ada.sees("Billetterie")
        expect(ada.notices).to_contain_text("votre mot de passe a changé")
        ada.enter("Ada", password)
        ada.sees("Machine à sous")


def test_a_game_that_the_server_closed_is_not_said_to_be_given_up(ada_at, shared_site):
    ada = ada_at("")
    ada.provokes(401)
    for path in ("/pendu/games", "/rpg/battles"):
        ada.api.play(path)
    assert shared_site.run("renew-secrets").returncode == 0
    ada.come_back()
    ada.enter("Ada")
    ada.sees("Bienvenue")
    for view in ("pendu", "duel"):
        ada.go(view)
        expect(ada.speech).to_contain_text("Une intervention sur le serveur")
        expect(ada.speech).to_have_attribute("data-mood", "")
    expect(ada.page.locator(".verdict")).to_be_empty()


def test_the_main_room_takes_no_class_s_slip_and_says_how_to_claim_a_score(visit, server, new_room):
    slip = new_room(closed=True).host.play("/host/players", {"name": "Léa"})["password"]
    with Room.at(server.url) as main:
        visitor = visit(main).open()
    visitor.provokes(401, 404)
    visitor.enter("Léa", slip)
    expect(visitor.notices).to_contain_text("Chaque classe a sa propre adresse")
    visitor.sign_up("Léa", slip)
    visitor.answer("je vérifie l’adresse")
    assert visitor.posts("/players") == []

    expect(visitor.page.get_by_text("Inscrivez-vous sous ce nom")).to_be_visible()
    visitor.page.get_by_label("J’ai un compte").check()
    visitor.enter("N'Golo")
    expect(visitor.notices).to_contain_text("Ce nom n’a pas encore de mot de passe")
    visitor.sign_up("N'Golo")
    expect(visitor.balance).to_have_text("750 €")


def test_a_player_changes_their_password_and_deletes_their_account(ada_at):
    ada = ada_at("")
    ada.provokes(403)
    ada.follow("Mon compte")
    ada.page.get_by_label("Nouveau mot de passe").fill("pomme d'amour")
    ada.press("Afficher")
    expect(ada.page.get_by_label("Nouveau mot de passe")).to_have_attribute("type", "text")
    for current, news in (("pas le bon", "incorrect"), (PASSWORD, "Mot de passe changé")):
        ada.page.get_by_label("Mot de passe actuel").fill(current)
        ada.press("Changer le mot de passe")
        expect(ada.notices).to_contain_text(news)

    ada.page.get_by_label("Votre mot de passe").fill("pomme d'amour")
    for choice in ("Non", "Oui"):
        assert ada.posts("/deletion") == []
        ada.press("Supprimer mon compte")
        ada.answer(choice)
    ada.sees("Billetterie")
    expect(ada.notices).to_contain_text("Votre compte est supprimé.")
    assert "compte" not in ada.page.url
    assert ada.room.api.read("/players")["total"] == 0


def test_the_account_view_offers_only_the_forms_that_can_work(visit, new_room):
    room = new_room(self_deletion=False)
    ada = visit(room).arrive("compte")
    expect(ada.page.locator("main h2")).to_have_text(["Changer de mot de passe"])
    room.change(self_deletion=True)
    ada.come_back()
    expect(ada.button("Supprimer mon compte")).to_be_visible()

    ada.go(f"token={room.add('Bob').token}", "Bienvenue, Bob")
    ada.go("compte")
    expect(ada.speech).to_contain_text("pas de mot de passe")
    expect(ada.page.locator("main form")).to_have_count(0)


def test_a_closed_room_has_its_title_no_sign_up_and_a_token_of_its_own(ada_at, new_room):
    ada = ada_at("")
    open_room, ada.room = ada.room, new_room(title="<i>5e B</i>", closed=True)
    password = ada.room.host.play("/host/players", {"name": "Zoé"})["password"]
    ada.open("classement")
    ada.sees("Billetterie")
    expect(ada.page).to_have_title("Billetterie · <i>5e B</i>")
    expect(ada.page.locator("#room")).to_have_text("<i>5e B</i>")
    expect(ada.page.get_by_label("Première visite")).to_be_hidden()
    ada.enter("Zoé", password)
    expect(ada.page.locator(".ranks li")).to_have_text(["Place 1Zoévous100 €"])

    ada.room = open_room
    ada.open().sees("Bienvenue, Ada")


def test_opening_another_s_slip_signs_the_last_pupil_out_at_once(visit, new_room):
    room = new_room(closed=True)
    password = room.host.play("/host/players", {"name": "Noé"})["password"]
    tablet = visit(room).arrive(api=room.add("Zoé"))
    tablet.provokes(401)
    tablet.go("entree?nom=Zo%C3%A9", "Bienvenue, Zoé")

    # The scan opens a tab, on a network too slow to say who is signed in.
    scan = Visitor(tablet.page.context.new_page(), room, tablet.record)
    LateRequests(scan, "/me")
    scan.open("entree?nom=No%C3%A9")
    tablet.sees("Billetterie")
    expect(scan.page.get_by_label("Nom")).to_have_value("Noé")
    scan.page.get_by_label("Mot de passe").press_sequentially("bbbbb-bbbbb\n")
    expect(scan.notices).to_contain_text("comme sur votre billet")
    expect(scan.notices).not_to_contain_text("adresse")
    scan.follow("Stands", "Billetterie")
    tablet.until(lambda: tablet.api.get("/me").status_code == 401)

    tablet.go("entree?nom=No%C3%A9", "Billetterie")
    tablet.page.get_by_label("Mot de passe").press_sequentially(f"{password}\n")
    tablet.sees("Bienvenue, Noé")


def test_the_next_player_does_not_land_on_the_account_view(ada_at):
    ada = ada_at("compte")
    ada.room.api.sign_up("Bob")
    ada.press("Sortir")
    ada.enter("Bob")
    ada.sees("Bienvenue, Bob")


def test_a_token_in_the_address_signs_in_and_leaves_it(visit, new_room):
    room = new_room()
    ada, bob = room.add("Ada"), room.add("Bob")
    visitor = visit(room)
    visitor.provokes(401)
    visitor.open(f"token={ada.token}").sees("Bienvenue, Ada")
    assert visitor.page.url == f"{room.url}/#"
    for _ in range(2):
        visitor.go(f"token={bob.token}", "Bienvenue, Bob")
    assert visitor.page.url == f"{room.url}/#"
    assert bob.get("/me").is_success

    visitor.go("token=abîmé en route", "Kermesse")
    expect(visitor.speech).to_contain_text("Votre lien a pris fin")


def test_a_deleted_room_gives_way_to_a_page_that_leads_to_no_other(ada_at, server):
    ada = ada_at("machine")
    ada.provokes(404)
    ada.stop_the_clock()
    Api(server.api.client, HOST_KEY).delete(f"/host/rooms/{ada.room.api.read('/room')['id']}")
    ada.button("Jouer").click()
    ada.sees("Adresse introuvable")
    expect(ada.page.get_by_role("link")).to_have_count(0)


def test_a_board_left_open_goes_away_when_its_room_is_closed(visit, new_room):
    room = new_room()
    room.add("Zoé")
    screen = visit(room).open("classement")
    screen.provokes(401)
    expect(screen.page.locator(".ranks")).to_contain_text("Zoé")
    room.change(closed=True)
    screen.page.clock.fast_forward(POLL_MS)
    screen.sees("Billetterie")


def test_swagger_ui_plays_its_examples_and_keeps_a_token_for_each_room(visit, new_room):
    room, other_room = new_room(), new_room(title="6e B", closed=True)
    page = visit(room).page
    page.goto(f"{room.url}/docs")
    token = execute(page, "sign_up")["token"]
    page.locator(".auth-wrapper button.authorize").click()
    dialog = page.locator(".modal-ux")
    dialog.locator("input").first.fill(token)
    dialog.locator("button.authorize").first.click()
    dialog.locator("button.btn-done").first.click()

    page.goto(f"{other_room.url}/docs")
    expect(page.locator(".auth-wrapper button.authorize")).to_contain_class("unlocked")
    expect(page.locator(".info .title")).to_contain_text("6e B")
    expect(page.locator(".info")).to_contain_text("sign in with")
    expect(page.locator('[data-path^="/host/rooms"]')).to_have_count(0)
    page.goto(f"{room.url}/docs/")
    game = execute(page, "start_game")
    assert execute(page, "make_guess", game["id"])["game"]["tried"] == ["e"]
    assert room.api.read("/players")["total"] == 1
