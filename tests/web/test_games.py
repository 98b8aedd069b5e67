"""Each game played to its end, in one tab and in two, by a player who sometimes slips."""

from playwright.sync_api import expect

from tests.web.network import LateAnswers
from tests.web.room import SHORT_DUEL, even, no_jackpot, pocket, reels, seed_for


def click_fast(visitor, *names):
    """Clicks that the system counts as one double or triple click, each answered in between."""
    for click_count, name in enumerate(names, 1):
        if name:
            visitor.button(name).hover()
        visitor.page.mouse.down(click_count=click_count)
        visitor.page.mouse.up(click_count=click_count)
        visitor.settle()


def test_the_reels_show_the_draw_and_pay_the_house_s_jackpot(ada_at):
    rules = {"slots": {"stake": 2.5, "jackpot": 1200}}
    ada = ada_at("", rules=rules, seed=seed_for(reels(2, 5, 4), lambda draw: not no_jackpot(draw)))
    ada.follow("Machine à sous")
    expect(ada.page.locator(".jackpot")).to_contain_text("1 200 €")
    ada.press("Jouer 2,50 €")
    expect(ada.page.locator(".reel")).to_have_text(["2", "5", "4"])
    expect(ada.news).to_have_text("2 - 5 - 4 : vous perdez 2,50 €. Votre solde : 97,50 €.")
    expect(ada.balance).to_have_text("97,50 €")

    ada.page.locator(".lever").click()
    expect(ada.speech).to_contain_text("jackpot")
    expect(ada.balance).to_have_text("1 295 €")


def test_roulette_reads_stakes_as_typed_and_is_played_to_the_last_cent(ada_at):
    rules = {"roulette": {"exact_multiplier": 35}}
    ada = ada_at("roulette", rules=rules, seed=seed_for(pocket(49), pocket(13), even))
    ada.provokes(409, 422)
    expect(ada.speech).to_contain_text("35 × la mise")
    expect(ada.page.get_by_role("radio")).to_have_count(50)
    ada.page.get_by_role("radio", name="49").check()

    for stake in ("deux", "2 50", "1,000", "101"):
        ada.bet(stake)
        refusal = ada.api.post("/casino/roulette/bets", {"stake": stake, "number": 49})
        expect(ada.notices).to_contain_text(refusal.json()["message"])
        ada.settle()
        assert ada.posts("/bets")[-1].post_data_json["stake"] == stake

    for stake, drawn, balance in (("2,50 €", 49, "185 €"), ("0€50", 13, "184,75 €")):
        ada.bet(stake)
        expect(ada.balance).to_have_text(balance)
        expect(ada.news).to_contain_text(f"Le {drawn} sort")
        expect(ada.page.locator(".came-out")).to_have_text(str(drawn))
        uprightness = ada.page.locator(".pocket text").evaluate_all(
            "all => all.map(text => [text.getScreenCTM().a, text.textContent])"
        )
        assert max(uprightness)[1] == str(drawn), "the upright pocket is the one under the pointer"
    expect(ada.notices).to_be_empty()

    ada.press("Tout")
    ada.press("Lancer")
    expect(ada.balance).to_have_text("0 €")
    expect(ada.button("Recharger")).to_be_hidden()
    ada.press("Tout")
    expect(ada.speech).to_have_text("Vous n’avez plus d’argent à miser.")


def test_the_wheel_s_button_names_a_bet_of_everything_once_the_wheel_has_stopped(ada_at):
    ada = ada_at("roulette", seed=seed_for(even))
    ada.press("10 €")
    late = LateAnswers(ada, "/bets")
    ada.button("Lancer la roue 10 € sur le 7").click()
    late.strikes()
    ada.page.get_by_role("radio", name="49").check()
    ada.button("Tout").click()
    late.deliver()
    expect(ada.button("Lancer")).to_have_text("Lancer la roue 90,00 € sur le 49")


