"""A room with some stalls closed, and a word contest as a pupil lives it."""

import re

from playwright.sync_api import expect

from tests.web.visitor import HEADINGS, LAPTOP, PHONE, POLL_MS, SIDEWAYS, SMALL_PHONE

CASINO = re.compile(r"€|argent|solde|cagnotte|casino|machine|roulette|\bAPI\b", re.I)
WORDS = {
    "sœur": "<b>La fille</b> de mes parents",
    "Noël": "Le 25 décembre",
    "s'il vous plaît": None,
}


def test_only_open_stalls_show_and_no_money_without_the_casino(visit, new_room):
    room = new_room(stalls=["pendu", "duel"])
    ada = visit(room).open()
    ada.provokes(403, 404)
    page = ada.page
    page.get_by_label("Première visite").check()
    assert not CASINO.search(page.inner_text("body"))
    ada.enter("Ada")
    ada.sees("Bienvenue")
    for view, heading in HEADINGS.items():
        ada.go(view, "Bienvenue" if CASINO.search(view) else heading)
        assert not CASINO.search(page.inner_text("body")), view
    ada.go("classement?jeu=casino", "Classement")
    expect(page.locator(".tabs label")).to_have_text(["Pendu", "Duel"])
    expect(page.get_by_label("Pendu")).to_be_checked()

    ada.go("duel")
    ada.press("Nouveau duel")
    ada.stop_the_clock()
    room.change(stalls=["pendu", "roulette"])
    ada.press("Attaquer")
    expect(ada.notices.locator("p")).to_contain_text(["Stands ouverts : Roulette, Pendu."])
    expect(page.locator(".booth h2")).to_have_text(["Roulette", "Pendu"])
    expect(ada.balance).to_be_visible()


def test_a_word_contest_is_played_to_its_last_word_and_gives_their_spelling(visit, new_room):
    room = new_room(stalls=["pendu"], seed="lundi")
    ada = visit(room, size=PHONE).arrive("pendu")
    page, tally = ada.page, ada.page.locator(".tally div")
    room.new_season(3600, words=[{"word": word, "clue": clue} for word, clue in WORDS.items()])
    page.clock.fast_forward(POLL_MS)
    expect(ada.notices.locator("p")).to_contain_text(["Un concours commence au pendu, en 3 mots !"])
    # A seeded room deals everyone the same order.
    scout, order = room.add("Éclaireur"), []
    for _ in WORDS:
        game = scout.play("/pendu/games")
        order.append(scout.play(f"/pendu/games/{game['id']}/forfeit")["as_written"])

    ada.press("Premier mot")
    expect(page.locator(".clue")).to_have_text(WORDS[order[0]] or "")
    ada.type("z")
    ada.press("Voir une lettre")
    page.get_by_label("Le mot entier").press_sequentially(f"{order[0]}\n")
    expect(ada.speech).to_contain_text(f"« {order[0]} »")
    expect(tally).to_have_text(["Mot1 sur 3", "Trouvés1", "Pénalités2 / 10"])
    expect(page.locator(".ends button")).to_have_text(["Mot suivant"])
    assert not re.search("niveau|point", page.inner_text("body"), re.I)

    # The second word is played on another device.
    ada.api.play(f"/pendu/games/{ada.api.play('/pendu/games')['id']}/guesses", {"word": order[1]})
    ada.press("Mot suivant")
    expect(page.locator(".clue")).to_have_text(WORDS[order[2]] or "")
    expect(tally).to_have_text(["Mot3 sur 3", "Trouvés2", "Pénalités0 / 10"])
    ada.press("Abandonner")
    ada.answer("Oui")

    def sees_the_report():
        expect(page.locator(".report h2")).to_have_text("Vos mots 2 trouvés sur 3, 2 pénalités")
        expect(page.locator(".report b")).to_have_text(order)
        expect(page.locator(".report span")).to_have_text(["2 pénalités", "sans faute", "raté"])

    sees_the_report()
    assert ada.has_in_sight(page.locator(".report h2"))
    room.end_season(in_seconds=0)
    ada.come_back()
    ada.sees("Concours terminé")
    sees_the_report()
    ada.press("Voir le classement")
    expect(page.locator(".ranks li")).to_have_text(["Place 1Adavous2 mots, 2 pénalités"])


