"""The three boards, seasons and timed contests."""

import pytest

from tests.support.api import refusal

SPIN, BETS = "/casino/slots/spin", "/casino/roulette/bets"
BOARDS = ("/players", "/pendu/board", "/rpg/board")
FAR, LONG_AGO = "2099-06-30T16:00:00+02:00", "2001-01-01T00:00:00Z"
CURRENT = "/host/seasons/current"


@pytest.fixture
def host(api):
    """One blow wins a duel, and the one word earns 4 points."""
    rules = {"rpg": {"enemy_hp": 1}, "players": {"starting_balance": 50, "refill": 60}}
    return api.new_room(seed="1", words=["ab"], rules=rules)


def win_pendu(player, path="/pendu/games"):
    game = player.post(path).headers["Location"]
    player.play(f"{game}/guesses", {"word": "ab"})
    return game


def win_duel(player):
    player.play(player.post("/rpg/battles").headers["Location"] + "/turns", {"action": "attack"})


def rows(viewer, board, **params):
    page = viewer.read(board, **params)
    assert "limit" in params or page["total"] == len(page["items"])
    return [tuple(row.values()) for row in page["items"]]


def test_pendus_board_keeps_the_most_points_held_on_a_win(host):
    ada, bob, _ = map(host.session, ("Ada", "Bob", "Idle"))
    run = win_pendu(ada, win_pendu(ada) + "/next")
    ada.play(ada.post(f"{run}/next").headers["Location"] + "/forfeit")
    win_pendu(ada)
    win_pendu(bob)
    assert rows(host, "/pendu/board") == [(1, "Ada", 8), (2, "Bob", 4)]
    assert host.read("/rpg/board") == {"items": [], "total": 0}


def test_the_duels_board_pages_and_shares_ranks_as_the_casinos_does(host):
    for name, wins in {"Dan": 1, "cléo": 2, "Bob": 2, "Ada": 3, "Eve": 1, "Idle": 0}.items():
        player = host.session(name)
        for _ in range(wins):
            win_duel(player)
    whole = [(1, "Ada", 3), (2, "Bob", 2), (2, "cléo", 2), (4, "Dan", 1), (4, "Eve", 1)]
    assert rows(host, "/rpg/board") == whole
    assert rows(host, "/rpg/board", limit=2, offset=2) == whole[2:4]
    assert rows(host, "/rpg/board", limit=3, around="dan") == whole[2:]
    assert refusal(host.get("/rpg/board?around=Idle")) == (404, "not_found")
    host.patch("/host/players/Bob", {"name": "Zoé"})
    assert rows(host, "/rpg/board")[1:3] == [(2, "cléo", 2), (2, "Zoé", 2)]


def test_a_new_season_keeps_the_final_boards_and_starts_everyone_again(site, host):
    ada, bob = host.session("Ada"), host.session("Bob")
    ada.play("/me/refills")
    won, _ = win_pendu(ada), win_duel(bob)
    in_play = [ada.post(path).headers["Location"] for path in ("/pendu/games", "/rpg/battles")]
    final, stats = [host.read(board) for board in BOARDS], ada.read("/me")["stats"]

    season = host.play("/host/seasons", key="k")
    assert host.play("/host/seasons", key="k") == season == ada.read("/room")["season"]
    assert [each["number"] for each in ada.read_all("/seasons")] == [2, 1]
    assert [host.read(board, season=1) for board in BOARDS] == final
    assert [rows(host, board, season=2) for board in BOARDS] == [
        [(1, "Ada", "50.00"), (1, "Bob", "50.00")],
        [],
        [],
    ]
    entry = ada.read("/me/ledger")["items"][0]
    assert (entry["kind"], entry["change"], entry["reason"]) == (
        "adjustment",
        "-10.00",
        "Début de la saison 2",
    )
    assert len(bob.read_all("/me/ledger")) == 1
    for closed in map(ada.read, in_play):
        assert (closed["status"], closed["closed_by"]) == ("abandoned", "new_season")
        assert closed["message"].startswith("Une nouvelle saison a mis fin à cette partie.")
    assert refusal(ada.post(f"{in_play[1]}/turns", {"action": "attack"})) == (409, "game_over")
    assert (ada.read(won)["actions"], refusal(ada.post(f"{won}/next"))) == (
        [],
        (409, "season_over"),
    )
    assert (ada.read("/me")["stats"], ada.read("/me")["can_refill"]) == (stats, True)

    win_duel(bob)
    assert rows(host, "/rpg/board") == [(1, "Bob", 1)]
    assert refusal(host.get("/players?season=3")) == (404, "not_found")
    host.delete("/host/players/Ada")
    assert [rows(host, board, season=1) for board in BOARDS[:2]] == [[(1, "Bob", "50.00")], []]
    site.assert_audit_passes()


