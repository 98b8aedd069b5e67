import json
import re
import subprocess
import sys

import pytest

from kermesse.api.openapi.spec import EXAMPLES
from scripts.examples.record import record
from tests.support.api import HOST_KEY, SPEC, is_valid, ok

SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = {
    operation["operationId"]: (method, path, operation)
    for path, operations in SPEC["paths"].items()
    for method, operation in operations.items()
}
RECORDED = json.loads(EXAMPLES.read_bytes())
BODIES = {
    name: operation["requestBody"]["content"]["application/json"]
    for name, (_, _, operation) in OPERATIONS.items()
    if "application/json" in operation.get("requestBody", {}).get("content", {})
}


def test_the_committed_document_is_the_one_served(sqlite_site):
    assert sqlite_site.open().read("/openapi.json") == SPEC, "it is stale: run `make openapi`"


def test_a_rooms_document_names_it_and_offers_only_what_works_there(sqlite_site):
    api = sqlite_site.open()
    closed = api.new_room("6b", title="La 6e B", closed=True).read("/openapi.json")
    assert closed["info"]["title"] == "La 6e B (Kermesse, room 6b)"
    assert "sign up" not in closed["info"]["description"]
    assert "closed" in closed["paths"]["/players"]["post"]["description"]
    root_only = {"/host/rooms", "/host/rooms/{id}", "/host/backup", "/host/storage", "/metrics"}
    assert SPEC["paths"].keys() - closed["paths"].keys() == root_only
    told = api.new_room("ouverte", stalls=["duel"]).read("/openapi.json")["info"]["description"]
    assert ("sign up" in told, "stall: duel." in told, "slots" in told) == (True, True, False)
    assert api.read("/openapi.json") == SPEC


def test_the_examples_are_what_the_service_answers_today():
    assert record() == RECORDED, "they are stale: run `make openapi`"


def test_every_operation_has_a_readable_id_of_its_own_a_tag_and_a_description():
    assert len(OPERATIONS) == sum(map(len, SPEC["paths"].values()))
    for name, (_, _, operation) in OPERATIONS.items():
        assert re.fullmatch("[a-z]+(_[a-z]+){0,2}", name)
        assert operation["tags"][0] in [tag["name"] for tag in SPEC["tags"]]
        assert operation["description"]


def test_every_success_has_a_recorded_example_that_fits_its_schema():
    unseen = set()
    for name, (_, _, operation) in OPERATIONS.items():
        for status, response in operation["responses"].items():
            for content in response.get("content", {}).values():
                examples = content.get("examples", {name: None})
                if status < "400":
                    unseen |= examples.keys() - RECORDED.get(name, {}).get(status, {}).keys()
                for example in filter(None, examples.values()):
                    assert is_valid(example["value"], content["schema"]), (name, example)
    # They are never the same twice.
    assert unseen == {"get_metrics", "get_backup"}


def test_every_body_is_a_bare_reference_with_a_named_example_of_each_field():
    for name, content in BODIES.items():
        schema = SCHEMAS[content["schema"]["$ref"].rpartition("/")[2]]
        bodies = [example["value"] for example in content["examples"].values()]
        assert set().union(*bodies) == set(schema["properties"]), name
        assert all(is_valid(body, content["schema"]) for body in bodies), name


def test_every_example_works_as_it_stands(sqlite_site):
    sqlite_site.use_words("banane")
    sqlite_site.use_rules("[players]\nrefill = 100\nrefill_every_hours = 0")
    api = sqlite_site.open()
    first = ["sign_up", "refill", "add_player", "open_session"]
    last = ["change_season", "delete_player", "delete_room", "delete_me"]
    ada = api
    for name in [*first, *(name for name in BODIES if name not in first + last), *last]:
        method, template, operation = OPERATIONS[name]
        caller = api.host if operation["security"] == [{"HostKey": []}] else ada
        for example in BODIES[name]["examples"].values() if name in BODIES else [{"value": None}]:
            if name == "refill":
                api.host.play("/host/players/Ada/adjustments", {"change": -1, "reason": "Gage"})
            path = path_for(template, operation, example["value"], ada)
            answer = ok(caller.request(method, path, example["value"]))
            if name == "sign_up":
                ada = api.holding(answer["token"])


