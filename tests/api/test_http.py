"""What holds for every route: bodies, errors, CORS and the path prefix."""

import json

import pytest

from tests.support.api import HOST_KEY, PASSWORD, refusal

pytestmark = pytest.mark.one_database

SPIN = "/casino/slots/spin"
SIGN_UP = json.dumps({"name": "Bob", "password": PASSWORD})
PAGE = {"Origin": "https://front.example"}


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain", None])
def test_a_body_is_json_whatever_its_content_type(api, ada, kind):
    headers = {"Content-Type": kind} if kind else {}
    assert api.post("/players", content=SIGN_UP, headers=headers).status_code == 201
    assert ada.post(SPIN, content="{}", headers=headers).status_code == 200


def test_a_body_that_is_not_a_json_object_is_refused_with_the_cause(ada):
    causes = {
        b"{": "line 1, column 2",
        b"name=Bob&password=x": "it is a form",
        b'--b\r\nContent-Disposition: form-data; name="name"': "it is a form",
        b"{name: Bob}": "not valid JSON",
        b'{"name": "\xe9"}': "not UTF-8",
        b"[" * 5000: "not valid JSON",
        b'{"name": 1e99999999999999999999}': "too long",
        b'{"name": "a", "name": "b"}': "twice",
        b"[]": "must be a JSON object",
        b"": "must be a JSON object",
    }
    for body, cause in causes.items():
        response = ada.post("/players", content=body)
        assert refusal(response) == (422, "invalid_request")
        assert cause in response.json()["detail"]


def test_a_route_with_no_field_takes_nothing_or_an_empty_object_but_no_unknown_field(ada):
    assert [ada.post(SPIN, body).status_code for body in (None, {})] == [200, 200]
    assert ada.post("/rpg/battles", {"a/b": 5}).json()["errors"] == [
        {"pointer": "/a~1b", "detail": "There is no such field. This route takes none."}
    ]
    for body in ({"\ud800": 1}, [], 0, "x"):
        assert refusal(ada.post(SPIN, body)) == (422, "invalid_request")
    assert ada.read("/me")["stats"]["spins"] == 2


def test_a_misspelt_field_is_answered_with_the_right_ones(ada):
    guesses = ada.post("/pendu/games").headers["Location"] + "/guesses"
    assert ada.post(guesses, {"lettre": "e"}).json()["detail"] == (
        "/lettre: There is no such field. The fields are `letter`, `word`, `version`."
    )


@pytest.mark.parametrize(
    ("path", "body", "first", "total"),
    [
        ("/players", dict.fromkeys(range(1200), 0), "/0", "1,200"),
        ("/host/rooms", dict.fromkeys(("x" * 9000 + str(n) for n in range(99)), 0), "/xxx", "99"),
        ("/host/rooms", {"id": "a", "words": ["chat"] + [0] * 300_000}, "/words/1", "300,000"),
        ("/host/rooms", {"id": "A", "words": ["\ud800"] * 90_000}, "/words/0", "90,001"),
    ],
    ids=["fields", "long fields", "numbers", "surrogates"],
)
def test_of_many_faults_the_first_few_are_told_with_a_count(api, path, body, first, total):
    response = api.host.post(path, body)
    problem = response.json()
    assert (response.status_code, len(problem["errors"])) == (422, 5)
    assert problem["errors"][0]["pointer"].startswith(first)
    assert problem["detail"].endswith(f"(The first 5 of {total} faults.)")
    assert len(response.content) < 4000


def test_a_misshapen_authorization_is_answered_with_the_cure(api, ada):
    cures = {
        ada.token: "must start with the word 'Bearer'",
        f"Token {ada.token}": "must start with the word 'Bearer'",
        f'Bearer "{ada.token}"': "Take away the quotes",
        f"Bearer <{ada.token}>": "or brackets",
        f"Bearer Bearer {ada.token}": "twice",
        "Bearer": "Nothing follows",
        "Bearer ended": "Send a valid token",
    }
    for header, cure in cures.items():
        assert cure in api.get("/me", headers={"Authorization": header}).json()["detail"]
    as_host = api.get("/host/players", headers={"Authorization": HOST_KEY}).json()["detail"]
    assert "'Bearer'" in as_host
    assert HOST_KEY not in as_host