def test_once_a_contest_ends_no_move_is_taken_until_it_is_reopened_or_the_next_begins(host):
    ada = host.session("Ada")
    assert host.play("/host/seasons", {"ends_at": FAR})["ends_at"] == "2099-06-30T14:00:00.000Z"
    won, spin = win_pendu(ada), ada.play(SPIN, key="k")
    game, battle = (ada.post(path).headers["Location"] for path in ("/pendu/games", "/rpg/battles"))
    final = [host.read(board) for board in BOARDS]

    ended = host.patch(CURRENT, {"ends_at": LONG_AGO}).json()
    assert ended["started_at"] <= ended["ends_at"] < "2099"
    assert host.patch(CURRENT, {"ends_at": LONG_AGO}).json() == ended
    bodiless = [
        "/me/refills",
        SPIN,
        "/pendu/games",
        "/rpg/battles",
        f"{won}/next",
        f"{game}/forfeit",
    ]
    for path in bodiless:
        assert refusal(ada.post(path)) == (409, "season_over")
    for path, body in (
        (BETS, {"stake": 1, "number": 1}),
        (f"{game}/guesses", {"word": "ab"}),
        (f"{game}/hints", {"pay_with": "penalty"}),
        (f"{battle}/turns", {"action": "attack"}),
    ):
        assert refusal(ada.post(path, body)) == (409, "season_over")
    assert [ada.read(each)["actions"] for each in (won, game, battle)] == [[]] * 3
    assert not ada.read("/me")["can_refill"]
    assert ada.play(SPIN, key="k") == spin
    assert ada.post("/me/fairness/rotations").status_code == 200, "verify needs it"
    assert [host.read(board) for board in BOARDS] == final

    for ends_at in (FAR, None):
        reopened = host.patch(CURRENT, {"ends_at": ends_at}).json()
        assert (reopened["number"], bool(reopened["ends_at"])) == (2, bool(ends_at))
        assert [host.read(board) for board in BOARDS] == final
        assert ada.post(f"{game}/guesses", {"word": "zz"}).status_code == 200
        host.patch(CURRENT, {"ends_at": LONG_AGO})
    assert refusal(host.patch(CURRENT, {})) == (422, "invalid_request")
    host.play("/host/seasons")
    assert ada.post(SPIN).status_code == 200


def test_a_season_may_leave_the_wallets_alone(site, host):
    ada = host.session("Ada")
    ada.play("/me/refills")
    win_duel(ada)
    wallet = ada.read("/me/ledger"), ada.read("/me")["next_refill_at"]
    for body in ({"keep_balances": True}, {"words": ["chat"]}):
        assert host.play("/host/seasons", body)["keep_balances"]
        assert (ada.read("/me/ledger"), ada.read("/me")["next_refill_at"]) == wallet
        assert (rows(host, "/players"), rows(host, "/rpg/board")) == ([(1, "Ada", "60.00")], [])
    assert not host.play("/host/seasons", {"words": ["a"], "keep_balances": False})["keep_balances"]
    assert (ada.balance, rows(host, "/players", season=3)) == ("50.00", [(1, "Ada", "60.00")])


