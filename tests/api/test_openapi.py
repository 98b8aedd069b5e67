import re
import subprocess
import sys

from tests.support.api import SPEC, Api

OPERATIONS = {
    operation["operationId"]: (method, path, operation)
    for path, operations in SPEC["paths"].items()
    for method, operation in operations.items()
}


def test_the_committed_document_is_the_one_served(sqlite_site):
    assert sqlite_site.open().read("/openapi.json") == SPEC, "it is stale: run `make openapi`"


def test_every_operation_has_a_readable_id_of_its_own_a_tag_and_a_description():
    assert len(OPERATIONS) == sum(map(len, SPEC["paths"].values()))
    for name, (_, _, operation) in OPERATIONS.items():
        assert re.fullmatch("[a-z]+(_[a-z]+){0,2}", name)
        assert operation["tags"][0] in [tag["name"] for tag in SPEC["tags"]]
        assert operation["description"]


def test_every_example_works_as_it_stands(sqlite_site):
    sqlite_site.use_words("banane")
    api = sqlite_site.open()
    order = ["sign_up", "sign_in", "bet_roulette", "make_guess", "take_hint", "play_turn"]
    order += ["rotate_seed", "change_password", "delete_me"]
    examples = {name: body_examples(operation) for name, (_, _, operation) in OPERATIONS.items()}
    assert {name for name in examples if examples[name]} == set(order)
    for name in order:
        method, path, _ = OPERATIONS[name]
        if "{id}" in path:
            path = path.replace("{id}", api.play(path.partition("/{id}")[0])["id"])
        for example in examples[name]:
            response = api.request(method, path, example)
            assert response.is_success, response.text
        if name == "sign_up":
            api = Api(api.client, response.json()["token"])


def body_examples(operation):
    reference = re.search(r"schemas/(\w+)", str(operation.get("requestBody")))
    return reference and SPEC["components"]["schemas"][reference[1]].get("examples")


def test_generated_requests_get_no_500_and_no_answer_outside_the_document(site, tmp_path):
    site.use_rules("[players]\nstarting_balance = 1000000")
    server = site.serve(moves_per_minute=0, sign_ins_per_minute=0)
    ada = server.api.sign_up("Fuzzed", "not the example password, which would delete the player")
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,"
    checks += "response_headers_conformance,response_schema_conformance,ignored_auth"
    schemathesis = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    schemathesis += ["--header", f"Authorization: Bearer {ada.token}", "--checks", checks]
    schemathesis += ["--seed", "1", "--max-examples", "10", "--generation-database", "none"]
    # Signing out would leave every later request with nothing to test but a 401.
    schemathesis += ["--exclude-operation-id", "sign_out", "--no-color"]
    run = subprocess.run(schemathesis, capture_output=True, text=True, timeout=900)
    assert run.returncode == 0, run.stdout + run.stderr
    assert ada.read("/me")["stats"]["spins"] > 0
    assert "Traceback" not in server.log
