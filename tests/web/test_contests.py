"""Every view follows a contest from its start to its end, and so does a move with no answer."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.network import LateAnswers, LateRequests, LostAnswers, LostRequests, give_up_on
from tests.web.room import changes, even, no_jackpot, pocket, reels, seed_for
from tests.web.visitor import PHONE, POLL_MS

READS = "/(me|room|rules)"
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


def test_a_move_that_never_arrived_is_refused_under_other_terms(ada_at):
    ada = ada_at("roulette")
    ada.provokes(409)
    lost = LostRequests(ada, "/bets")
    ada.press("Tout")
    ada.button("Lancer").click()
    give_up_on(ada, lost)
    ada.room.new_season()
    ada.go("chances")
    ada.go("roulette")
    expect(ada.notices).to_contain_text("Votre coup (100,00 € sur le 7) a peut-être été joué")
    ada.bet("1")
    expect(ada.notices).to_contain_text("Votre coup (100,00 € sur le 7) n’a pas été joué")
    expect(ada.notices).to_contain_text("Aucun autre n’a été joué")

    ada.go("machine")
    ada.stop_the_clock()
    hung = LateRequests(ada, "/spin")
    ada.button("Jouer 1 €").click()
    hung.strikes()
    ada.room.change(rules={"slots": {"stake": 20}})
    hung.deliver()
    expect(ada.notices).to_contain_text("Votre coup (un tour à 1 €) n’a pas été joué")
    expect(ada.notices).to_contain_text("Un tour coûte maintenant 20 €.")
    expect(ada.button("Jouer 20 €")).to_be_visible()
    assert changes(ada.api) == []


def test_a_win_that_a_contest_overtakes_is_said_to_be_from_before_it(ada_at):
    ada = ada_at("roulette", seed=seed_for(pocket(7), even))
    ada.stop_the_clock()
    ada.press("Tout")
    bet, reads = LateAnswers(ada, "/bets"), LateRequests(ada, READS)
    ada.button("Lancer").click()
    bet.strikes()
    ada.room.new_season()
    ada.page.clock.run_for(8000)
    bet.deliver()
    fate = ada.notices.locator(".notice", has_text="Votre coup")
    expect(fate).to_contain_text("(100,00 € sur le 7) a été joué. Le 7 sort")

    reads.deliver()
    expect(ada.balance).to_have_text("100 €")
    expect(fate).to_contain_text("a été joué avant le changement de concours. Le 7 sort")
    ada.settle()
    ada.bet("1")
    expect(ada.balance).to_have_text("99 €")
    ada.go("chances")
    expect(fate).to_contain_text("Vous gagnez 300 €")


def test_a_late_refusal_is_told_with_no_other_read_until_it_is_closed(ada_at):
    ada = ada_at("machine")
    ada.provokes(409)
    ada.stop_the_clock()
    spin, reads = LateRequests(ada, "/spin"), LateRequests(ada, READS)
    ada.button("Jouer").click()
    spin.strikes()
    ada.room.change(rules={"slots": {"stake": 20}})
    ada.page.clock.run_for(8000)
    spin.deliver()
    expect(ada.notices).to_contain_text("Votre coup (un tour à 1 €) n’a pas été joué")

    reads.mend()
    ada.reload()
    expect(ada.notices).to_contain_text("Votre coup (un tour à 1 €) n’a pas été joué")
    ada.press("Fermer")
    ada.reload()
    expect(ada.notices).to_be_empty()


@pytest.mark.parametrize(
    ("view", "name", "path", "rules"),
    [
        ("machine", "Jouer", "/spin", {"slots": {"jackpot": 35}}),
        ("roulette", "Lancer", "/bets", {"roulette": {"exact_multiplier": 1}}),
        ("roulette", "Recharger", "/refills", {"players": {"refill": 150}}),
        ("roulette", "Recharger", "/refills", None),
    ],
    ids=["jackpot", "multiplier", "refill", "contest"],
)
def test_a_held_move_is_played_on_no_terms_but_those_shown(ada_at, view, name, path, rules):
    ada = ada_at(view, rules={"players": {"refill": 500}})
    ada.provokes(409)
    held = LateRequests(ada, path)
    ada.button(name).click()
    held.strikes()
    if rules:
        ada.room.change(rules=rules)
    else:
        ada.room.new_season()
    held.deliver()
    expect(ada.notices).to_contain_text("n’a pas été joué. Le concours ou les règles ont changé")
    assert changes(ada.api) == []


def test_a_member_s_fresh_link_finds_their_unsettled_move_and_nobody_else_s(visit, new_room):
    room = new_room(seed=seed_for(even))
    ada = visit(room).open(f"token={room.add('Ada').token}")
    ada.provokes(401)
    ada.go("roulette")
    lost = LostAnswers(ada, "/bets")
    ada.bet("10")
    give_up_on(ada, lost)
    ada.go(f"token={room.add('Bob').token}", "Bienvenue, Bob")
    expect(ada.notices).to_be_empty()
    ada.page.close()

    member = room.add("Ada")
    ada = ada.second_tab(f"token={member.token}")
    ada.press("Réessayer")
    expect(ada.notices).to_contain_text("vous perdez 10 €")
    assert changes(member) == ["-10.00"]


def test_a_jackpot_whose_answer_was_lost_is_told_in_the_next_contest(ada_at):
    ada = ada_at("machine", seed=seed_for(reels(3, 3, 3)))
    lost = LostAnswers(ada, "/spin")
    ada.button("Jouer").click()
    give_up_on(ada, lost)
    ada.room.new_season()
    ada.reload()
    ada.press("Réessayer")
    expect(ada.notices).to_contain_text("avant le changement de concours. 3 - 3 - 3 : jackpot !")
    expect(ada.balance).to_have_text("100 €")
    assert changes(ada.api) == ["499.00", "-499.00"]


def test_a_move_is_not_sent_again_once_the_server_may_have_forgotten_it(ada_at):
    ada = ada_at("machine")
    lost = LostAnswers(ada, "/spin")
    ada.button("Jouer").click()
    give_up_on(ada, lost)
    sent = len(ada.posts("/spin"))
    ada.page.clock.fast_forward("24:00:00")
    ada.button("Réessayer").click()
    expect(ada.notices).to_contain_text("trop ancien pour être renvoyé")
    assert len(ada.posts("/spin")) == sent


def test_a_letter_meant_for_a_game_that_a_contest_has_closed_plays_nothing(ada_at):
    ada = ada_at("pendu")
    ada.provokes(409)
    ada.stop_the_clock()
    ada.press("Nouvelle partie")
    ada.room.new_season()
    ada.type("e")
    expect(ada.speech).to_contain_text("Trouvez le mot")
    expect(ada.notices).to_contain_text("Un concours commence")
    expect(ada.notices).to_contain_text("Votre coup (« e ») n’a pas été joué")
