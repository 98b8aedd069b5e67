"""The operator's commands on players, beside a running service."""

import pexpect

from tests.support.api import PASSWORD, refusal
from tests.support.site import KERMESSE, one_line_error


def test_set_balance_is_an_adjustment_that_shows_at_once(site, ada):
    assert site.run("set-balance", "ADA", "12,50").stdout == "Ada: 100.00 -> 12.50\n"
    entry = ada.read("/me/ledger")["items"][0]
    assert (entry["kind"], entry["change"], ada.balance) == ("adjustment", "-87.50", "12.50")
    assert site.score_file.read_text().startswith("Ada;12.50;")


def test_set_balance_names_what_it_refuses(sqlite_site):
    ada = sqlite_site.open().sign_up("Ada")
    for name, amount, cause in [
        ("Eve", "5", "no player is named Eve"),
        ("Ada", "-5", "negative"),
        ("Ada", "1,250", "two decimals"),
        ("\x1b[2J", "5", "U+001B"),
    ]:
        assert cause in one_line_error(sqlite_site.run("set-balance", name, amount))
    assert ada.balance == "100.00"


def test_set_password_ends_the_players_tokens(site, api, ada):
    bob = api.sign_up("Bob")
    assert "8 to 128" in one_line_error(site.run("set-password", "Ada", stdin="short\n"))
    assert ada.balance == "100.00"
    assert site.run("set-password", "ada", stdin="pomme d'amour\r\n").returncode == 0
    assert refusal(ada.get("/me")) == (401, "not_signed_in")
    assert api.sign_in("Ada", "pomme d'amour").balance == bob.balance
    assert api.post("/sessions", {"name": "Ada", "password": PASSWORD}).status_code == 401


def test_set_password_asks_twice_on_a_terminal_and_shows_nothing(sqlite_site):
    api = sqlite_site.open()
    api.sign_up("Ada")
    program, *arguments = [*KERMESSE, "set-password", "Ada"]
    with pexpect.spawn(program, arguments, env=sqlite_site.environment(), timeout=60) as terminal:
        for prompt in ("New password", "Repeat"):
            terminal.expect(prompt)
            terminal.sendline("chamboule-tout")
        assert b"chamboule" not in terminal.read()
    assert api.sign_in("Ada", "chamboule-tout").balance == "100.00"


def test_import_scores_adds_unknown_names_and_overwrites_only_when_told(site, api, ada, tmp_path):
    (file := tmp_path / "old.csv").write_bytes(
        "Hélène;250,50\r\nada;7\r\nLuc;?\r\n".encode("cp1252")
    )
    first = site.run("import-scores", file)
    assert first.stdout == "Players imported: 1\nKnown with another amount (see --overwrite): ada\n"
    assert "line 3" in first.stderr
    assert (ada.balance, api.read("/players/Hélène")["balance"]) == ("100.00", "250.50")
    assert site.run("import-scores", file, "--overwrite").stdout.endswith("0\nAdjusted: ada\n")
    assert ada.balance == "7.00"
    assert site.run("audit").returncode == 0


def test_audit_names_each_balance_that_its_ledger_does_not_explain(site, api, ada):
    api.sign_up("Bob")
    api.sign_up("Eve")
    assert site.run("audit").stdout == "Players: 3. Ledger entries: 3. Mismatches: 0.\n"
    site.sql("UPDATE players SET balance_cents = 10001 WHERE name = 'Bob'")
    site.sql("UPDATE ledger SET balance_cents = 5 WHERE player_id = 3")
    audit = site.run("audit")
    assert audit.returncode == 1
    assert audit.stdout.splitlines()[:2] == [
        "Bob: the balance is 100.01, but the ledger adds up to 100.00",
        "Eve: the balance in entry 3 does not follow from the entry before",
    ]


def test_renew_secrets_ends_tokens_replaces_both_seeds_and_closes_games_with_no_loss(
    site, api, ada
):
    ada.play("/casino/slots/spin")
    games = [ada.post(path).headers["Location"] for path in ("/pendu/games", "/rpg/battles")]
    before, me = ada.read("/me/fairness"), ada.read("/me")
    assert site.run("renew-secrets").stdout.endswith("Games closed: 2\n")
    assert refusal(ada.get("/me")) == (401, "not_signed_in")

    ada = api.sign_in("Ada")
    after = ada.read("/me/fairness")
    assert set(before.values()) & set(after.values()) == {before["client_seed"]}
    (revealed,) = ada.read_all("/me/fairness/rotations")
    assert (revealed["server_seed_hash"], revealed["rounds"]) == (before["server_seed_hash"], 1)
    assert [ada.read(game)["status"] for game in games] == ["abandoned"] * 2
    assert ada.read("/me") == me
