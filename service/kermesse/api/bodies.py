"""Bodies are read as exact JSON, whatever their Content-Type says, up to a limit."""

import json
from decimal import Decimal
from typing import Any

from fastapi import Request
from starlette.types import Receive, Scope

from jeux.rules.errors import Malformed
from kermesse.errors import BodyTooLarge

MAX_BODY_BYTES = 16 * 1024


class JsonRequest(Request):
    def __init__(self, scope: Scope, receive: Receive) -> None:
        # FastAPI reads a body with no Content-Type as JSON, and `curl -d` sends a wrong one.
        scope["headers"] = [header for header in scope["headers"] if header[0] != b"content-type"]
        super().__init__(scope, receive)

    async def admit(self) -> None:
        """What is checked before FastAPI parses anything."""
        await self.body()

    async def body(self) -> bytes:
        if not hasattr(self, "_body"):
            body = b""
            async for chunk in self.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise BodyTooLarge
            self._body = body
        return self._body

    async def json(self) -> Any:
        try:
            return _DECODER.decode((await self.body()).decode("utf-8-sig"))
        except Malformed:
            raise
        except json.JSONDecodeError as error:
            cause = f"{error.msg} at line {error.lineno}, column {error.colno}"
        except UnicodeDecodeError:
            cause = "it is not UTF-8"
        except (ValueError, ArithmeticError, RecursionError):
            cause = "a number is too long, or the nesting too deep"
        raise Malformed(f"The body is not valid JSON: {cause}.")


def _without_repeats(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    unique = dict(fields)
    if len(unique) < len(fields):
        raise Malformed("The body gives a field twice.")
    return unique


# No number passes through a float. NaN and Infinity reach their field, which names the fault.
_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=_without_repeats
)
