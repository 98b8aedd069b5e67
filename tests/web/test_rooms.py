"""Coming in and leaving, in rooms that may be closed or hold a contest."""

import json
import re

from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.web.room import Room

GREY = "rgb(228, 218, 203)"


def execute(page, operation, game_id=None):
    """Sends an example of Swagger UI as it stands, and gives the answer that it shows."""
    block = page.locator(f'.opblock[id$="-{operation}"]')
    block.locator(".opblock-summary-control").click()
    if game_id:
        block.get_by_placeholder("id", exact=True).fill(game_id)
    with page.expect_response(lambda response: response.request.method == "POST"):
        block.locator("button.execute").click()
    answer = block.locator(".live-responses-table .highlight-code code").inner_text()
    # An open block is drawn again at every change, which is slow.
    block.locator(".opblock-summary-control").click()
    return json.loads(answer)


def test_a_player_signs_up_out_and_in_and_is_sent_back_when_the_token_ends(visit, new_room):
    ada = visit(new_room()).open("machine")
    ada.provokes(401, 409)
    expect(ada.page.get_by_text("De 8 à 128 caractères")).to_be_visible()
    ada.enter("Ada")
    ada.sees("Machine à sous")
    ada.press("Sortir")
    ada.sees("Billetterie")

    ada.reload()
    expect(ada.balance).to_be_hidden()
    ada.enter("ada")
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
        expect(ada.notices).to_contain_text("Veuillez vous connecter.")
        ada.enter("Ada", password)
        ada.sees("Machine à sous")


def test_an_imported_player_is_told_how_to_claim_their_score(visit, server):
    with Room.at(server.url) as main:
        visitor = visit(main).open()
    visitor.provokes(401)
    expect(visitor.page.get_by_text("Inscrivez-vous sous ce nom")).to_be_visible()
    visitor.page.get_by_label("J’ai un compte").check()
    visitor.enter("N'Golo")
    expect(visitor.notices).to_contain_text("Ce nom n’a pas encore de mot de passe")
    visitor.page.get_by_label("Première visite").check()
    visitor.enter("N'Golo")
    expect(visitor.balance).to_have_text("750 €")


def test_a_player_changes_their_password_and_deletes_their_account(ada_at):
    ada = ada_at("")
    ada.provokes(403)
    ada.follow("Mon compte")
    ada.page.get_by_label("Nouveau mot de passe").fill("pomme d'amour")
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
    assert ada.room.api.read("/players")["total"] == 0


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
    ada.press("Sortir")

    ada.room = open_room
    ada.open().sees("Bienvenue, Ada")


def test_a_board_left_open_goes_away_when_its_room_is_closed(visit, new_room):
    room = new_room()
    room.add("Zoé")
    screen = visit(room).open("classement")
    screen.provokes(401)
    expect(screen.page.locator(".ranks")).to_contain_text("Zoé")
    room.change(closed=True)
    screen.page.clock.fast_forward(15_000)
    screen.sees("Billetterie")


def test_a_contest_shows_its_games_left_and_counts_down_by_the_server_s_clock(ada_at):
    ada = ada_at("pendu", words=["bal"])
    timer, games_left = ada.page.get_by_role("timer"), ada.page.locator("#games-left")
    ada.room.new_season(seconds=3 * 3600 + 1800, games_each=1)
    # The computer's clock is now a day ahead.
    ada.page.clock.fast_forward("24:00:00")
    expect(timer).to_have_text(re.compile(r"Fin dans 3:(29|30):\d\d"))
    expect(games_left).to_have_text("Reste 1 pendu et 1 duel")

    ada.press("Nouvelle partie")
    expect(games_left).to_have_text("Reste 0 pendu et 1 duel")
    ada.type("bal")
    expect(ada.page.get_by_text("Vous avez joué toutes vos parties.")).to_be_visible()
    expect(ada.button("Nouvelle partie")).to_be_disabled()
    expect(ada.button("Niveau suivant")).to_be_hidden()

    ada.room.new_season(seconds=1)
    ada.until(lambda: ada.api.post("/casino/slots/spin").status_code == 409)
    ada.come_back()
    ada.until(lambda: timer.inner_text() == "Concours terminé", skipping_ms=1000)
    ada.go("duel")
    expect(ada.page.locator(".duel .advice")).to_have_text("Le concours est terminé.")
    expect(ada.button("Nouveau duel")).to_be_disabled()
    expect(ada.button("Nouveau duel")).to_have_css("background-color", GREY)


def test_swagger_ui_plays_its_examples_and_keeps_a_token_for_each_room(visit, new_room):
    room, other_room = new_room(), new_room()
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
    page.goto(f"{room.url}/docs/")
    game = execute(page, "start_game")
    assert execute(page, "make_guess", game["id"])["game"]["tried"] == ["e"]
    assert room.api.read("/players")["total"] == 1
