"""A move belongs to the player who began it, and its result is always told."""

import pytest
from playwright.sync_api import expect

from tests.support.api import PASSWORD
from tests.web.network import (
    BadGateway,
    LateAnswers,
    LateRequests,
    LostAnswers,
    LostRequests,
    give_up_on,
)
from tests.web.room import even, no_jackpot, seed_for

LONGER_THAN_A_TRY_MS = 11_000


def changes(api):
    return [entry["change"] for entry in reversed(api.read_all("/me/ledger"))][1:]


def is_ended(api):
    return api.get("/me").status_code == 401


def test_a_hanging_bet_never_reaches_the_next_player(ada_at):
    ada = ada_at("roulette", seed=seed_for(even))
    bob = ada.room.api.sign_up("Bob")
    late = LateAnswers(ada, "/bets")
    ada.bet("100")
    late.strikes().mend()
    ada.press("Sortir")
    ada.enter("Bob")
    ada.sees("Roulette")
    for _ in range(6):
        ada.page.clock.fast_forward(LONGER_THAN_A_TRY_MS)
    late.deliver()

    expect(ada.page.locator(".purse")).to_contain_text("Bob")
    expect(ada.balance).to_have_text("100 €")
    expect(ada.notices).to_be_empty()
    assert len(ada.posts("/bets")) == 1
    assert (changes(ada.room.api.sign_in("Ada")), changes(bob)) == (["-100.00"], [])


def test_one_player_s_balance_never_shows_under_another_s_name(ada_at):
    ada = ada_at("")
    ada.room.api.sign_up("Bob")
    ada.room.adjust("Ada", 900)
    late = LateAnswers(ada, "/me")
    ada.come_back()
    late.strikes().mend()
    ada.press("Sortir")
    ada.enter("Bob")
    ada.sees("Bienvenue, Bob")
    late.deliver()
    ada.go("chances")
    expect(ada.balance).to_have_text("100 €")


def test_a_late_answer_is_told_and_does_not_bring_back_an_old_balance(ada_at):
    ada = ada_at("machine", seed=seed_for(no_jackpot, even))
    late = LateAnswers(ada, "/spin")
    ada.button("Jouer").click()
    late.strikes()
    ada.go("roulette")
    ada.bet("50")
    expect(ada.balance).to_have_text("49 €")
    # So that no later read can mend the header.
    LateRequests(ada, "/me")
    late.deliver()
    expect(ada.notices).to_contain_text("Machine à sous")
    expect(ada.notices).to_contain_text("perdu")
    expect(ada.balance).to_have_text("49 €")


def test_a_stall_that_is_left_and_found_again_shows_the_bet_that_hung(ada_at):
    ada = ada_at("roulette", seed=seed_for(even))
    late = LateRequests(ada, "/bets")
    ada.bet("10")
    late.strikes().mend()
    ada.go("")
    ada.go("roulette")
    ada.bet("20")
    expect(ada.notices).to_contain_text("Un coup à la fois")
    ada.until(lambda: len(ada.posts("/bets")) == 2, skipping_ms=1000)
    expect(ada.speech).to_contain_text("vous perdez 10 €")
    expect(ada.notices).to_be_empty()
    assert changes(ada.api) == ["-10.00"]


def test_a_bet_is_told_to_a_player_who_leaves_while_the_wheel_turns(visit, new_room):
    ada = visit(new_room(seed=seed_for(even)), motion="no-preference").arrive("roulette")
    ada.page.context.new_cdp_session(ada.page).send(
        "Animation.setPlaybackRate", {"playbackRate": 0}
    )
    ada.bet("10")
    expect(ada.speech).to_have_text("Rien ne va plus…")
    expect(ada.balance).to_have_text("100 €")
    ada.go("chances")
    expect(ada.notices).to_contain_text("vous perdez 10 €")
    expect(ada.balance).to_have_text("90 €")


def test_a_lost_answer_is_told_before_any_other_bet_even_after_a_reload(ada_at):
    ada = ada_at("roulette", seed=seed_for(even, even, even))
    for stake, reloads in (("10", False), ("15", True)):
        lost = LostAnswers(ada, "/bets")
        ada.bet(stake)
        give_up_on(ada, lost)
        if reloads:
            ada.reload()
        expect(ada.notices).to_contain_text("a peut-être été joué")
        ada.bet("20")
        expect(ada.speech).to_contain_text(f"vous perdez {stake} €")
        expect(ada.notices).to_contain_text("Aucun autre n’a été joué")
        ada.settle()
    ada.bet("20")
    expect(ada.balance).to_have_text("55 €")
    assert changes(ada.api) == ["-10.00", "-15.00", "-20.00"]


def test_a_move_is_sent_again_with_its_key_from_any_view_and_plays_once(ada_at):
    ada = ada_at("machine", seed=seed_for(no_jackpot, no_jackpot))
    lost = LostAnswers(ada, "/spin")
    ada.stop_the_clock()
    ada.button("Jouer").click()
    lost.strikes().mend()
    ada.page.clock.resume()
    expect(ada.speech).to_contain_text("Il vous reste 99 €")
    ada.settle()

    failing = BadGateway(ada, "/spin")
    ada.button("Jouer").click()
    give_up_on(ada, failing)
    expect(ada.notices).to_contain_text("La kermesse ne répond pas.")
    ada.go("chances")
    ada.press("Réessayer")
    expect(ada.notices).to_contain_text("Il vous reste 98 €")
    expect(ada.balance).to_have_text("98 €")
    assert changes(ada.api) == ["-1.00", "-1.00"]
    assert len({spin.headers["idempotency-key"] for spin in ada.posts("/spin")}) == 2


