"""Health, metrics and the log."""

from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.api import PASSWORD, Api
from tests.support.transport import client_of
from tests.support.waiting import eventually

SPIN = "/casino/slots/spin"


def metric(api, name, **labels):
    return sum(
        sample.value
        for family in text_string_to_metric_families(api.get("/metrics").text)
        for sample in family.samples
        if sample.name == f"kermesse_{name}" and labels.items() <= sample.labels.items()
    )


def test_health_tells_the_version(api):
    assert api.read("/health") == {"status": "ok", "version": version("kermesse")}


@pytest.mark.one_database
def test_metrics_count_by_route_template_and_by_game(api, ada):
    game = ada.post("/pendu/games").headers["Location"]
    ada.read(game)
    ada.get("/pendu/games/nope")
    api.get("/nope")
    for key in ("a", "a", "b"):
        ada.play(SPIN, key=key)
    assert metric(api, "requests_total", route="/pendu/games/{id}", status="404") == 1
    assert metric(api, "request_seconds_count", route="/pendu/games/{id}", method="GET") == 2
    assert [metric(api, "moves_total", game=game) for game in ("slots", "pendu")] == [2, 1]
    assert metric(api, "commit_moves_sum") == 4
    assert "kermesse_score_file_age_seconds " in api.get("/metrics").text
    assert "nope" not in api.get("/metrics").text


@pytest.mark.one_database
@pytest.mark.slow
def test_metrics_add_up_over_several_workers(site):
    server = site.serve("--workers", "2", sign_ins_per_minute=0, moves_per_minute=0)
    ada = server.api.sign_up("Ada")

    def on_a_new_connection(_):
        with client_of(server.url) as client:
            Api(client, ada.token).play("/me/fairness/rotations")
            return metric(Api(client), "requests_total", route="/players")

    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(on_a_new_connection, range(96))) == {1}
    eventually(lambda: metric(ada, "requests_total", route="/me/fairness/rotations") == 96)
    assert server.stop() == 0


def test_the_log_holds_no_token_password_word_or_seed_even_when_moves_fail(site):
    site.use_words("péremption")
    server = site.serve(access_log=True)
    ada = server.api.sign_up("Ada")
    game = ada.post("/pendu/games").headers["Location"]
    ada.get(f"/me?password={PASSWORD}&token={ada.token}")
    ada.get("/players/x%0AFORGED")
    site.sql("UPDATE games SET version = 9, state = replace(state, 'word', 'mot')")
    site.refuse_ledger_entries(of_player=1)
    assert [ada.get(game).status_code, ada.post(SPIN).status_code] == [500, 500]
    server.stop()

    ((*seeds, password_hash),) = site.sql(
        "SELECT server_seed, next_server_seed, password_hash FROM players"
    )
    assert "POST /casino/slots/spin 500" in server.log
    for secret in (ada.token, "barbe", "remption", "FORGED", password_hash[-20:], *seeds):
        assert secret[:20] not in server.log
