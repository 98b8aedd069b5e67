"""A move belongs to the player who began it, and its result is always told."""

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
from tests.web.room import changes, even, is_ended, no_jackpot, seed_for

LONGER_THAN_A_TRY_MS = 11_000


def test_a_hanging_bet_or_balance_never_reaches_the_next_player(ada_at):
    ada = ada_at("roulette", seed=seed_for(even))
    bob = ada.room.api.sign_up("Bob")
    ada.room.adjust("Ada", 900)
    late, late_profile = LateAnswers(ada, "/bets"), LateAnswers(ada, "/me")
    ada.bet("100")
    late.strikes().mend()
    ada.come_back()
    late_profile.strikes().mend()
    ada.press("Sortir")
    ada.enter("Bob")
    ada.sees("Roulette")
    late_profile.deliver()
    ada.go("chances")
    expect(ada.balance).to_have_text("100 €")
    for _ in range(6):
        ada.page.clock.fast_forward(LONGER_THAN_A_TRY_MS)
    late.deliver()

    expect(ada.page.locator(".purse")).to_contain_text("Bob")
    expect(ada.balance).to_have_text("100 €")
    expect(ada.notices).to_be_empty()
    assert len(ada.posts("/bets")) == 1
    assert (changes(ada.room.api.sign_in("Ada")), changes(bob)) == (["900.00", "-100.00"], [])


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
    expect(ada.notices).to_contain_text("vous perdez 1 €")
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
    expect(ada.notices.locator("p")).to_contain_text(["Votre coup (10 € sur le 7) a été joué"])
    expect(ada.notices.locator("p")).to_have_count(1)
    assert changes(ada.api) == ["-10.00"]


def test_a_bet_is_told_to_a_player_who_leaves_while_the_wheel_turns(visit, new_room):
    ada = visit(new_room(seed=seed_for(even)), motion="no-preference").arrive("roulette")
    ada.page.context.new_cdp_session(ada.page).send(
        "Animation.setPlaybackRate", {"playbackRate": 0}
    )
    ada.stop_the_clock()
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
    expect(ada.speech).to_contain_text("vous perdez 1 €")
    ada.settle()

    failing = BadGateway(ada, "/spin")
    ada.button("Jouer").click()
    give_up_on(ada, failing)
    expect(ada.notices).to_contain_text("a peut-être été joué")
    expect(ada.notices).not_to_contain_text("Bad Gateway")
    ada.room.adjust("Ada", 10)
    ada.go("chances")
    ada.press("Réessayer")
    expect(ada.notices).to_contain_text("vous perdez 1 €")
    expect(ada.balance).to_have_text("108 €")
    expect(ada.page.locator("body")).not_to_contain_text("98 €")
    assert changes(ada.api) == ["-1.00", "-1.00", "10.00"]
    assert len({spin.headers["idempotency-key"] for spin in ada.posts("/spin")}) == 2


def test_a_wait_shows_within_a_second_and_a_view_that_failed_loads_once_it_can(ada_at):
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

    has_a_view = ada.page.get_by_role("heading", level=1).is_visible
    for link, heading, go_on in (
        ("Cagnotte", "Ma cagnotte", lambda: ada.until(has_a_view, skipping_ms=1000)),
        ("Chances", "Vos chances", ada.button("Réessayer").click),
    ):
        lost = LostRequests(ada, "/(me|room|rules)")
        ada.page.get_by_role("link", name=link).click()
        give_up_on(ada, lost)
        go_on()
        ada.sees(heading)
        expect(ada.notices).to_be_empty()


def test_moves_wait_for_the_letters_before_them_and_those_dropped_are_said_to_be(ada_at):
    ada = ada_at("pendu", words=["manège"])
    for ending in ("abandoned", "won"):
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
        ada.settle()
        game = ada.api.read("/pendu/games")["items"][0]
        assert (game["status"], game["tried"], game["penalties"]) == (ending, ["x", "m"], 1)

    ada.press("Niveau suivant")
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
    expect(ada.notices).to_contain_text("Vos coups en attente n’ont pas été joués")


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


def test_a_sign_up_a_new_password_and_a_deletion_outlive_the_loss_of_their_answer(visit, new_room):
    ada = visit(new_room()).open("compte")
    ada.provokes(401, 403, 409)
    lost = LostAnswers(ada, "/players")
    ada.sign_up("Ada")
    give_up_on(ada, lost)
    ada.come_back()
    expect(ada.notices).to_contain_text("La kermesse répond de nouveau")
    ada.press("Réessayer")
    ada.sees("Mon compte")

    lost = LostAnswers(ada, "/me/password")
    ada.page.get_by_label("Mot de passe actuel").fill(PASSWORD)
    ada.page.get_by_label("Nouveau mot de passe").press_sequentially("pomme d'amour\n")
    give_up_on(ada, lost)
    ada.press("Réessayer")
    expect(ada.notices).to_contain_text("Mot de passe changé")
    assert ada.room.api.sign_in("Ada", "pomme d'amour").balance == "100.00"

    lost = LostAnswers(ada, "/me/deletion")
    ada.page.get_by_label("Votre mot de passe").press_sequentially("pomme d'amour\n")
    ada.answer("Oui")
    lost.strikes()
    ada.come_back()
    ada.sees("Billetterie")
    expect(ada.notices).to_contain_text("Votre compte est supprimé.")


def test_a_ledger_that_cannot_be_read_after_a_refill_says_so_and_catches_up(ada_at):
    ada = ada_at("cagnotte", rules={"players": {"starting_balance": 5, "refill": 20}})
    lost = LostRequests(ada, "/me/ledger")
    ada.button("Recharger à 20 €").click()
    warning = ada.page.get_by_text("Rien n’a pu être lu depuis")
    ada.until(warning.is_visible, skipping_ms=600)
    lost.mend()
    expect(ada.balance).to_have_text("20 €")
    ada.come_back()
    expect(ada.page.locator(".entries li").first).to_contain_text("Recharge")
    expect(warning).to_be_hidden()
    assert len(ada.posts("/refills")) == 1
