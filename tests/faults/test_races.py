"""Requests at the same moment, on two real processes that share one database."""

import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import PASSWORD, refusal
from tests.support.crowd import BETS, Crowd
from tests.support.site import Site


@pytest.fixture
def servers(site):
    """Both start together, on an empty database and a score.txt that each would import."""
    site.score_file.write_text(f"Ancien;5;{hashlib.sha512(b'abc').hexdigest()}\nGressier;999\n")
    site.use_rules("[roulette]\nexact_multiplier = 0\nparity_multiplier = 0")
    site.use_words("abcdefgh")
    starting = [site.serve(wait=False, moves_per_minute=0) for _ in range(2)]
    return [server.wait_until_ready() for server in starting]


def at_once(apis, request):
    with ThreadPoolExecutor(16) as pool:
        return list(pool.map(request, [apis[number % 2] for number in range(16)]))


def statuses(responses):
    return sorted(response.status_code for response in responses)


def on_both(servers, name):
    player = servers[0].api.sign_up(name)
    return [player, player.on(servers[1].api)]


def test_sixteen_twins_spend_a_euro_or_a_key_or_a_win_only_once(site, servers):
    ada = on_both(servers, "Ada")
    bets = at_once(ada, lambda api: api.post(BETS, {"stake": 100, "number": 0}))
    assert (statuses(bets), ada[0].balance) == ([200] + [409] * 15, "0.00")

    bob = on_both(servers, "Bob")
    spins = at_once(bob, lambda api: api.post("/casino/slots/spin", key="k"))
    assert (statuses(spins), len({spin.content for spin in spins})) == ([200] * 16, 1)
    assert bob[0].read("/me")["stats"]["spins"] == 1

    game = bob[0].post("/pendu/games").headers["Location"]
    bob[1].play(f"{game}/guesses", {"word": "abcdefgh"})
    assert statuses(at_once(bob, lambda api: api.post(f"{game}/next"))) == [201] + [409] * 15
    site.assert_audit_passes()


def test_sixteen_sign_ups_for_one_name_make_one_player(site, servers):
    apis = [server.api for server in servers]
    for name in ("Ada", "Gressier"):
        body = {"name": name, "password": PASSWORD}
        sign_ups = at_once(apis, lambda api, body=body: api.post("/players", body))
        assert statuses(sign_ups) == [201] + [409] * 15
    sign_ins = at_once(
        apis, lambda api: api.post("/sessions", {"name": "Ancien", "password": "abc"})
    )
    assert statuses(sign_ins) == [201] * 16, "replacing the old hash must refuse nobody"
    assert site.sql("SELECT count(*) FROM ledger") == [(3,)]


def test_a_game_alternates_between_processes_and_an_ended_token_fails_on_both(servers):
    ada = on_both(servers, "Ada")
    game = ada[0].post("/pendu/games").headers["Location"]
    for number, letter in enumerate("abcdefgh"):
        state = ada[number % 2].play(f"{game}/guesses", {"letter": letter})["game"]
        assert state["tried"] == list("abcdefgh"[: number + 1])
        assert ada[1 - number % 2].read(game) == state
    assert (state["status"], state["points"]) == ("won", 16)

    ada[0].delete("/sessions/current")
    assert refusal(ada[1].post("/casino/slots/spin")) == (401, "not_signed_in")


def test_killing_one_process_loses_nothing_and_the_other_plays_on(site, servers):
    crowd = Crowd(servers[0].api)
    crowd.move_to(*(server.api for server in servers))
    with crowd.playing(bets_first=100):
        servers[0].kill()
    crowd.move_to(servers[1].api)
    crowd.assert_nothing_lost_or_doubled(site)


def test_replicas_with_folders_of_their_own_each_know_their_own_export(postgres_site, tmp_path):
    with Site(tmp_path / "replica", postgres_site.database_url) as replica:
        starting = [each.serve(wait=False) for each in (postgres_site, replica)]
        for number, server in enumerate(starting):
            server.wait_until_ready().api.sign_up(f"p{number}")
        assert [server.stop() for server in starting] == [0, 0]
        assert replica.score_file.read_text() == postgres_site.score_file.read_text()
    assert list(tmp_path.glob("*/.kermesse/score-*")) == []


def test_one_players_rounds_on_two_processes_are_numbered_in_the_order_played(site, servers):
    apis = on_both(servers, "Ada")

    def spin_often(api):
        return [api.play("/casino/slots/spin") for _ in range(40)]

    with ThreadPoolExecutor(2) as pool:
        spins = [spin for each in pool.map(spin_often, apis) for spin in each]
    spins.sort(key=lambda spin: spin["id"])
    assert [spin["proof"]["nonce"] for spin in spins] == list(range(80))
    site.assert_audit_passes()


def test_one_players_two_tokens_in_one_commit_each_see_the_others_move(site):
    api = site.serve(moves_per_minute=0).api
    tokens = [api.sign_up("Ada"), api.sign_in("Ada")]
    spins = [
        spin for _ in range(4) for spin in at_once(tokens, lambda a: a.play("/casino/slots/spin"))
    ]
    assert sorted(spin["proof"]["nonce"] for spin in spins) == list(range(64))
    site.assert_audit_passes()