def test_pendu_is_won_with_both_keyboards_and_hints_and_survives_reloads(ada_at):
    ada = ada_at("pendu", words=["fête"], rules={"pendu": {"hint_price": 4}})
    for_points, for_penalty = ada.button("Indice : 4 points"), ada.button("Indice : 1 pénalité")
    ada.press("Nouvelle partie")
    expect(for_points).to_be_disabled()
    ada.press("z")
    expect(ada.button("z, pas dans le mot")).to_be_disabled()
    ada.type("Z")
    expect(ada.news).to_have_text("Déjà proposé : z, pas dans le mot.")
    ada.type("E")
    expect(ada.news).to_contain_text("blanc, ê, blanc, e. 2 points, 1 pénalité.")
    expect(for_points).to_have_accessible_description("Il vous manque 2\xa0points pour un indice.")

    ada.reload()
    ada.sees_word("_ê_e")
    ada.sees_tally(1, 2, "1 / 10")
    ada.press("Indice : 1 pénalité")
    ada.sees_tally(1, 2, "2 / 10")
    expect(for_penalty).to_be_disabled()
    expect(ada.page.get_by_text("Plus qu’une lettre à trouver")).to_be_visible()
    ada.page.get_by_label("Le mot entier").press_sequentially("fete\n")
    expect(ada.speech).to_contain_text("Gagné")

    ada.reload()
    expect(ada.speech).to_have_text("Gagné ! Le mot était « fête ». On continue ?")
    ada.press("Niveau suivant")
    ada.sees_tally(2, 4, "0 / 10")
    ada.press("Indice : 4 points")
    ada.sees_tally(2, 0, "0 / 10")


def test_pendu_is_lost_with_a_whole_gallows_or_given_up(ada_at):
    ada = ada_at("pendu", words=["tir à l'arc"], rules={"pendu": {"allowed_penalties": 3}})
    drawn_parts = ada.page.locator(".gallows .part")
    ada.press("Nouvelle partie")
    ada.sees_word("___/_/_'___")
    expect(ada.news).to_contain_text("blanc, espace, blanc")
    expect(drawn_parts).to_have_count(0)
    ada.type("xy")
    for wrong in ("tir à l'œil", "TIR A L OEIL"):
        ada.page.get_by_label("Le mot entier").fill(wrong)
        ada.press("Proposer")
    expect(ada.page.locator(".written dd")).to_have_text("tir à l'œil")
    ada.sees_tally(1, 0, "3 / 3")
    expect(drawn_parts).to_have_count(10)
    expect(ada.page.get_by_text("Une pénalité de plus vous ferait perdre")).to_be_visible()
    ada.type("k")
    for show_it in (ada.settle, ada.reload):
        show_it()
        expect(ada.speech).to_contain_text("Perdu ! Le mot était « tir à l'arc »")
        expect(drawn_parts).to_have_count(11)
        expect(ada.button("Niveau suivant")).to_be_hidden()

    ada.press("Nouvelle partie")
    ada.press("Abandonner")
    ada.type("q")
    ada.answer("Non")
    ada.press("Abandonner")
    ada.answer("Oui")
    ada.sees_word("tir/à/l'arc")
    assert len(ada.posts("/forfeit")) == 1
    assert ada.api.read("/pendu/games")["items"][0]["tried"] == []


def test_a_duel_is_won_lost_and_given_up_and_a_reload_shows_where_it_stands(visit, new_room):
    ada = visit(new_room(rules={"rpg": SHORT_DUEL}), motion="no-preference").arrive("duel")
    verdict = ada.page.locator(".verdict")
    ada.press("Nouveau duel")
    ada.press("Attaquer")
    ada.sees_health(16, 7)
    ada.page.emulate_media(reduced_motion="reduce")
    ada.press("Potion × 1")
    expect(ada.news).to_contain_text("Vous avez 38 points de vie, l’ennemi 7.")
    expect(ada.button("Potion × 0")).to_be_disabled()
    ada.press("Attaquer")
    ada.reload()
    expect(verdict).to_have_text("Victoire !")
    ada.sees_health(38, 0)
    expect(ada.page.locator(".log li")).to_contain_text(
        ["Il s’écroule", "Tour passé. Riposte : 4", "Potion : +30", "Attaque : 7"]
    )

    ada.room.change(rules={"rpg": SHORT_DUEL | {"enemy_attack": [25, 25]}})
    ada.press("Nouveau duel")
    ada.press("Attaquer")
    expect(ada.speech).to_contain_text("Vous avez perdu")
    ada.sees_health(0, 7)

    ada.press("Nouveau duel")
    late = LateAnswers(ada, "/forfeit")
    ada.press("Abandonner")
    ada.answer("Oui")
    late.strikes().deliver()
    expect(verdict).to_have_text("Abandon")


