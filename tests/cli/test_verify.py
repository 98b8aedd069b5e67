import re

import httpx
import pytest
from click.testing import CliRunner

from kermesse.asgi import Payout, Settings, Wallet
from kermesse.cli import verify as verify_module
from kermesse.client.in_process import in_process_client
from kermesse.verifier import history
from tests.support.api import HOST_KEY, PASSWORD, Api
from tests.support.coin_toss import create_games
from tests.support.hands import create_dice
from tests.support.relay import Relay
from tests.support.site import KERMESSE
from tests.support.terminal import Terminal

pytestmark = pytest.mark.migrated

SPIN, BET, ROTATIONS = "/casino/slots/spin", "/casino/roulette/bets", "/me/fairness/rotations"
FIRST_SPIN, FIRST_BET = "seed_number = 0 AND nonce = 0", "seed_number = 0 AND nonce = 1"
OTHER_RULES = """
slots = {stake = 2.5, jackpot = 80}
roulette = {exact_multiplier = 25.1234, parity_multiplier = 0.9999}
pendu = {allowed_penalties = 4, points_per_hit = 7, hint_price = 1, repeated_miss_costs = false}
rpg = {player_hp = 90, enemy_hp = 20, attack = [11, 19], enemy_attack = [0, 3], potion = [1, 2]}
"""


@pytest.fixture
def site(sqlite_site):
    sqlite_site.use_words("anniversaire")
    return sqlite_site


@pytest.fixture(autouse=True)
def _with_no_terminal(monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)


def verify(relay, *options, name="Ada"):
    arguments = ["--url", relay.url, *options, name]
    return CliRunner().invoke(verify_module.verify, arguments, catch_exceptions=False)


def counted(run, what):
    return int(re.search(rf"(\d+)  {what}", run.stdout)[1])


def play_everything(player):
    """Four rounds under two seeds; then of each game, one played out and one given up."""
    for client_seed in "été", "hiver":
        player.play(SPIN)
        player.play(BET, {"stake": "2.55", "number": 7})
        player.play(ROTATIONS, {"client_seed": client_seed})
    game = f"/pendu/games/{player.play('/pendu/games')['id']}"
    for guess in [*({"letter": letter} for letter in "aneezz"), {"word": "non"}]:
        player.play(f"{game}/guesses", guess)
    player.play(f"{game}/hints", {"pay_with": "penalty"})
    player.play(f"{game}/guesses", {"word": "anniversaire"})
    game = f"/pendu/games/{player.play(f'{game}/next')['id']}"
    player.play(f"{game}/hints", {"pay_with": "points"})
    player.play(f"{game}/forfeit")
    battle = f"/rpg/battles/{player.play('/rpg/battles')['id']}"
    player.play(f"{battle}/turns", {"action": "potion"})
    while player.play(f"{battle}/turns", {"action": "attack"})["battle"]["actions"]:
        pass
    player.play(f"/rpg/battles/{player.play('/rpg/battles')['id']}/forfeit")


def test_an_honest_history_passes_and_the_report_says_what_was_checked(site, relay, ada):
    play_everything(ada)
    ada.play(SPIN)
    ada.play("/pendu/games")
    run = verify(relay)
    assert run.exit_code == 0, run.output
    counts = ["revealed seeds", "ledger entries", "casino rounds", "pendu games:", "battles:"]
    assert [counted(run, what) for what in counts] == [3, 6, 5, 2, 2]
    assert counted(run, "pendu games still in play") == 1
    assert "does not prove" in run.stdout
    assert ada.read("/me/fairness")["server_seed_hash"] in run.stdout
    assert site.sql("SELECT count(*) FROM tokens") == [(1,)]


