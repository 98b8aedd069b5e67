"""The API as `play` and `verify` call it: patient, and never playing a move twice."""

import json
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx

from jeux._terminal.table import Answer
from jeux.rules.errors import GameOver, IllegalMove, Malformed, Refusal
from kermesse import errors
from kermesse.client.remote import ConnectionLost, NoAnswer, StrangeAnswer, TooFast, Unreachable

_RETRY_PAUSES_SECONDS = (0.2, 0.5, 1, 2, 4)
_LONGEST_WAIT_SECONDS = 300
_PAGE_SIZE = 100

_REFUSAL_OF = {
    refusal.code: refusal
    for refusal in (
        Malformed,
        GameOver,
        errors.Forbidden,
        errors.NameTaken,
        errors.NoGamesLeft,
        errors.NotFound,
        errors.NotSignedIn,
        errors.RoomFull,
        errors.SignUpClosed,
        errors.TooManyGames,
        errors.WrongCredentials,
    )
}
# No move will be accepted: the dialogue must not ask for another.
_REFUSAL_OF |= dict.fromkeys([errors.SeasonOver.code, errors.StallClosed.code], GameOver)


class Client:
    """Calls the API, and raises an error answer as a `Refusal`. `on_delay` hears of waits."""

    def __init__(self, http: httpx.Client, on_delay: Callable[[Refusal], None]) -> None:
        self._http = http
        self._on_delay = on_delay
        self._authorization: dict[str, str] = {}
        self._is_in_touch = False

    def get(self, path: str, **params: Any) -> Answer:
        return self._call("GET", path, {}, params=params)

    def post(self, path: str, **body: Any) -> Answer:
        headers = {"Idempotency-Key": secrets.token_hex(16), "Content-Type": "application/json"}
        # httpx's own encoder would fail on a lone surrogate, which is the server's to refuse.
        return self._call("POST", path, headers, content=json.dumps(body))

    def items(self, path: str) -> Iterator[Answer]:
        """Read a whole list, newest first, a page at a time."""
        page = self.get(path, limit=_PAGE_SIZE)
        yield from page["items"]
        while page["next"]:
            page = self.get(path, limit=_PAGE_SIZE, cursor=page["next"])
            yield from page["items"]

    def use_token(self, token: str) -> None:
        if not (token.isascii() and token.isprintable()):
            raise StrangeAnswer
        self._authorization = {"Authorization": f"Bearer {token}"}

    @contextmanager
    def signed_in(self, session: Answer) -> Iterator[None]:
        """Use this session's token, and sign out at the end if the server can still be told."""
        self.use_token(session["token"])
        try:
            yield
        finally:
            if self._is_in_touch:
                with suppress(Refusal):
                    self._call("DELETE", "/sessions/current", {})
            self._authorization = {}

    def _call(self, method: str, path: str, headers: dict[str, str], **options: Any) -> Answer:
        headers = headers | self._authorization
        request = self._http.build_request(method, path, headers=headers, **options)
        while (response := self._send(request)).status_code == 429:
            seconds = _seconds_to_wait(response)
            self._on_delay(TooFast(seconds))
            time.sleep(seconds)
        return _read(response)

    def _send(self, request: httpx.Request) -> httpx.Response:
        """Send a request until it is answered. Its key makes the server play it once."""
        for attempt, pause in enumerate((0, *_RETRY_PAUSES_SECONDS)):
            if attempt == 1:
                self._on_delay(NoAnswer())
            time.sleep(pause)
            with suppress(httpx.RequestError):
                response = self._http.send(request)
                self._is_in_touch = True
                if not response.is_server_error:
                    return response
            # A server that has never answered is more likely a mistyped address than an outage.
            if not self._is_in_touch:
                raise Unreachable
        self._is_in_touch = False
        raise ConnectionLost


def _seconds_to_wait(response: httpx.Response) -> int:
    with suppress(ValueError):
        return min(max(1, int(response.headers.get("Retry-After", ""))), _LONGEST_WAIT_SECONDS)
    return 1


def _read(response: httpx.Response) -> Answer:
    try:
        answer = response.json() if response.status_code != 204 else {}
    except (ValueError, RecursionError):
        raise StrangeAnswer from None
    match answer:
        case dict() if response.is_success:
            return answer
        case {"code": str(code), "detail": str(detail), "message": str(message)}:
            raise _REFUSAL_OF.get(code, IllegalMove)(detail, message)
    raise StrangeAnswer
