"""The odds, the wallet, the refill and the boards show true figures."""

from decimal import Decimal
from pathlib import Path

from playwright.sync_api import expect

from tests.web.network import LateAnswers, LostRequests
from tests.web.room import HOST_KEY, SHORT_DUEL, Room, pocket, reels, seed_for
from tests.web.visitor import LAPTOP, POLL_MS, SMALL_PHONE

LONG_NAME = "Marie-Bernadette de la Fontaine"
ARE_LAST_WORDS_WHOLE = """all => all.map((name) => {
    const word = new Range();
    word.selectNodeContents(name.firstChild);
    word.setStart(name.firstChild, name.textContent.lastIndexOf(" ") + 1);
    return word.getClientRects().length === 1 && name.scrollWidth <= name.clientWidth;
})"""


def win_pendu(api, word):
    api.play(f"/pendu/games/{api.play('/pendu/games')['id']}/guesses", {"word": word})


def win_duel(api):
    battle = api.play("/rpg/battles")
    for _ in range(2):
        api.play(f"/rpg/battles/{battle['id']}/turns", {"action": "attack"})


def test_the_odds_give_each_side_s_advantage_and_the_chances_of_winning(visit, new_room):
    room = new_room(rules={"slots": {"stake": 0.5, "jackpot": 0.5}, "rpg": {"attack": [2, 9]}})
    ada = visit(room).open("chances")
    slots, roulette = ada.page.locator(".card.slots"), ada.page.locator(".card.roulette")
    expect(slots).to_contain_text("2,78 € Avantage à la maison : 97,22 % de la mise")
    expect(slots).to_contain_text("1 sur 36")
    for figure in ("30 € Avantage à la maison : 70 % de la mise", "1 sur 50", "24 sur 50"):
        expect(roulette).to_contain_text(figure)
    expect(ada.page.locator(".card.duel")).to_contain_text("2 à 9")
    for jackpot, verdict in ((500, "Avantage à vous : 1 288,89 % de"), (36, "Jeu équitable")):
        room.change(rules={"slots": {"jackpot": jackpot}})
        ada.page.clock.fast_forward(POLL_MS)
        expect(slots).to_contain_text(verdict)


def test_the_whole_history_can_be_read_and_its_peak_is_true(visit, new_room):
    room = new_room(seed=seed_for(reels(2, 5, 4), pocket(13)))
    api = room.api.sign_up("Ada")
    api.play("/casino/slots/spin")
    api.play("/casino/roulette/bets", {"stake": 10, "number": 7})
    room.adjust("Ada", 1925, "<b>Premier prix</b>")
    room.adjust("Ada", -1900)
    for _ in range(106):
        api.play("/casino/roulette/bets", {"stake": "0.01", "number": 7})
    balances = [Decimal(entry["balance"]) for entry in reversed(api.read_all("/me/ledger"))]

    ada = visit(room).arrive("cagnotte", api=api)
    expect(ada.page.locator("figcaption")).to_contain_text("Au plus haut : 2 019 €.")
    expect(ada.page.locator(".scale span")).to_have_text(["2 200 €", "1 100 €", "0 €"])
    points = ada.page.locator("polyline").get_attribute("points").split()
    assert [round(2200 - 22 * Decimal(point.split(",")[1]), 2) for point in points] == balances

    rows = ada.page.locator(".entries li")
    expect(ada.page.locator(".pager")).to_contain_text("1 à 10 sur 111")
    ada.go("cagnotte?page=10", "Ma cagnotte")
    ada.press("Plus anciens")
    ada.reload()
    expect(rows.nth(7)).to_contain_text("+1 925 €<b>Premier prix</b>Solde 2 019 €")
    expect(rows.nth(8)).to_contain_text("−5 €Mise 10 € sur le 7, le 13 sortSolde 94 €")
    expect(rows.nth(9)).to_contain_text("−1 €Mise 1 €, tirage 2-5-4Solde 99 €")
    ada.press("Plus anciens")
    expect(rows).to_contain_text(["Cadeau de bienvenue"])
    expect(ada.button("Plus anciens")).to_be_disabled()

    # Another device plays, and ends on the same balance.
    before = api.balance
    spun = api.play("/casino/slots/spin")
    room.adjust("Ada", str(Decimal(before) - Decimal(spun["balance"])))
    ada.page.clock.fast_forward(POLL_MS)
    expect(ada.page.locator(".pager")).to_contain_text("111 à 113 sur 113")
    expect(ada.page.locator(".tally dd").first).to_have_text("2")