def test_it_passes_after_other_rules_an_adjustment_and_renewed_secrets(site, ada):
    play_everything(ada)
    battle = ada.play("/rpg/battles")
    site.close()
    site.use_rules(OTHER_RULES)
    api = site.open()
    ada = ada.on(api)
    ada.play(f"/rpg/battles/{battle['id']}/turns", {"action": "attack"})
    play_everything(ada)
    ada.play(SPIN)
    ada.play("/pendu/games")
    assert site.run_in_process("set-balance", "Ada", "12.34").returncode == 0
    assert site.run_in_process("renew-secrets").returncode == 0
    api.sign_in("Ada").play(SPIN)

    with Relay(api.client) as relay:
        run = verify(relay)
    assert run.exit_code == 0, run.output
    assert [counted(run, what) for what in ("casino", "pendu games:", "battles:")] == [10, 5, 5]


def test_a_game_may_start_at_any_level_and_hold_a_word_with_spaces(site):
    site.use_words("pomme de terre")
    ada = site.open().sign_up("Ada")
    for level in range(1, 6):
        game = f"/pendu/games/{ada.play('/pendu/games', {'level': level})['id']}"
        won = ada.play(f"{game}/guesses", {"word": "Pomme de terre"})["game"]
        assert (won["level"], won["mask"]) == (level, "p o m m e / d e / t e r r e")
    with Relay(ada.client) as relay:
        run = verify(relay)
    assert (run.exit_code, counted(run, "pendu games:")) == (0, 5)


def test_a_win_cut_by_the_ceiling_is_no_mismatch(site):
    site.use_rules("players.starting_balance = 1_000_000_000_000\nroulette.parity_multiplier = 3")
    ada, stake = site.open().sign_up("Ada"), 1
    # Doubling makes the first win worth more than all that was lost before it.
    while (bet := ada.play(BET, {"stake": stake, "number": 7}))["outcome"] == "lost":
        stake *= 2
    assert float(bet["payout"]) < 3 * stake
    with Relay(ada.client) as relay:
        assert verify(relay).exit_code == 0


def in_round(which, field, value):
    return f"UPDATE ledger SET result = json_set(result, '$.{field}', {value}) WHERE {which}"


def in_game(number, field, value):
    return f"UPDATE games SET state = json_set(state, '$.{field}', {value}) WHERE number = {number}"


@pytest.mark.parametrize(
    ("statement", "told"),
    [
        (in_round(FIRST_SPIN, "reels[0]", "json_extract(result, '$.reels[0]') % 6 + 1"), "reels"),
        (in_round(FIRST_BET, "drawn", "(json_extract(result, '$.drawn') + 2) % 50"), "drawn"),
        (in_round(FIRST_BET, "payout", "'0.01'"), "payout: the server shows 0.01"),
        (in_round(FIRST_SPIN, "stake", "'2.00'"), "stake: the server shows 2.00"),
        (f"DELETE FROM ledger WHERE {FIRST_SPIN}", "no round has nonce 0"),
        ("DELETE FROM ledger WHERE id = (SELECT max(id) FROM ledger)", "no round has nonce 1"),
        (f"UPDATE ledger SET nonce = 0 WHERE {FIRST_BET}", "nonce 0 was played more than once"),
        ("UPDATE ledger SET nonce = 1 - nonce", "out of order"),
        ("UPDATE revealed_seeds SET rounds = 1", "a nonce beyond"),
        (f"UPDATE ledger SET result = NULL WHERE {FIRST_SPIN}", "cannot be replayed"),
        ("UPDATE ledger SET change_cents = 1 WHERE kind = 'grant'", "does not lead from 0.00"),
        ("UPDATE players SET balance_cents = 1", "not where the ledger ends"),
        ("DELETE FROM ledger", "not where the ledger ends"),
        ("DELETE FROM revealed_seeds WHERE seed_number = 0", "its seed was never revealed"),
        ("UPDATE revealed_seeds SET server_seed = 'x'", "a seed has served twice"),
        (in_game(1, "word", "'anticyclone'"), "pendu game"),
        (in_game(1, "points", "999"), "points: the server shows 999"),
        (in_game(2, "moves[0].value", "'z'"), "moves #1, value"),
        (in_game(3, "turns[1].taken", "16"), "turns #2, taken: the server shows 16"),
        ("UPDATE games SET status = 'won' WHERE number = 4", "status: the server shows won"),
        (in_game(3, "rules.attack", "json('[0, 99999999999]')"), "cannot be replayed"),
        ("DELETE FROM games WHERE number = 1", "a pendu game that the player's record counts"),
        ("DELETE FROM games WHERE number = 4", "a battle that the player's record counts"),
    ],
)
def test_a_change_to_what_is_stored_is_caught(site, relay, ada, statement, told):
    play_everything(ada)
    site.sql(statement)
    run = verify(relay)
    assert run.exit_code == 1
    assert told in run.stdout.partition("Mismatches")[2]
    assert "No mismatch" not in run.stdout


