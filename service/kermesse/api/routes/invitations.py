"""What a host gives players so that they can come: the room's address, and QR codes."""

from typing import Annotated

import segno
from fastapi import Query
from pydantic import Field

from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.hosting import addresses
from kermesse.api.callers.roles import RoomHost
from kermesse.api.http.fields import Body, Text
from kermesse.api.http.paths import prefix_of_the_app
from kermesse.api.http.routing import Router
from kermesse.api.transactions import change, read, work_on_file

router = Router(prefix="/host", tags=["host"])

_MAX_QR_LENGTH = 500


class AddressChange(Body):
    url: Text | None = Field(
        max_length=addresses.MAX_ADDRESS_LENGTH,
        description="A host, with or without its port, or a whole URL. Null ends the choice.",
    )


class QrCode(TypedDict):
    rows: Annotated[list[str], Doc("`1` is a dark module. Draw a margin of four light ones.")]


@router.get("/address")
async def get_address(caller: RoomHost) -> addresses.Address:
    """The host's choice, else `KERMESSE_PUBLIC_URL`, else this request's, else the machine's."""
    return await read(caller, addresses.read, _way_in(caller))


@router.put("/address")
async def choose_address(caller: RoomHost, body: AddressChange) -> addresses.Address:
    """Choose the address that this room's players are given."""
    return await change(caller, addresses.choose, _way_in(caller), body.url)


@router.get("/qr-code")
async def get_qr_code(
    caller: RoomHost, text: Annotated[str, Query(min_length=1, max_length=_MAX_QR_LENGTH)]
) -> QrCode:
    """A text, such as a player's link, as a QR code to draw."""
    code = await work_on_file(caller, segno.make_qr, text, error="m", encoding="utf-8")
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}


def _way_in(caller: RoomHost) -> addresses.WayIn:
    return addresses.WayIn(
        caller.url.scheme,
        caller.url.hostname or "localhost",
        caller.url.port,
        prefix_of_the_app(caller.scope),
        caller.service.settings.public_url,
        caller.app.state.listens_on_loopback,
    )