def test_a_room_with_no_stall_shows_the_history_of_a_site_s_own_games(visit, sqlite_site):
    server = sqlite_site.uvicorn(
        "site_games:games", "--app-dir", Path(__file__).parent, host_key=HOST_KEY
    )
    with Room.at(server.url) as room:
        room.change(closed=True, stalls=[])
        api = room.add("Ada")
        ada = visit(room).open(f"token={api.token}")
        expect(ada.balance).to_be_hidden()
        api.play("/de")
        assert api.post("/panne").status_code == 409
        won, cut_short = (api.play("/cartes")["id"] for _ in range(2))
        api.play(f"/cartes/{won}")
        room.new_season(keep_balances=True)

        ada.come_back()
        ada.follow("Cagnotte", "Ma cagnotte")
        ada.reload()
        rows = ada.page.locator(".entries li")
        expect(rows.locator("bdi")).to_have_text(
            [*["<b>Cartes</b>"] * 4, "Panne", "<b>Dé</b>", "Cadeau de bienvenue"]
        )
        expect(rows).to_contain_text(
            [
                f"+3 €Partie {cut_short[:8]}, interrompue, mise rendueSolde 109 €",
                f"+9 €Partie {won[:8]}, mise 3 €, gain 12 €Solde 106 €carte : as",
                f"−3 €Partie {cut_short[:8]}, mise 3 €Solde 97 €carte : roi",
                "0 €Tour annulé : rien n’a été miséSolde 103 €",
                "+3 €Mise 2 €, gain 5 €Solde 103 €<i>faces</i> : 6, 6 · double : oui · récit : aa",
            ]
        )
        expect(rows.nth(5)).to_contain_text("aa…")
        expect(ada.page.get_by_role("link", name="Documentation")).to_be_hidden()
        ada.page.close()


def test_a_round_that_breaks_even_is_neither_red_nor_green(ada_at):
    ada = ada_at("roulette", rules={"roulette": {"parity_multiplier": 1}}, seed=seed_for(pocket(9)))
    ada.press("Lancer")
    ada.room.adjust("Ada", -1)
    ada.go("cagnotte")
    amounts = ada.page.locator(".entries strong")
    expect(amounts).to_have_text(["−1 €", "0 €", "+100 €"])
    colours = amounts.evaluate_all("all => all.map((amount) => getComputedStyle(amount).color)")
    assert len(set(colours)) == 3


def test_a_board_keeps_a_long_surname_whole(visit, new_room):
    room = new_room()
    for change, name in enumerate(("Noé Roy", "Hery Rakotondrazafinirina", "Zoé Vidal"), 1):
        room.add(name, change)
    screen = visit(room).open("classement")
    surnames = screen.page.get_by_text("Rakotondrazafinirina")
    for size in (SMALL_PHONE, LAPTOP):
        screen.resize(size)
        assert surnames.evaluate_all(ARE_LAST_WORDS_WHOLE) == [True, True], size


def test_a_history_that_is_only_partly_read_says_so(visit, new_room):
    room = new_room()
    api = room.api.sign_up("Ada")
    for change in (900, -990, *[1] * 10):
        room.adjust("Ada", change)
    ada = visit(room)
    # With one entry to a request, thirteen make a long history.
    ada.page.route(
        "**/me/ledger?*",
        lambda route: route.continue_(url=route.request.url.replace("limit=100", "limit=1")),
    )
    ada.arrive("cagnotte", api=api)
    caption = ada.page.locator("figcaption")
    expect(caption).to_have_text(
        "Vos 10 derniers mouvements seulement. Au plus bas : 11 €. Au plus haut : 20 €."
    )
    ada.press("Remonter plus loin")
    expect(caption).to_have_text(
        "Votre solde depuis le début. Au plus bas : 10 €. Au plus haut : 1 000 €."
    )


def test_the_refill_is_offered_only_when_it_would_be_accepted(ada_at):
    rules = {"starting_balance": 5, "refill": 20, "refill_every_hours": 3}
    ada = ada_at("roulette", rules={"players": rules})
    refill = ada.button("Recharger à 20 €")
    ada.press("Recharger à 20 €")
    expect(ada.balance).to_have_text("20 €")
    expect(refill).to_be_hidden()
    ada.room.adjust("Ada", -15)
    ada.page.clock.fast_forward(15_000)
    expect(ada.balance).to_have_text("5 €")
    expect(ada.page.locator(".refill")).to_contain_text("Prochaine recharge dans 3 h 00.")
    expect(refill).to_be_disabled()

    ada.room.change(rules={"players": rules | {"refill_every_hours": 0.0001}})
    ada.until(lambda: ada.api.read("/me")["can_refill"])
    ada.page.clock.fast_forward(POLL_MS)
    expect(refill).to_be_enabled()
    ada.press("Recharger à 20 €")
    expect(ada.balance).to_have_text("20 €")


