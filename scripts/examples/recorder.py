"""Sends requests by operation id, and keeps those that are to be examples."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any

import httpx

from jeux.rules.draws import sha256_hex

Json = dict[str, Any]

SERVER_KEY = "the-server-key-while-examples-are-recorded"

_MORNING = datetime(2026, 6, 20, 9, tzinfo=UTC)
_HOUR = timedelta(hours=1)


class Recording:
    def __init__(self, spec: Json) -> None:
        self.operations: dict[str, Json] = {
            operation["operationId"]: {"method": method, "path": path, **operation}
            for path, methods in spec["paths"].items()
            for method, operation in methods.items()
        }
        self.examples: dict[str, dict[str, Json]] = defaultdict(lambda: defaultdict(dict))
        self._stand_ins: dict[str, str] = {}

    def posted_to(self, path: str) -> str:
        """Give the id of the POST operation on this path."""
        wanted = {"method": "post", "path": path}.items()
        return next(name for name, each in self.operations.items() if wanted <= each.items())

    def keep(self, operation: str, part: str, name: str, value: object) -> None:
        self.examples[operation][part][name] = self._steady("", value)

    def _steady(self, key: str, value: Any) -> Any:
        """Put stand-ins for what the clock, the machine and chance decide."""
        match key, value:
            case "choices", list():
                return [{"url": "http://192.168.1.20:8000/rooms/tests/", "adapter": "wlan0"}]
            case _, dict():
                return {name: self._steady(name, each) for name, each in value.items()}
            case _, list():
                return [self._steady(key, each) for each in value]
            case (("id" | "token" | "key" | "code"), str()) if re.fullmatch("[0-9a-f]{32,}", value):
                stand_in = sha256_hex(str(len(self._stand_ins)))[: len(value)]
                return self._stand_ins.setdefault(value, stand_in)
            case "password", str() if re.fullmatch("[a-z]{5}-[a-z]{5}", value):
                return "kmzbh-xpcsv"
            case "folder", str():
                return "/srv/kermesse"
            case "password_stamp", str():
                return sha256_hex(key)[: len(value)]
            case _, str() if re.fullmatch(r"[\d-]{10}T[\d:.]+Z", value):
                ahead = datetime.fromisoformat(value) - datetime.now(UTC)
                if ahead < timedelta(days=365):
                    return f"{_MORNING + round(ahead / _HOUR) * _HOUR:%Y-%m-%dT%H:%M:%S}.000Z"
            case _, str():
                # The cells of a CSV.
                return re.sub(r"[\d-]{10} [\d:]{8}", f"{_MORNING:%Y-%m-%d %H:%M:%S}", value)
        return value


@dataclass(frozen=True)
class Caller:
    """Sends requests as one user. `at` is the game, player or room that a path names."""

    recording: Recording
    client: httpx.Client
    prefix: str = ""
    credential: str | None = None
    headers: dict[str, str] = field(default_factory=dict)

    def holding(self, credential: str | None) -> "Caller":
        return replace(self, credential=credential)

    def in_room(self, room_id: str) -> "Caller":
        return replace(self, prefix=f"/rooms/{room_id}")

    def with_key(self, key: str) -> "Caller":
        return replace(self, headers={"Idempotency-Key": key})

    def do(self, operation: str, body: object = None, at: str = "") -> Any:
        """Send a request that only sets the scene."""
        return _content(self._send(operation, body, at).raise_for_status())

    def show(
        self, operation: str, name: str, body: object = None, at: str = "", **query: Any
    ) -> Any:
        """Send a request, and keep it and its answer under one name."""
        response = self._send(operation, body, at, **query).raise_for_status()
        if body is not None:
            self.recording.keep(operation, "body", name, body)
        # Only the reader knows the id of their own game.
        if at and not re.fullmatch("[0-9a-f]{32}", at):
            parameter = self.recording.operations[operation]["parameters"][0]["name"]
            self.recording.keep(operation, parameter, at, at)
        if response.content:
            self.recording.keep(operation, str(response.status_code), name, _content(response))
        return _content(response)

    def refused(
        self, code: str, operation: str, body: object = None, at: str = "", **query: Any
    ) -> None:
        response = self._send(operation, body, at, **query)
        if response.is_success or response.json()["code"] != code:
            raise ValueError(f"{operation} should give {code}, and gives {response.text}")
        self.recording.keep(operation, str(response.status_code), code, response.json())

    def _send(self, operation: str, body: object, at: str, **query: Any) -> httpx.Response:
        declared = self.recording.operations[operation]
        bearer = {"Authorization": f"Bearer {self.credential}"} if self.credential else {}
        return self.client.request(
            declared["method"],
            self.prefix + re.sub("{.*}", at, declared["path"]),
            params=query,
            headers=self.headers | bearer,
            content=_encoded(body, declared),
        )


def _encoded(body: object, operation: Json) -> str | None:
    is_a_file = "application/octet-stream" in operation.get("requestBody", {}).get("content", {})
    return None if body is None else str(body) if is_a_file else json.dumps(body)


def _content(response: httpx.Response) -> Any:
    return response.json() if "json" in response.headers.get("content-type", "") else response.text