def path_for(template, operation, body, player):
    """With its own example, or else a game on which the move makes sense."""
    if "{" not in template:
        return template
    if examples := operation["parameters"][0].get("examples"):
        return re.sub("{.*}", next(iter(examples.values()))["value"], template)
    games, move = template.split("/{id}")
    game = f"{games}/{player.play(games)['id']}"
    if move == "/next" or body == {"pay_with": "points"}:
        player.play(f"{game}/guesses", {"word": "banane"})
        if move == "/hints":
            game = f"{games}/{player.play(f'{game}/next')['id']}"
    return game + move


def example_of(operation, status):
    return next(iter(RECORDED[operation][status].values()))


SPIN = example_of("get_ledger", "200")["items"][-2]


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ("LedgerEntry", SPIN | {"kind": "gift", "round": None, "rules": None}),
        ("LedgerEntry", SPIN | {"kind": "lottery", "round": {"ticket": 7}, "rules": {"price": 1}}),
        ("Game", example_of("start_game", "201") | {"actions": ["letter", "shuffle"]}),
        ("Battle", example_of("start_battle", "201") | {"actions": ["flee"]}),
        ("Problem", example_of("bet_roulette", "422") | {"code": "closed_for_lunch"}),
    ],
)
def test_a_later_kind_action_or_code_fits_the_document(schema, value):
    assert is_valid(value, {"$ref": f"#/components/schemas/{schema}"})


@pytest.mark.parametrize(
    "misfit", [{"kind": "roulette"}, {"round": None}, {"rules": None}, {"round": {"ticket": 7}}]
)
def test_the_kind_of_a_casino_entry_decides_its_round_and_rules(misfit):
    assert is_valid(SPIN, {"$ref": "#/components/schemas/LedgerEntry"})
    assert not is_valid(SPIN | misfit, {"$ref": "#/components/schemas/LedgerEntry"})


def fuzz(url, credential, *options):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,"
    checks += "response_headers_conformance,response_schema_conformance,ignored_auth"
    schemathesis = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/openapi.json"]
    schemathesis += ["--header", f"Authorization: Bearer {credential}", "--checks", checks]
    schemathesis += ["--seed", "1", "--max-examples", "10", "--generation-database", "none"]
    run = subprocess.run(
        [*schemathesis, "--no-color", *options], capture_output=True, text=True, timeout=900
    )
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.slow
def test_generated_requests_get_no_500_and_no_answer_outside_the_document(site):
    site.use_rules("[players]\nstarting_balance = 1000000")
    server = site.serve(moves_per_minute=0, sign_ins_per_minute=0)
    ada = server.api.sign_up("Fuzzed", "not the example password, which would delete the player")
    # Signing out would leave every later request with nothing to test but a 401.
    options = ["--exclude-operation-id=sign_out", "--exclude-path-regex=^/host/"]
    # The schemas' edge cases are the same on both databases, and PostgreSQL takes fewer of them.
    options += [] if site.database_url else ["--phases=examples,fuzzing"]
    fuzz(server.url, ada.token, *options)
    assert ada.read("/me")["stats"]["spins"] > 0
    assert "Traceback" not in server.log


def test_nor_do_those_of_a_host(postgres_site):
    """On the database that is stricter about text. What the routes work on is deleted last."""
    server = postgres_site.serve()
    host = server.api.host
    host.session("Léa Martin")
    phases = "--phases=examples,fuzzing"
    fuzz(server.url, HOST_KEY, phases, "--include-path-regex=^/host/", "--exclude-method=DELETE")
    assert host.read("/room")["season"]["number"] > 1
    assert "a host adjusted the balance" in server.log
    assert "cm2" in [room["id"] for room in host.read_all("/host/rooms")]
    fuzz(server.url, HOST_KEY, phases, "--include-path-regex=^/host/", "--include-method=DELETE")
    assert host.get("/rooms/cm2/room").status_code == 404
    assert "Traceback" not in server.log