@pytest.fixture
def speller(api, ada):
    """She has written one word right at the third try, after a letter."""
    contest = {"words": [{"word": "Sœur aînée", "clue": "Née avant moi"}], "spelling": True}
    api.holding(HOST_KEY).play("/host/seasons", contest)
    guesses = f"/pendu/games/{ada.play('/pendu/games')['id']}/guesses"
    for guess in {"word": "soeur ainée"}, {"letter": "s"}, {"word": "sœur-aînée"}:
        ada.play(guesses, guess)
    assert ada.play(guesses, {"word": "soeur aînée"})["game"]["penalties"] == 2


@pytest.mark.usefixtures("speller")
def test_a_misspelt_word_is_no_mismatch_in_a_spelling_contest(relay):
    run = verify(relay)
    assert (run.exit_code, counted(run, "pendu games:")) == (0, 1), run.output


@pytest.mark.usefixtures("speller")
def test_a_game_whose_word_is_in_the_open_contest_is_left_for_later(api, relay):
    api.host.play("/host/seasons", {"words": ["sœur aînée"]})
    run = verify(relay)
    assert (run.exit_code, counted(run, "pendu games whose word is in the open")) == (0, 1)


def test_another_right_spelling_is_no_mismatch(api, ada, relay):
    words = [{"word": "clé", "clue": "Elle ouvre", "also": ["clef"]}]
    api.host.play("/host/seasons", {"words": words, "spelling": True})
    ada.play(f"/pendu/games/{ada.play('/pendu/games')['id']}/guesses", {"word": "clef"})
    run = verify(relay)
    assert (run.exit_code, counted(run, "pendu games:")) == (0, 1), run.output


@pytest.mark.usefixtures("speller")
@pytest.mark.parametrize(
    ("field", "value", "told"),
    [
        ("typed[0]", "'sœur aînée'", "cannot be replayed: GameOver"),
        ("typed[2]", "'sœur ainée'", "status: the server shows won"),
        ("typed[0]", "'frère'", "moves #1, value"),
        ("spelling_counts", "json('false')", "cannot be replayed: GameOver"),
        ("moves[0]", "json_object('action', 'letter', 'value', 'z')", "replayed: WordFirst"),
        ("listed.as_written", "'Sœur ainée'", "cannot be replayed: GameOver"),
    ],
)
def test_a_lie_about_a_spelling_game_is_caught(site, relay, field, value, told):
    site.sql(in_game(1, field, value))
    run = verify(relay)
    assert (run.exit_code, told in run.stdout) == (1, True), run.output


@pytest.fixture
def tossed(site):
    """A relay to a site with a coin toss, which Ada has played before and after a spin."""
    with in_process_client(create_games(Settings(**site.settings))) as client:
        ada = Api(client).sign_up("Ada")
        for path in "/pile-ou-face?call=pile", SPIN, "/pile-ou-face?call=face":
            ada.play(path)
        with Relay(client) as relay:
            yield relay


def test_a_custom_round_is_checked_but_for_its_rule(tossed):
    run = verify(tossed)
    assert (run.exit_code, counted(run, "casino rounds")) == (0, 1), run.output
    assert counted(run, "rounds of the site's own games: nonce and sums") == 2
    assert "cannot check:\n        2  rounds of 'pile-ou-face': the site's own rule" in run.stdout