def test_a_sign_of_waiting_shows_within_a_second_on_moves_and_on_navigation(ada_at):
    ada = ada_at("machine")
    ada.stop_the_clock()
    for path, act in (
        ("/spin", ada.button("Jouer").click),
        ("/rules", ada.page.get_by_role("link", name="Chances").click),
    ):
        late = LateAnswers(ada, path)
        act()
        late.strikes()
        assert ada.waiting.is_hidden()
        ada.page.clock.run_for(999)
        assert ada.waiting.is_visible()
        late.deliver()
        expect(ada.waiting).to_be_hidden()
        ada.settle()


def test_a_view_that_cannot_load_says_so_and_loads_on_a_retry(ada_at):
    ada = ada_at("")
    lost = LostRequests(ada, "/me/ledger")
    ada.page.get_by_role("link", name="Cagnotte").click()
    give_up_on(ada, lost)
    ada.press("Réessayer")
    ada.sees("Ma cagnotte")


@pytest.mark.parametrize("ending", ["won", "abandoned"])
def test_a_word_or_a_forfeit_waits_for_the_letters_before_it(ada_at, ending):
    ada = ada_at("pendu", words=["manège"])
    ada.press("Nouvelle partie")
    late = LateAnswers(ada, "/guesses")
    ada.page.keyboard.type("xxm")
    late.strikes()
    ada.button("Indice : 1 pénalité").click()
    expect(ada.notices).to_contain_text("Un coup à la fois")
    if ending == "won":
        ada.page.get_by_label("Le mot entier").press_sequentially("manege\n")
    else:
        ada.button("Abandonner").click()
        ada.answer("Oui")
    late.deliver()
    ada.sees_word("manège")
    [game] = ada.api.read("/pendu/games")["items"]
    assert (game["status"], game["tried"], game["penalties"]) == (ending, ["x", "m"], 1)


def test_letters_that_are_dropped_are_said_to_be(ada_at):
    ada = ada_at("pendu", words=["manège"])
    ada.press("Nouvelle partie")
    lost = LostRequests(ada, "/guesses")
    ada.page.keyboard.type("ma")
    give_up_on(ada, lost)
    expect(ada.notices).to_contain_text("Les coups suivants n’ont pas été joués.")
    ada.press("Réessayer")
    ada.sees_word("m_____")

    late = LateAnswers(ada, "/guesses")
    ada.page.keyboard.type("an")
    late.strikes()
    ada.go("")
    late.deliver()
    expect(ada.notices).to_contain_text("le mot contient « a »")
    expect(ada.notices).to_contain_text("vos coups en attente n’ont pas été joués")


def test_signing_out_offline_signs_out_every_tab_and_ends_the_token_once_it_can(ada_at):
    ada = ada_at("machine")
    other = ada.second_tab("machine")
    # Both tabs may try to end it.
    ada.provokes("ERR_INTERNET_DISCONNECTED", 401)
    ada.page.context.set_offline(True)
    ada.button("Sortir").click()
    for tab in (ada, other):
        expect(tab.balance).to_be_hidden()
        expect(tab.button("Jouer")).to_have_count(0)
    assert not is_ended(ada.api)
    ada.page.context.set_offline(False)
    ada.until(lambda: is_ended(ada.api), skipping_ms=1000)
    other.sees("Billetterie")


def test_a_token_that_could_not_be_ended_is_ended_at_the_next_visit(ada_at):
    ada = ada_at("")
    lost = LostRequests(ada, "/sessions/current")
    ada.press("Sortir")
    lost.strikes()
    ada.page.close()
    assert not is_ended(ada.api)
    later = ada.second_tab("")
    later.until(lambda: is_ended(ada.api))


def test_a_sign_up_or_a_new_password_whose_answer_is_lost_works_on_the_retry(visit, new_room):
    ada = visit(new_room()).open("compte")
    ada.provokes(403, 409)
    lost = LostAnswers(ada, "/players")
    ada.enter("Ada")
    give_up_on(ada, lost)
    ada.press("Réessayer")
    ada.sees("Mon compte")

    lost = LostAnswers(ada, "/me/password")
    ada.page.get_by_label("Mot de passe actuel").fill(PASSWORD)
    ada.page.get_by_label("Nouveau mot de passe").press_sequentially("pomme d'amour\n")
    give_up_on(ada, lost)
    ada.press("Réessayer")
    expect(ada.notices).to_contain_text("Mot de passe changé")
    assert ada.room.api.sign_in("Ada", "pomme d'amour").balance == "100.00"


def test_the_retry_after_a_refill_reads_the_ledger_and_asks_for_no_second_refill(ada_at):
    ada = ada_at("cagnotte", rules={"players": {"starting_balance": 5, "refill": 20}})
    lost = LostRequests(ada, "/me/ledger")
    ada.button("Recharger à 20 €").click()
    give_up_on(ada, lost)
    expect(ada.balance).to_have_text("20 €")
    ada.press("Réessayer")
    expect(ada.page.locator(".entries li").first).to_contain_text("Recharge")
    expect(ada.notices).to_be_empty()
    assert len(ada.posts("/refills")) == 1


def test_new_rules_are_shown_before_anything_is_charged(ada_at):
    ada = ada_at("machine", seed=seed_for(no_jackpot))
    ada.room.change(rules={"slots": {"stake": 5}})
    ada.press("Jouer 1 €")
    expect(ada.speech).to_contain_text("Les règles ont changé, rien n’a été joué. Pour 5 €")
    assert changes(ada.api) == []
    ada.press("Jouer 5 €")

    ada.go("roulette")
    ada.room.change(rules={"roulette": {"exact_multiplier": 2}})
    ada.press("Lancer")
    expect(ada.speech).to_contain_text("rien n’a été joué. Le bon numéro rend 2 × la mise")
    assert changes(ada.api) == ["-5.00"]