def test_two_tabs_share_one_run_of_pendu(ada_at):
    first = ada_at("pendu", words=["bal"])
    first.provokes(409)
    idle = first.second_tab("pendu")
    first.press("Nouvelle partie")
    first.type("bal")
    first.press("Niveau suivant")

    idle.press("Nouvelle partie")
    idle.sees_tally(2, 6, "0 / 10")
    first.type("b")
    idle.type("z")
    expect(idle.notices).not_to_be_empty()
    idle.sees_word("b__")
    idle.sees_tally(2, 8, "0 / 10")

    first.type("al")
    idle.come_back()
    expect(idle.speech).to_contain_text("On continue ?")
    first.press("Niveau suivant")
    idle.press("Niveau suivant")
    idle.sees_tally(3, 12, "0 / 10")
    assert len(first.api.read("/pendu/games")["items"]) == 3

    # Another client's new game does not hide the run, from an old tab or from a new one.
    first.api.play("/pendu/games")
    first.second_tab("pendu").sees_tally(3, 12, "0 / 10")
    first.type("bal")
    first.api.play(f"/pendu/games/{first.api.read('/pendu/games')['items'][0]['id']}/forfeit")
    first.reload()
    first.press("Niveau suivant")
    first.sees_tally(4, 18, "0 / 10")


def test_two_tabs_share_one_duel_and_a_stale_button_plays_nothing(ada_at):
    first = ada_at("duel", rules={"rpg": SHORT_DUEL | {"potions": 2}})
    first.provokes(409)
    idle = first.second_tab("duel")
    first.press("Nouveau duel")
    idle.press("Nouveau duel")
    first.press("Potion × 2")
    idle.press("Potion × 2")
    expect(idle.button("Potion × 1")).to_be_visible()
    idle.sees_health(42, 14)

    for name in ("Attaquer", "Attaquer", "Nouveau duel", "Attaquer"):
        first.press(name)
    idle.come_back()
    idle.sees_health(16, 7)
    assert len(first.api.read("/rpg/battles")["items"]) == 2


def test_a_winning_run_ends_only_on_purpose(ada_at):
    ada = ada_at("pendu", words=["bal"])
    ada.press("Nouvelle partie")
    keys = ada.page.locator(".keyboard").bounding_box()
    ada.type("ba")
    ada.page.get_by_label("Le mot entier").fill("l")
    ada.press("Proposer")
    expect(ada.notices).to_contain_text("Pour une seule lettre")
    ada.sees_tally(1, 4, "0 / 10")

    ada.page.get_by_label("Le mot entier").fill("bal")
    ada.page.get_by_label("Le mot entier").focus()
    for _ in range(3):
        ada.type("\n")
    expect(ada.speech).to_contain_text("Gagné")
    for name in ("Niveau suivant", "Nouvelle partie"):
        assert ada.button(name).bounding_box()["y"] > keys["y"] + keys["height"]

    ada.press("Nouvelle partie")
    expect(ada.page.get_by_role("dialog")).to_contain_text("au niveau 1, avec 6 points")
    ada.type("\n")
    assert len(ada.posts("/games")) == 1
    ada.press("Nouvelle partie")
    ada.answer("Oui")
    ada.sees_tally(1, 0, "0 / 10")


def test_a_duel_s_verdict_outlasts_more_enters_and_more_taps(ada_at):
    ada = ada_at("duel", rules={"rpg": SHORT_DUEL})
    ada.press("Nouveau duel")
    ada.button("Attaquer").hover()
    for _ in range(4):
        ada.type("\n")
    for _ in range(2):
        click_fast(ada, None)
    expect(ada.page.locator(".verdict")).to_have_text("Victoire !")
    assert len(ada.posts("/battles")) == 1


def test_a_burst_of_clicks_or_keys_plays_once_but_a_neighbouring_letter_counts(ada_at):
    ada = ada_at("pendu", words=["farandole"])
    ada.stop_the_clock()
    click_fast(ada, "Nouvelle partie", None)
    click_fast(ada, "z", "e", "r")
    click_fast(ada, "Indice : 1 pénalité", None, None)
    # Two taps, which no system counts as a double click.
    for pause_ms in (1000, 400):
        ada.page.clock.run_for(pause_ms)
        ada.press("Indice : 1 pénalité")
    for key in " \n":
        ada.page.clock.run_for(1000)
        ada.type(key)
    moves = ada.api.read("/pendu/games")["items"][0]["moves"]
    assert [move["action"] for move in moves] == ["letter"] * 3 + ["hint_penalty"] * 2

    ada.go("machine")
    click_fast(ada, "Jouer", None, None)
    ada.page.clock.run_for(1000)
    # Both in one task, so the first cannot have been answered.
    ada.button("Jouer").evaluate("button => { button.blur(); button.click(); button.click(); }")
    ada.settle()
    ada.button("Jouer").focus()
    for _ in range(2):
        ada.page.clock.run_for(1000)
        ada.page.keyboard.down("Enter")
        ada.settle()
    assert len(ada.posts("/spin")) == ada.api.read("/me")["stats"]["spins"] == 3