@pytest.mark.parametrize(
    ("statement", "told"),
    [
        (in_round("nonce = 0", "payout", "'3.00'"), "round, balance: the server shows"),
        (in_round("nonce = 0", "stake", "'200.00'"), "cannot be replayed: InsufficientFunds"),
        ("UPDATE ledger SET nonce = 0 WHERE nonce = 2", "nonce 0 was played more than once"),
    ],
)
def test_a_custom_round_with_wrong_sums_or_nonce_is_caught(site, tossed, statement, told):
    site.sql(statement)
    run = verify(tossed)
    assert (run.exit_code, told in run.stdout) == (1, True), run.output


@pytest.mark.parametrize("seed", ["server_seed", "next_server_seed"])
def test_a_seed_swapped_after_its_commitment_was_read_is_caught(site, relay, ada, seed):
    def swap(response):
        site.sql(f"UPDATE players SET {seed} = '{'0' * 64}'")
        return response

    relay.on("/me/fairness", swap)
    run = verify(relay)
    assert run.exit_code == 1
    assert "did not keep to the commitments" in run.stdout


def test_a_revealed_seed_that_is_not_the_one_hashed_is_caught(relay, ada):
    seed = ada.play(ROTATIONS)["revealed"]["server_seed"]
    relay.meddle = lambda request, response: httpx.Response(
        response.status_code, text=response.text.replace(seed, "\\u001b[2J")
    )
    run = verify(relay)
    assert run.exit_code == 1
    assert "seed ?[2J, server_seed_hash" in run.stdout


def relabel(relay, kind, as_kind):
    relay.meddle = lambda request, response: httpx.Response(
        response.status_code, text=response.text.replace(f'"kind":"{kind}"', f'"kind":"{as_kind}"')
    )


@pytest.mark.parametrize(("kind", "count"), [("roulette", 2), ("grant", 1)])
def test_a_kind_of_entry_from_a_later_server_is_told_as_unchecked(relay, ada, kind, count):
    play_everything(ada)
    relabel(relay, kind, "dice")
    run = verify(relay)
    assert run.exit_code == 0, run.output
    assert f"cannot check:\n{count:>9}  ledger entries of the kind 'dice'" in run.stdout


@pytest.mark.parametrize("as_kind", ["adjustment", "slots"])
def test_a_round_passed_off_as_another_known_kind_is_caught(relay, ada, as_kind):
    ada.play(BET, {"stake": 1, "number": 7})
    relabel(relay, "roulette", as_kind)
    assert verify(relay).exit_code == 1


def test_only_a_kept_commitment_shows_that_an_untouched_word_was_swapped(site, relay, ada):
    game = ada.play("/pendu/games")
    ada.play(f"/pendu/games/{game['id']}/forfeit")
    seed_hash = ada.read("/me/fairness")["next_server_seed_hash"]
    kept = ["--kept", game["commitment"], "--kept", seed_hash]
    assert verify(relay, *kept).exit_code == 0

    site.sql(in_game(1, "word", "'jazz'"))
    assert verify(relay).exit_code == 0
    run = verify(relay, *kept)
    assert run.exit_code == 1
    assert f"no seed or game has the commitment {game['commitment']}" in run.stdout


@pytest.mark.parametrize("moves", [[SPIN], [SPIN, ROTATIONS, SPIN]])
def test_playing_between_any_two_requests_is_no_mismatch(relay, ada, moves):
    def play_meanwhile(request, response):
        for path in moves:
            ada.play(path)
        return response

    relay.meddle = play_meanwhile
    run = verify(relay)
    assert run.exit_code == 0, run.output
    assert counted(run, "rounds played meanwhile") > 0


def test_a_long_history_shows_progress_and_outlasts_a_rate_limit(site, monkeypatch):
    monkeypatch.setattr(history, "_PROGRESS_EVERY", 50)
    site.use_rules("[slots]\nstake = 0.01")
    ada = site.open().sign_up("Ada")
    for _ in range(120):
        ada.play(SPIN)
    with Relay(ada.client) as relay:
        too_fast = httpx.Response(429, headers={"Retry-After": "1"})
        relay.on("/me/ledger", lambda page: page, lambda page: page, lambda page: too_fast)
        run = verify(relay)
    assert (run.exit_code, counted(run, "casino rounds")) == (0, 120)
    assert run.stderr.splitlines() == [
        "50 of about 120 ledger entries...",
        "100 of about 120 ledger entries...",
        "The server limits the pace: waiting 1 s.",
    ]


