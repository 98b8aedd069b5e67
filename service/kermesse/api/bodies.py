"""Bodies are read as exact JSON, whatever their Content-Type says, up to a limit."""

import json
from decimal import Decimal
from typing import Any

from starlette.requests import ClientDisconnect
from starlette.types import Receive

from jeux.rules.errors import Malformed
from kermesse.errors import BodyTooLarge

MAX_BODY_BYTES = 16 * 1024
MAX_ROOM_BODY_BYTES = 1024 * 1024


async def read_body(receive: Receive, most_bytes: int) -> bytearray:
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        if len(body) > most_bytes:
            raise BodyTooLarge(f"The body is larger than {most_bytes // 1024:,} KiB.")
        if not message.get("more_body"):
            return body


def parse_json(body: bytearray) -> Any:
    try:
        return _DECODER.decode(body.decode().removeprefix("\ufeff"))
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
