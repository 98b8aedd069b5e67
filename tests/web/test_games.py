"""Each game, played to its end in the browser."""

import itertools

from playwright.sync_api import expect

from jeux.rules.draws import casino_draws
from tests.support.waiting import eventually

FIXED_DUEL = """
[rpg]
player_hp = 20
enemy_hp = 14
potions = 1
attack = [7, 7]
enemy_attack = [{blow}, {blow}]
potion = [30, 30]
"""


def arrange_draws(site, low, high, *wanted):
    """Finds a client seed with which the only player's next round draws these numbers."""
    [(server_seed, nonce)] = site.sql("SELECT server_seed, nonce FROM players")
    for client_seed in map(str, itertools.count()):
        draw = casino_draws(server_seed, client_seed, nonce)
        if all(draw(low, high) == number for number in wanted):
            site.sql(f"UPDATE players SET client_seed = '{client_seed}'")
            return


def expect_tally(ada, level, points, penalties):
    expect(ada.page.locator(".tally dd")).to_have_text([str(level), str(points), penalties])


def expect_word(ada, letters):
    expect(ada.page.locator(".tile")).to_have_text([letter.strip("_") for letter in letters])


def expect_health(ada, player, enemy):
    for name, hp in (("Ada", player), ("Le dragon", enemy)):
        bar = ada.page.get_by_role("meter", name=name)
        expect(bar).to_have_attribute("aria-valuenow", str(hp))


def test_the_reels_show_the_draw_and_pay_the_house_s_jackpot(visit, sqlite_site):
    sqlite_site.use_rules("[slots]\nstake = 2.5\njackpot = 1200")
    ada = visit()
    ada.arrive()
    ada.follow("Machine à sous")
    expect(ada.page.locator(".jackpot")).to_contain_text("1 200 €")

    arrange_draws(sqlite_site, 1, 6, 2, 5, 4)
    ada.press("Jouer 2,50 €")
    expect(ada.page.locator(".reel")).to_have_text(["2", "5", "4"])
    expect(ada.news).to_have_text("2 - 5 - 4 : perdu. Il vous reste 97,50 €.")
    expect(ada.balance).to_have_text("97,50 €")

    arrange_draws(sqlite_site, 1, 6, 3, 3, 3)
    ada.page.locator(".lever").click()
    expect(ada.speech).to_contain_text("jackpot")
    expect(ada.page.locator(".reel")).to_have_text(["3", "3", "3"])
    expect(ada.balance).to_have_text("1 295 €")


def test_roulette_is_played_down_to_the_last_cent_and_the_house_refills(visit, sqlite_site):
    sqlite_site.use_rules("[players]\nrefill = 20\n[roulette]\nexact_multiplier = 35")
    ada = visit()
    ada.provokes(409, 422)
    ada.arrive("roulette")
    expect(ada.speech).to_contain_text("35 × la mise")
    expect(ada.page.get_by_role("radio")).to_have_count(50)
    ada.page.get_by_role("radio", name="49").check()

    for stake, message in (("deux", "doit être un nombre"), ("101", "ne couvre pas")):
        ada.page.get_by_label("Mise").fill(stake)
        ada.press("Lancer")
        expect(ada.trouble).to_contain_text(message)

    ada.page.get_by_label("Mise").fill("2,50 €")
    for drawn, balance in ((49, "185 €"), (13, "183,75 €")):
        arrange_draws(sqlite_site, 0, 49, drawn)
        ada.press("Lancer")
        expect(ada.balance).to_have_text(balance)
        expect(ada.news).to_contain_text(f"Le {drawn} sort")
        expect(ada.page.locator(".came-out")).to_have_text(str(drawn))
        pockets = ada.page.locator(".pocket text")
        uprightness = pockets.evaluate_all(
            "all => all.map(text => [text.getScreenCTM().a, text.textContent])"
        )
        assert max(uprightness)[1] == str(drawn), "the upright pocket is the one under the pointer"
    expect(ada.trouble).to_be_empty()
    expect(ada.button("Recharger")).to_be_hidden()

    for offer_is_open in (True, False):
        arrange_draws(sqlite_site, 0, 49, 0)
        ada.press("Tout")
        ada.press("Lancer")
        expect(ada.balance).to_have_text("0 €")
        ada.press("Recharger à 20 €")
        expect(ada.balance).to_have_text("20 €" if offer_is_open else "0 €")
    expect(ada.trouble).to_contain_text("Prochaine recharge dans")