def test_a_check_that_cannot_be_made_is_not_called_a_mismatch(relay):
    run = verify(relay, name="Personne")
    assert (run.exit_code, run.output) == (2, "Error: No player has this name and password.\n")


def test_ctrl_c_is_not_called_a_mismatch(relay):
    with Terminal([*KERMESSE, "verify", "--url", relay.url, "Ada"]) as terminal:
        terminal.interrupt("Password: ")
        assert terminal.exit_status() == 2


def test_a_mismatch_found_before_the_server_stops_answering_is_still_told(site, relay, ada):
    site.sql("UPDATE players SET balance_cents = 1")
    relay.on("/pendu/games", lambda games: httpx.Response(200, text="<html>"))
    run = verify(relay)
    assert run.exit_code == 1
    assert "cut short" in run.stdout
    assert "not where the ledger ends" in run.stdout


def test_the_password_is_asked_on_the_terminal_and_not_shown(relay, ada):
    ada.play(SPIN)
    with Terminal([*KERMESSE, "verify", "--url", relay.url, "Ada"]) as terminal:
        terminal.answer("Password: ", PASSWORD)
        assert terminal.exit_status() == 0
    assert "No mismatch." in terminal.screen
    assert PASSWORD not in terminal.screen


@pytest.fixture
def dice_relay(site):
    """Ada has had a hand paid, one closed by a season, one in play, and a round that failed."""
    games = create_dice(Settings(**site.settings))

    @games.post("/faulty")
    async def faulty(wallet: Wallet):
        return await wallet.play("cassé", stake=1, decide=lambda draw: Payout(-draw(1, 6)))

    with in_process_client(games) as client, Relay(client) as relay:
        ada = Api(client).sign_up("Ada")
        paid, _ = (ada.play("/des")["id"] for _ in range(2))
        ada.play(f"/des/{paid}/lancers?stake=1")
        ada.play(f"/des/{paid}/fin")
        ada.host.play("/host/seasons", {"keep_balances": True})
        ada.play("/des")
        ada.post("/faulty")
        yield relay


def test_hands_and_void_rounds_are_listed(dice_relay):
    run = verify(dice_relay)
    assert run.exit_code == 0, run.output
    listed = ("hands of the site's own", "hands still in play", "rounds of 'cassé' that failed")
    assert [counted(run, what) for what in listed] == [2, 1, 1]


@pytest.mark.parametrize(
    ("which", "field", "value", "told"),
    [
        ("ended", "seed", "0", "commitment: the server shows"),
        ("ended", "payout", "3.00", "change: the server shows"),
        ("playing", "status", "ended", "it should be playing"),
        ("abandoned", "hand", "another", "payout: the server shows 2.00"),
    ],
)
def test_a_lie_about_a_hand_is_caught(site, dice_relay, which, field, value, told):
    site.sql(
        f"UPDATE ledger SET result = json_set(result, '$.{field}', '{value}') "
        "WHERE id = "
        f"(SELECT min(id) FROM ledger WHERE json_extract(result, '$.status') = '{which}')"
    )
    run = verify(dice_relay)
    assert (run.exit_code, told in run.stdout) == (1, True), run.output


def test_a_token_checks_a_player_who_has_no_password_and_goes_on_working(api, relay):
    def run(*arguments):
        return CliRunner().invoke(verify_module.verify, ["--url", relay.url, *arguments])

    bot = api.host.session("Robot")
    bot.play(SPIN)
    for name in ([], ["robot"]):
        checked = run("--token", bot.token, *name)
        assert (checked.exit_code, counted(checked, "casino rounds")) == (0, 1)
    assert bot.get("/me").status_code == 200
    for arguments, cause in (
        ([], "NAME, or their --token"),
        (["--token", "é"], "only the digits"),
        (["--token", "0" * 64], "valid token"),
        (["--token", bot.token, "Ada"], "that of Robot"),
    ):
        refused = run(*arguments)
        assert (refused.exit_code, cause in refused.output) == (2, True), refused.output
