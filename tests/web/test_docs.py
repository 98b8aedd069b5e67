"""Swagger UI, and both pages under a path prefix."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect


def execute(page, operation, game_id=None):
    """Sends an operation's example as it stands, and gives the answer that Swagger UI shows."""
    block = page.locator(f'.opblock[id$="-{operation}"]')
    block.locator(".opblock-summary-control").click()
    if game_id:
        block.get_by_placeholder("id", exact=True).fill(game_id)
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        block.get_by_role("button", name="Execute").click()
    assert answer.value.ok, answer.value.text()
    return json.loads(block.locator(".live-responses-table .highlight-code code").inner_text())


def test_swagger_ui_plays_from_sign_up_with_its_examples_as_they_stand(visit, tmp_path):
    ada = visit()
    page = ada.page
    page.goto(f"{ada.server.url}/docs")
    token = execute(page, "sign_up")["token"]
    page.locator(".auth-wrapper").get_by_role("button", name="Authorize").click()
    dialog = page.locator(".modal-ux")
    dialog.get_by_role("textbox").fill(token)
    dialog.locator("button.authorize").click()
    dialog.locator("button.btn-done").click()

    assert len(execute(page, "spin_slots")["reels"]) == 3
    game = execute(page, "start_game")
    assert execute(page, "make_guess", game["id"])["game"]["tried"] == ["e"]
    battle = execute(page, "start_battle")
    assert execute(page, "play_turn", battle["id"])["turns"][0]["action"] == "attack"
    page.locator('[id$="-spin_slots"] .live-responses-table').scroll_into_view_if_needed()
    page.screenshot(path=tmp_path / "swagger.png")


def test_the_page_and_the_docs_stay_under_a_root_path(visit):
    ada = visit(root_path="/fete/jeux")
    origin = urlsplit(ada.server.url).netloc
    ada.page.goto(f"http://{origin}/fete/jeux")
    ada.enter("Zoé")
    ada.sees("Bienvenue, Zoé")
    ada.follow("Machine à sous")
    ada.press("Jouer")
    expect(ada.news).to_contain_text(" - ")

    ada.page.get_by_role("link", name="Documentation").click()
    assert execute(ada.page, "sign_up")["player"]["balance"] == "100.00"
    # The server also answers without the prefix, but a proxy would not.
    urls = [request.url for request in ada.requests if not request.url.startswith("data:")]
    assert [url for url in urls if not url.startswith(f"http://{origin}/fete/jeux")] == []