def test_pendu_is_won_with_both_keyboards_and_hints_and_survives_reloads(visit, sqlite_site):
    sqlite_site.use_words("fête")
    sqlite_site.use_rules("[pendu]\nhint_price = 4")
    ada = visit()
    ada.arrive("pendu")
    ada.press("Nouvelle partie")
    expect(ada.button("Indice : 4 points")).to_be_disabled()
    ada.press("z")
    expect(ada.button("z, pas dans le mot")).to_be_disabled()
    ada.type("E")
    expect(ada.news).to_contain_text("blanc, ê, blanc, e. 2 points, 1 pénalité.")

    ada.reload()
    expect_word(ada, "_ê_e")
    expect_tally(ada, 1, 2, "1 / 10")
    expect(ada.button("e, dans le mot")).to_be_disabled()
    ada.press("Indice : 1 pénalité")
    expect_tally(ada, 1, 2, "2 / 10")
    expect(ada.button("Indice : 1 pénalité")).to_be_disabled()
    ada.page.get_by_label("Le mot entier").press_sequentially("fete\n")
    expect(ada.speech).to_contain_text("Gagné")
    expect_word(ada, "fête")

    ada.reload()
    ada.press("Niveau suivant")
    expect_tally(ada, 2, 4, "0 / 10")
    ada.press("Indice : 4 points")
    expect_tally(ada, 2, 0, "0 / 10")


def test_pendu_is_lost_with_a_whole_gallows_or_given_up(visit, sqlite_site):
    sqlite_site.use_words("manège")
    sqlite_site.use_rules("[pendu]\nallowed_penalties = 3")
    ada = visit()
    api = ada.arrive("pendu")
    drawn_parts = ada.page.locator(".gallows .part")
    ada.press("Nouvelle partie")
    expect(drawn_parts).to_have_count(0)

    # Letters typed while the first is held up are played in turn, and a stutter counts once.
    held = []
    ada.page.route("**/guesses", lambda route: route.continue_() if held else held.append(route))
    ada.page.keyboard.type("xxyz")
    # Playwright only runs its handlers during a call to it.
    eventually(lambda: ada.page.title() and held)
    held[0].continue_()
    expect_tally(ada, 1, 0, "3 / 3")
    expect(drawn_parts).to_have_count(10)
    assert api.read("/pendu/games")["items"][0]["tried"] == ["x", "y", "z"]
    ada.type("k")
    expect(ada.news).to_contain_text("Perdu ! Le mot était « manège »")
    expect(drawn_parts).to_have_count(11)
    expect(ada.button("Niveau suivant")).to_be_hidden()

    ada.press("Nouvelle partie")
    ada.press("Abandonner")
    ada.type("q")
    ada.press("Non, je continue")
    ada.press("Abandonner")
    ada.press("Oui")
    expect(ada.speech).to_contain_text("Partie abandonnée")
    expect_word(ada, "manège")
    assert len(ada.posts("/forfeit")) == 1
    assert api.read("/pendu/games")["items"][0]["tried"] == []


def test_a_duel_is_won_after_a_potion_and_a_reload(visit, sqlite_site):
    sqlite_site.use_rules(FIXED_DUEL.format(blow=4))
    ada = visit(motion="no-preference")
    ada.arrive("duel")
    ada.press("Nouveau duel")
    expect_health(ada, 20, 14)
    ada.press("Attaquer")
    expect_health(ada, 16, 7)
    ada.press("Potion × 1")
    expect(ada.news).to_contain_text("Vous avez 38 points de vie, l’ennemi 7.")

    ada.reload()
    expect_health(ada, 38, 7)
    expect(ada.button("Potion × 0")).to_be_disabled()
    ada.press("Attaquer")
    expect(ada.speech).to_contain_text("Vous avez gagné")
    expect_health(ada, 38, 0)
    expect(ada.page.locator(".log li")).to_contain_text(
        ["Il s’écroule", "Tour passé. Riposte : 4", "Potion : +30", "Attaque : 7"]
    )


def test_a_duel_is_lost_given_up_or_found_ended_from_elsewhere(visit, sqlite_site):
    sqlite_site.use_rules(FIXED_DUEL.format(blow=25))
    ada = visit()
    ada.provokes(409)
    api = ada.arrive("duel")
    ada.press("Nouveau duel")
    ada.press("Attaquer")
    expect(ada.speech).to_contain_text("Vous avez perdu")
    expect_health(ada, 0, 7)

    ada.press("Nouveau duel")
    ada.press("Abandonner")
    ada.press("Oui")
    expect(ada.page.locator(".verdict")).to_have_text("Abandon")

    ada.press("Nouveau duel")
    [battle] = api.read("/rpg/battles", status="playing")["items"]
    api.play(f"/rpg/battles/{battle['id']}/forfeit")
    ada.press("Attaquer")
    expect(ada.trouble).to_contain_text("Cette partie est terminée.")
    expect(ada.button("Nouveau duel")).to_be_focused()