def test_a_body_stops_at_16_kib_even_when_chunked(site):
    ada = site.serve().api.sign_up("Ada")
    assert ada.post(SPIN, content="{}".ljust(16_384)).status_code == 200
    for content in ("{}".ljust(16_385), iter([b"{}", *[b" " * 1024] * 16])):
        assert refusal(ada.post(SPIN, content=content)) == (413, "body_too_large")
    assert ada.read("/me")["stats"]["spins"] == 1


def test_an_unknown_path_or_method_is_a_problem_too(api):
    for path in ("/nope", "/players/", "/static-offline-docs/nope.js"):
        assert refusal(api.get(path)) == (404, "not_found")
    assert "the slash at its end" in api.post(f"{SPIN}/").json()["detail"]
    response = api.delete("/players")
    assert refusal(response) == (405, "method_not_allowed")
    assert response.headers["Allow"] == "GET, HEAD, POST"
    assert set(response.json()) == {"type", "title", "status", "detail", "code", "message"}


def test_a_page_can_read_a_401_a_429_and_a_500(site):
    api = site.open(moves_per_minute=1)
    ada = api.sign_up("Ada")
    site.refuse_ledger_entries(of_player=1)
    answers = [player.post(SPIN, headers=PAGE) for player in (api, ada, ada)]
    assert list(map(refusal, answers)) == [
        (401, "not_signed_in"),
        (500, "internal_error"),
        (429, "rate_limited"),
    ]
    for answer in answers:
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
        exposed = answer.headers["Access-Control-Expose-Headers"].split(", ")
        assert {"Location", "Retry-After", "Idempotent-Replayed"} <= set(exposed)


def test_origins_can_be_narrowed(site):
    api = site.open(cors_origins="https://other.example, https://Front.example/")
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    allowed = api.request("OPTIONS", SPIN, headers=PAGE | asks)
    assert allowed.headers["Access-Control-Allow-Origin"] == PAGE["Origin"]
    assert allowed.headers["Access-Control-Allow-Headers"] == "authorization,idempotency-key"
    stranger = {"Origin": "https://stranger.example"}
    assert refusal(api.request("OPTIONS", SPIN, headers=stranger | asks))[0] == 422
    assert "Access-Control-Allow-Origin" not in api.get("/health", headers=stranger).headers


def test_a_root_path_works_whether_or_not_the_proxy_takes_it_off(site):
    api = site.open(root_path="/jeux/")
    ada = api.sign_up("Ada")
    for prefix in ("", "/jeux"):
        location = ada.post(f"{prefix}/pendu/games").headers["Location"]
        assert location.startswith("/jeux/pendu/games/")
        assert ada.get(location).status_code == 200
        assert "'/jeux/openapi.json'" in api.get(f"{prefix}/docs").text
        assert api.get(f"{prefix}/static-offline-docs/swagger-ui.css").status_code == 200
        assert api.read(f"{prefix}/openapi.json")["servers"] == [{"url": "/jeux"}]
    assert api.get("/jeux").headers["Location"] == "/jeux/"


@pytest.mark.parametrize("root_path", ["/casino", "/me", "/players", "/rooms", "/pendu/games"])
def test_a_root_path_may_be_named_like_a_route_and_be_kept_or_taken_off(sqlite_site, root_path):
    api = sqlite_site.open(root_path=root_path)
    ada = api.sign_up("Ada")
    headers = {"Authorization": f"Bearer {ada.token}"}
    for prefix in ("", root_path):
        assert api.client.post(prefix + SPIN, headers=headers).status_code == 200
        for path in ("/", "/me", "/me/ledger", "/players/Ada", "/pendu/games", "/rooms/main/me"):
            assert api.client.get(prefix + path, headers=headers).status_code == 200, prefix + path


def test_head_is_answered_as_get_is_without_the_body(sqlite_site):
    api = sqlite_site.serve().api
    headers = {"Authorization": f"Bearer {api.sign_up('Ada').token}"}
    for path in ("/health", "/", "/docs", "/docs/", "/players", "/me", "/rooms/main/rules", "/no"):
        head, get = (api.client.request(m, path, headers=headers) for m in ("HEAD", "GET"))
        assert (head.status_code, head.content) == (404 if path == "/no" else 200, b"")
        assert head.headers["Content-Length"] == str(len(get.content))
    assert api.client.head(SPIN, headers=headers).status_code == 405