def test_a_loop_on_seasons_or_sessions_meets_a_limit(site, host, monkeypatch):
    monkeypatch.setattr("kermesse.actions.hosting.seasons.MAX_SEASONS_A_DAY", 3)
    monkeypatch.setattr("kermesse.storage.queries.tokens.MAX_TOKENS_EACH", 3)
    *_, refused = answers = [host.post("/host/seasons") for _ in range(3)]
    assert [each.status_code for each in answers] == [201, 201, 429]
    assert 86_000 < int(refused.headers["Retry-After"]) <= 86_400
    site.sql("UPDATE seasons SET started_at_ms = started_at_ms - 86400000")
    assert host.play("/host/seasons")["number"] == 4

    sessions = [host.session(name) for name in ("Bob", *["Ada"] * 5)]
    assert [each.get("/me").status_code for each in sessions] == [200, 401, 401, 200, 200, 200]


def test_games_each_counts_every_start_of_the_season(host):
    ada = host.session("Ada")
    win_duel(ada)
    assert ada.read("/me")["games_left"] is None
    host.play("/host/seasons", {"games_each": 2})
    last = win_pendu(ada, win_pendu(ada) + "/next")
    assert (ada.read(last)["actions"], ada.read("/me")["games_left"]) == (
        [],
        {"pendu": 0, "rpg": 2},
    )
    win_duel(ada)
    ada.play(ada.post("/rpg/battles").headers["Location"] + "/forfeit")
    for path in ("/pendu/games", f"{last}/next", "/rpg/battles"):
        assert refusal(ada.post(path)) == (409, "no_games_left")
    assert ada.post(SPIN).status_code == 200


def test_a_season_that_cannot_be_is_refused(sqlite_site):
    host = sqlite_site.open().host
    times = [
        "2001-01-01T00:00:00Z",
        "2099-01-01T00:00:00",
        "demain",
        4e9,
        "9999-12-31T23:59:59-12:00",
    ]
    for body in [*({"ends_at": time} for time in times), {"games_each": 0}, {"games_each": True}]:
        assert refusal(host.post("/host/seasons", body)) == (422, "invalid_request")
    assert host.read("/room")["season"]["number"] == 1


def casino_boards(host, season):
    """The board, and the first three cells of each line of the results."""
    board = host.read("/players", season=season)
    lines = host.get(f"/host/results?season={season}").text.splitlines()[1:]
    rows = [(row["name"], row["balance"]) for row in board["items"]]
    return rows, board["total"], [line.split(";")[:3] for line in lines]


@pytest.mark.parametrize("first", ["prize", "sign-up", "import"])
def test_the_final_board_of_a_season_is_the_one_at_its_end(site, api, tmp_path, first):
    host = api.new_room()
    host.session("Ada")
    bob = host.session("Bob")
    host.play("/host/players/Ada/adjustments", {"change": 5, "reason": "Avance"})
    host.patch("/host/seasons/current", {"ends_at": "2000-01-01T00:00:00Z"})
    at_the_end = casino_boards(host, 1)
    assert at_the_end[:2] == ([("Ada", "105.00"), ("Bob", "100.00")], 2)
    (file := tmp_path / "late.txt").write_text("Eve;7000\n")
    late = {
        "prize": lambda: host.play(
            "/host/players/Bob/adjustments", {"change": 50, "reason": "Lot"}
        ),
        "sign-up": lambda: host.sign_up("Zoé"),
        "import": lambda: site.run_in_process("import-scores", file, "--room", "salle"),
    }
    for change in (late.pop(first), *late.values()):
        change()
        assert casino_boards(host, 1) == at_the_end
    host.play("/host/seasons", {"keep_balances": True})
    assert casino_boards(host, 1) == at_the_end
    assert (bob.balance, host.read("/players")["total"]) == ("150.00", 4)


def test_a_season_that_is_reopened_has_a_live_board_until_its_new_end(api):
    host = api.new_room()
    host.session("Ada")
    for balance in ("150.00", "200.00"):
        host.patch("/host/seasons/current", {"ends_at": "2000-01-01T00:00:00Z"})
        host.play("/host/players/Ada/adjustments", {"change": 50, "reason": "Lot"})
        host.patch("/host/seasons/current", {"ends_at": None})
        assert casino_boards(host, 1)[:2] == ([("Ada", balance)], 1)
    host.play("/host/seasons")
    assert casino_boards(host, 1)[:2] == ([("Ada", "200.00")], 1)
