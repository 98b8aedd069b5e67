"""The operator's commands on players, beside a running service."""

import pytest

from tests.support.api import PASSWORD, refusal
from tests.support.site import KERMESSE, one_line_error
from tests.support.terminal import Terminal


def test_set_balance_is_an_adjustment_that_shows_at_once(site, ada, kermesse):
    assert kermesse("set-balance", "ADA", "12,50").stdout == "Ada: 100.00 -> 12.50\n"
    entry = ada.read("/me/ledger")["items"][0]
    assert (entry["kind"], entry["change"], ada.balance) == ("adjustment", "-87.50", "12.50")
    assert site.score_file.read_text().startswith("Ada;12.50;")


@pytest.mark.one_database
def test_set_balance_names_what_it_refuses(ada, kermesse):
    for name, amount, cause in [
        ("Eve", "5", "no player is named Eve"),
        ("Ada", "-5", "negative"),
        ("Ada", "1,250", "two decimals"),
        ("\x1b[2J", "5", "U+001B"),
    ]:
        assert cause in one_line_error(kermesse("set-balance", name, amount))
    assert ada.balance == "100.00"


def test_set_password_ends_the_players_tokens(api, ada, kermesse):
    bob = api.sign_up("Bob")
    assert "8 to 128" in one_line_error(kermesse("set-password", "Ada", stdin="short\n"))
    assert ada.balance == "100.00"
    assert kermesse("set-password", "ada", stdin="pomme d'amour\r\n").returncode == 0
    assert refusal(ada.get("/me")) == (401, "not_signed_in")
    assert api.sign_in("Ada", "pomme d'amour").balance == bob.balance
    assert api.post("/sessions", {"name": "Ada", "password": PASSWORD}).status_code == 401


def test_set_password_asks_twice_on_a_terminal_and_shows_nothing(sqlite_site):
    api = sqlite_site.open()
    api.sign_up("Ada")
    with Terminal([*KERMESSE, "set-password", "Ada"], sqlite_site.environment()) as terminal:
        for prompt in ("New password", "Repeat"):
            terminal.answer(prompt, "chamboule-tout")
        assert (terminal.exit_status(), "chamboule" in terminal.screen) == (0, False)
    assert api.sign_in("Ada", "chamboule-tout").balance == "100.00"


def test_import_scores_adds_unknown_names_and_overwrites_when_told(api, ada, kermesse, tmp_path):
    (file := tmp_path / "old.csv").write_bytes(
        "Hélène;250,50\r\nada;7\r\nLuc;?\r\n".encode("cp1252")
    )
    first = kermesse("import-scores", file)
    assert first.stdout == "Players imported: 1\nKnown with another amount (see --overwrite): ada\n"
    assert "line 3" in first.stderr
    assert (ada.balance, api.read("/players/Hélène")["balance"]) == ("100.00", "250.50")
    assert kermesse("import-scores", file, "--overwrite").stdout.endswith("0\nAdjusted: ada\n")
    assert ada.balance == "7.00"
    assert kermesse("audit").returncode == 0


@pytest.mark.one_database
def test_import_scores_fails_if_every_line_is_left_out(site, kermesse, file):
    run = kermesse("import-scores", file("Luc;?\nMarc;-5\n"))
    assert (run.returncode, run.stdout, list(site.folder.iterdir())) == (1, "", [])
    assert "every line was left out" in run.stderr
    assert kermesse("import-scores", file("")).returncode == 0
    assert kermesse("import-scores", file("Luc;?\nMarc;5\n")).returncode == 0


def test_each_fix_reaches_the_room_that_it_names_and_no_other(api, ada, kermesse, file):
    host = api.new_room()
    namesake = host.session("Ada")

    def in_the_room(*command, stdin=""):
        return kermesse(*command, "--room", "salle", stdin=stdin)

    in_the_room("import-scores", file("Bob;7\nEve;6\n"))
    in_the_room("set-balance", "Ada", "5")
    assert "a player is named Bob" in one_line_error(in_the_room("rename-player", "Ada", "BOB"))
    assert in_the_room("rename-player", "Ada", "Zoé").stdout == "Ada is now Zoé\n"
    assert (namesake.read("/me")["name"], namesake.balance) == ("Zoé", "5.00")
    in_the_room("set-password", "Bob", stdin=PASSWORD)
    assert host.holding(None).sign_in("Bob").balance == "7.00"
    assert (
        in_the_room("delete-player", "eve", "--yes").stdout
        == "Eve is deleted from the room salle\n"
    )
    assert "no player is named Ada" in one_line_error(in_the_room("delete-player", "Ada"))
    assert [row["name"] for row in host.read("/players")["items"]] == ["Bob", "Zoé"]
    assert api.read("/players")["items"] == [{"rank": 1, "name": "Ada", "balance": "100.00"}]


@pytest.mark.one_database
def test_set_password_ends_a_lockout_on_a_running_server(site, kermesse):
    api = site.serve().api
    api.sign_up("Ada")
    for _ in range(10):
        api.post("/sessions", {"name": "Ada", "password": "pas le bon"})
    assert api.post("/sessions", {"name": "Ada", "password": PASSWORD}).status_code == 429
    kermesse("set-password", "Ada", stdin="pomme d'amour")
    assert api.sign_in("Ada", "pomme d'amour").balance == "100.00"


@pytest.mark.one_database
def test_a_name_that_the_console_cannot_encode_is_spelled_out(site, api, kermesse, monkeypatch):
    api.sign_up("Łucja")
    api.new_room(title="Łucja")
    for command in ["room", "list"], ["rename-player", "Łucja", "Łucja B"]:
        assert "\\u0141ucja" in kermesse(*command, charset="cp1252").stdout
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert site.run("set-balance", "Łucja B", "5").stdout == "\\u0141ucja B: 100.00 -> 5.00\n"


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


@pytest.mark.one_database
def test_a_player_is_deleted_only_after_a_yes(site, kermesse, ada):
    assert "add --yes" in one_line_error(kermesse("delete-player", "ada"))
    for answer, status in (("n", 200), ("y", 401)):
        with Terminal([*KERMESSE, "delete-player", "ada"], site.environment()) as terminal:
            terminal.answer("Delete Ada and all their records from the room main", answer)
            terminal.exit_status()
        assert ada.get("/me").status_code == status
