"""Every view follows a contest from its start to its end, and so does a move with no answer."""

import re

from playwright.sync_api import expect

from tests.web.network import LateRequests, LostRequests, give_up_on
from tests.web.room import changes, even, no_jackpot, seed_for
from tests.web.visitor import PHONE, POLL_MS

GREY = "rgb(228, 218, 203)"


def test_a_contest_s_start_its_end_and_the_next_one_are_told_on_a_phone(visit, new_room):
    room = new_room(title="6e B", words=["bal"], seed=seed_for(no_jackpot))
    ada = visit(room, size=PHONE).arrive("machine")
    timer, games_left = ada.page.get_by_role("timer"), ada.page.locator("#games-left")
    ada.api.play("/rpg/battles")
    ada.press("Jouer")
    ada.go("duel")
    room.new_season(seconds=3 * 3600 + 1800, games_each=1)
    # The computer's clock is now a day ahead.
    ada.page.clock.fast_forward("24:00:00")
    expect(ada.notices).to_contain_text("Un concours commence ! Vous le commencez avec 100 €.")
    expect(ada.speech).to_have_text("Un dragon menace le village ! Qui l’affronte ?")
    expect(ada.balance).to_have_text("100 €")
    expect(timer).to_have_text(re.compile(r"Fin dans 3:(29|30):\d\d"))
    expect(games_left).to_have_text("Reste 1 pendu et 1 duel")
    ada.scroll_to_the_end()
    assert ada.has_in_sight(timer)

    ada.go("pendu")
    ada.press("Nouvelle partie")
    expect(games_left).to_have_text("Reste 0 pendu et 1 duel")
    ada.type("bal")
    expect(ada.page.get_by_text("Vous avez joué toutes vos parties.")).to_be_visible()
    expect(ada.button("Nouvelle partie")).to_be_disabled()
    expect(ada.button("Nouvelle partie")).to_have_css("background-color", GREY)
    expect(ada.button("Niveau suivant")).to_be_hidden()

    # Time runs out in a game.
    ada.go("duel")
    ada.press("Nouveau duel")
    room.end_season(in_seconds=1)
    ada.come_back()
    ada.sees("Concours terminé")
    expect(timer).to_have_text("Concours terminé")
    for view in ("machine", "", "pendu"):
        ada.go(view, "Concours terminé")
        expect(ada.page.locator("main :is(button, a)")).to_have_text(["Voir le classement"])
    assert ada.has_in_sight(ada.speech)
    ada.press("Voir le classement")
    expect(ada.speech).to_contain_text("Vous avez fini à la 1re place")

    ada.go("machine", "Concours terminé")
    room.new_season()
    ada.page.clock.fast_forward(POLL_MS)
    ada.sees("Machine à sous")
    ada.go("cagnotte")
    expect(ada.page.locator(".entries")).to_contain_text("Début d’un concours")
    expect(ada.page.locator("body")).not_to_contain_text(re.compile("terminé|saison", re.I))

    room.new_season(keep_balances=True)
    ada.come_back()
    expect(ada.notices.locator("p")).to_have_text("Du nouveau : Place au jeu libre !")


def test_a_lost_move_stays_in_sight_and_is_never_played_under_other_terms(ada_at):
    ada = ada_at("roulette", rules={"slots": {"stake": 2}}, seed=seed_for(even, no_jackpot))
    lost = LostRequests(ada, "/bets")
    ada.bet("50")
    give_up_on(ada, lost)
    ada.go("chances")
    ada.go("roulette")
    expect(ada.notices).to_contain_text("Votre coup (50 € sur le 7) a peut-être été joué")
    expect(ada.button("Fermer")).to_have_count(0)
    ada.room.new_season()
    ada.come_back()
    expect(ada.notices).to_contain_text("(50 € sur le 7) est resté sans réponse")
    expect(ada.notices).to_contain_text("Un concours commence")
    ada.settle()
    ada.bet("1")
    expect(ada.balance).to_have_text("99 €")

    # This time the page has not heard of the change when the player presses again.
    ada.go("machine")
    lost = LostRequests(ada, "/spin")
    ada.button("Jouer 2 €").click()
    give_up_on(ada, lost)
    ada.come_back()
    expect(ada.notices).not_to_contain_text("ne répond pas")
    ada.stop_the_clock()
    ada.room.change(rules={"slots": {"stake": 50}})
    ada.press("Jouer 2 €")
    expect(ada.notices).to_contain_text("(un tour à 2 €) est resté sans réponse")
    expect(ada.notices).to_contain_text("Un tour coûte maintenant 50 €.")
    assert changes(ada.api) == ["-1.00"]

    # Nor does the page's own second try cross a change.
    hung = LateRequests(ada, "/spin")
    ada.button("Jouer 50 €").click()
    hung.strikes().mend()
    ada.room.new_season()
    ada.until(ada.page.get_by_text("(un tour à 50 €) est resté").is_visible, skipping_ms=2000)
    assert changes(ada.api) == ["-1.00", "1.00"]


def test_a_change_that_the_page_has_not_seen_yet_is_shown_before_anything_is_played(ada_at):
    ada = ada_at("machine", seed=seed_for(no_jackpot))
    ada.provokes(409)
    ada.stop_the_clock()
    ada.room.change(rules={"slots": {"stake": 5}})
    ada.press("Jouer 1 €")
    expect(ada.notices).to_contain_text("Votre coup (un tour à 1 €) n’a pas été joué.")
    expect(ada.speech).to_contain_text("Pour 5 €")
    assert changes(ada.api) == []
    ada.press("Jouer 5 €")

    ada.go("roulette")
    ada.room.change(rules={"roulette": {"exact_multiplier": 2}})
    ada.press("Lancer")
    expect(ada.notices).to_contain_text("Les règles ont changé.")
    expect(ada.speech).to_contain_text("Le bon numéro rend 2 × la mise")
    assert changes(ada.api) == ["-5.00"]

    ada.go("pendu")
    ada.press("Nouvelle partie")
    ada.room.new_season()
    ada.type("e")
    expect(ada.speech).to_contain_text("Trouvez le mot")
    expect(ada.notices.locator("p")).to_contain_text(["Un concours commence"])
    expect(ada.page.locator(".notice.bad")).to_have_count(0)