def test_on_any_screen_a_new_word_shows_its_clue_and_keys_and_then_the_way_on(ada_at):
    ada = ada_at("pendu", title="6e B")
    page = ada.page
    words = ["sœur", "cœur", "vœux", "nœud", "bœuf"]
    ada.room.new_season(words=[{"word": word, "clue": "Deux voyelles collées"} for word in words])
    ada.come_back()
    expect(ada.notices).to_contain_text("Un concours commence")
    expect(ada.notices).not_to_contain_text("€")
    for size in (PHONE, SMALL_PHONE, SIDEWAYS, LAPTOP):
        ada.resize(size)
        ada.scroll_to_the_end()
        ada.press("Premier mot" if size == PHONE else "Mot suivant")
        for part in (page.locator(".clue"), ada.button("w"), ada.button("Proposer")):
            assert ada.has_in_sight(part), (part, size)
        ada.type("oeuscvnbrxdf")
        for part in (page.locator(".tiles"), ada.button("Mot suivant")):
            assert ada.has_in_sight(part), (part, size)
        ada.sees_word(ada.api.read("/pendu/games")["items"][0]["as_written"])

    for view, games_left in (("pendu", ""), ("", ""), ("duel", "Reste 5 duels")):
        ada.go(view)
        expect(page.locator("#games-left")).to_have_text(games_left)


def test_the_word_in_play_when_time_runs_out_stays_secret_and_can_be_resumed(visit, new_room):
    room = new_room()
    room.new_season(words=[{"word": "Noël", "clue": "Le 25 décembre"}])
    ada = visit(room).arrive("pendu")
    ada.press("Premier mot")
    ada.type("e")
    room.end_season(in_seconds=0)
    ada.come_back()
    when = "Ce mot s’affichera après le lancement d’un autre concours."
    expect(ada.page.locator(".report li")).to_have_text([f"_ _ ë _pas fini{when}Le 25 décembre"])

    room.end_season(in_seconds=300)
    ada.come_back()
    expect(ada.notices).to_contain_text("Le concours reprend !")
    ada.sees("Pendu")
    ada.type("nol")
    expect(ada.page.locator(".report li")).to_have_text(["Noëlsans fauteLe 25 décembre"])


def test_no_rank_shows_where_the_boards_are_hidden(ada_at):
    ada = ada_at("classement")
    ada.provokes(403)
    rank = re.compile(r"classement|\d\w+ place", re.I)
    ada.room.change(boards="hosts")
    ada.come_back()
    ada.sees("Bienvenue")
    assert not rank.search(ada.page.inner_text("body"))

    ada.room.new_season(words=[{"word": "bal"}])
    ada.go("pendu")
    ada.press("Premier mot")
    ada.type("bal")
    expect(ada.page.locator(".ends")).to_have_text(re.compile("sans faute$"))
    ada.room.end_season(in_seconds=0)
    ada.come_back()
    ada.sees("Concours terminé")
    assert not rank.search(ada.page.inner_text("body"))


def test_a_stall_that_the_page_does_not_know_is_left_out(visit, new_room):
    def add_a_stall(route):
        room = route.fetch().json()
        route.fulfill(json=room | {"stalls": [*room["stalls"], "flechettes"][-shown:]})

    ada = visit(new_room(stalls=["slots"]))
    ada.page.route("**/room", add_a_stall)
    shown = 2
    ada.arrive()
    expect(ada.page.locator(".booth h2")).to_have_text(["Machine à sous"])
    for view in ("classement", "cagnotte", "chances"):
        ada.go(view)
    shown = 1
    ada.go("classement", "Bienvenue")
    expect(ada.page.locator(".square")).to_contain_text("Aucun stand")
    ada.page.unroute_all(behavior="wait")
