"""A client for tests. It holds every answer against the committed OpenAPI document."""

import json
import re
from functools import cache, partialmethod
from pathlib import Path

import jsonschema_rs

PASSWORD = "barbe à papa"
HOST_KEY = "the-key-of-the-server-in-every-test"
SPEC = json.loads((Path(__file__).parents[2] / "openapi/openapi.json").read_bytes())

_PATHS = {template: re.compile(re.sub("{.*?}", "[^/]+", template)) for template in SPEC["paths"]}


class Api:
    """`api.post(path, {...})` sends JSON. `api.sign_up(name)` gives a signed-in twin."""

    def __init__(self, client, token=None, prefix=""):
        self.client = client
        self.token = token
        self.prefix = prefix

    def request(self, method, path, body=None, *, key=None, headers=None, **options):
        headers = dict(headers or {})
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if key is not None:
            headers["Idempotency-Key"] = key
        if body is not None:
            options["content"] = json.dumps(body)
        # A Location has its room already.
        path = path if path.startswith("/rooms/") else self.prefix + path
        response = self.client.request(method, path, headers=headers, **options)
        _check_against_spec(method, re.sub(r"^/rooms/[^/]+|\?.*", "", path), response)
        return response

    get = partialmethod(request, "GET")
    post = partialmethod(request, "POST")
    put = partialmethod(request, "PUT")
    patch = partialmethod(request, "PATCH")
    delete = partialmethod(request, "DELETE")

    def read(self, path, **params):
        return ok(self.get(path, params=params))

    def play(self, path, body=None, **options):
        return ok(self.post(path, body, **options))

    def read_all(self, path, **params):
        page = self.read(path, limit=100, **params)
        items = page["items"]
        while page["next"]:
            page = self.read(path, limit=100, cursor=page["next"], **params)
            items += page["items"]
        return items

    def sign_up(self, name, password=PASSWORD):
        session = self.play("/players", {"name": name, "password": password})
        return self.holding(session["token"])

    def sign_in(self, name, password=PASSWORD):
        session = self.play("/sessions", {"name": name, "password": password})
        return self.holding(session["token"])

    def holding(self, credential):
        return Api(self.client, credential, self.prefix)

    @property
    def host(self):
        """In the same room, with the server's key."""
        return self.holding(HOST_KEY)

    def new_room(self, room_id="salle", **choices):
        """Gives its host, who has the room's own key."""
        created = Api(self.client, HOST_KEY).play("/host/rooms", {"id": room_id, **choices})
        return Api(self.client, created["key"], f"/rooms/{room_id}")

    def session(self, name):
        """A host's way to a signed-in player, in a closed room too."""
        session = self.play("/host/sessions", {"external_id": name, "name": name})
        return self.holding(session["token"])

    def on(self, other):
        """The same player, on another server."""
        return Api(other.client, self.token, self.prefix)

    @property
    def balance(self):
        return self.read("/me")["balance"]


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def refusal(response):
    """(status, code) of a problem."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


def is_valid(value, schema):
    whole = schema | {"components": SPEC["components"]}
    return jsonschema_rs.Draft202012Validator(whole, validate_formats=True).is_valid(value)


def _check_against_spec(method, path, response):
    template = next((each for each, pattern in _PATHS.items() if pattern.fullmatch(path)), "")
    operation = SPEC["paths"].get(template, {}).get(method.lower())
    if operation is None:
        return
    declared = operation["responses"].get(str(response.status_code))
    assert declared, f"{method} {template} does not declare this answer: {response.text}"
    media_type = response.headers.get("content-type", "")
    if media_type.endswith("json"):
        content = declared["content"][media_type]
        _validator(content["schema"]["$ref"]).validate(response.json())
        assert response.is_success or response.json()["code"] in content["examples"]


@cache
def _validator(reference):
    # Closed here, so that a field or value missing from the document fails. Clients get it open.
    schemas = json.loads(json.dumps(SPEC["components"]["schemas"]), object_hook=_todays_values)
    schemas = {name: schema | {"additionalProperties": False} for name, schema in schemas.items()}
    schema = {"$ref": reference, "components": {"schemas": schemas}}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)


def _todays_values(schema):
    if "anyOf" in schema:
        schema["anyOf"] = [
            each for each in schema["anyOf"] if "a later " not in each.get("description", "")
        ]
    return schema