def test_a_board_pages_finds_a_name_and_shows_names_as_text(visit, new_room, shared_site):
    room = new_room()
    names = ["Victor Hugo", "Martin Léa", *(f"Forain {number}" for number in range(3, 106))]
    for number, name in enumerate(names, 1):
        room.add(name, 1000 - number)
    room.add("Gras", 1900)
    # No such name can sign up, but the page must not count on that.
    shared_site.sql("UPDATE players SET name = '<b>Gras</b>' WHERE name = 'Gras'")
    ada = visit(room).arrive()
    ada.provokes(404)
    for change, place in ((5000, "1re place"), (-5000, "107e place")):
        room.adjust("Ada", change)
        ada.come_back()
        expect(ada.page.locator(".square")).to_contain_text(place)
    ada.follow("107e place", "Classement")
    rows, marked = ada.page.locator(".ranks li"), ada.page.locator(".ranks [aria-current]")
    expect(rows.first).to_contain_text("<b>Gras</b>2 000 €")
    expect(marked).to_have_text("Place 107Adavous100 €")
    expect(ada.speech).to_have_text("Vous êtes à la 107e place, sur 107 joueurs.")

    ada.go("classement?page=8", "Classement")
    late = LateAnswers(ada, "/players")
    for _ in range(3):
        ada.button("Suivants").click()
    late.strikes().deliver()
    expect(ada.page.locator(".pager")).to_contain_text("101 à 107")
    ada.reload()
    expect(rows).to_have_count(7)
    expect(rows.first).to_have_text("Place 101Forain 1001 000 €")
    expect(ada.button("Suivants")).to_be_disabled()

    for sought, news, first in (
        ("Zoé", "« Zoé » n’est pas dans ce classement.", None),
        ("hugo", "1 nom pour « hugo », sur 107 joueurs.", "Place 2Victor Hugo1 099 €"),
        ("Lea Martin", "1 nom pour", "Place 3Martin Léa1 098 €"),
        ("forain", "103 noms pour", "Place 4Forain 31 097 €"),
    ):
        ada.page.get_by_role("searchbox").fill(sought)
        ada.press("Chercher")
        expect(ada.speech).to_contain_text(news)
        expect(rows.first).to_have_text([first] if first else [])
    ada.go("classement?nom=forain&page=11", "Classement")
    expect(ada.page.locator(".pager")).to_contain_text("101 à 103 sur 103")

    ada.page.get_by_role("searchbox").fill("")
    ada.page.get_by_label("Duel").check()
    expect(ada.speech).to_contain_text("Il faut avoir gagné un duel pour y figurer.")


def test_three_boards_and_past_seasons_refresh_by_themselves_on_a_projector(visit, new_room):
    room = new_room(words=["bal"], rules={"rpg": SHORT_DUEL})
    marie, bob, zoe = room.add(LONG_NAME, 50), room.add("Bob", 50), room.add("Zoé")
    win_pendu(zoe, "bal")
    win_duel(bob)
    screen = visit(room, size=(1920, 1080)).open("classement")
    page, rows = screen.page, screen.page.locator(".ranks li")
    expect(page.locator(".step")).to_have_text([f"Bob{LONG_NAME}1", "Zoé3"])
    names = page.locator("main bdi")
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")

    page.get_by_label("Pendu").check()
    expect(rows).to_have_text(["Place 1Zoé6 points"])
    page.get_by_label("Duel").check()
    screen.reload()
    expect(rows).to_have_text(["Place 1Bob1 victoire"])
    win_duel(marie)
    win_duel(marie)
    page.clock.fast_forward(POLL_MS)
    expect(rows).to_have_text([f"Place 1{LONG_NAME}2 victoires", "Place 2Bob1 victoire"])

    lost = LostRequests(screen, "/board")
    warning = page.get_by_text("Rien n’a pu être lu depuis")
    screen.until(warning.is_visible, skipping_ms=1500)
    expect(rows).to_have_count(2)
    page.get_by_label("Pendu").check()
    expect(rows).to_have_count(0)
    lost.mend()
    room.new_season()
    screen.come_back()
    expect(page.get_by_label("Concours")).to_be_visible()
    expect(screen.speech).to_have_text("Personne n’est classé.")
    expect(warning).to_be_hidden()
    page.get_by_label("Concours").select_option("Avant les concours")
    screen.reload()
    expect(rows).to_have_text(["Place 1Zoé6 points"])
