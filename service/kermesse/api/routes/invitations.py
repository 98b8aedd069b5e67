"""What a host gives players so that they can come: the room's address, QR codes and slips."""

from typing import Annotated

import segno
from fastapi import Query, Response
from pydantic import AfterValidator, Field

from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.hosting import addresses
from kermesse.actions.players import slips
from kermesse.api.callers.roles import RoomHost
from kermesse.api.http.bodies import LARGE_BODY
from kermesse.api.http.fields import Body, Name, Text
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


class PrintedSlip(Body):
    id: int
    name: Name
    password_stamp: Text | None


class PrintedSlips(Body):
    url: Annotated[Text, AfterValidator(addresses.to_printed)] | None = Field(
        description="The address that they bear, if any."
    )
    slips: list[PrintedSlip] = Field(max_length=slips.MAX_PRINTED_AT_ONCE)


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


@router.post("/slips", status_code=204, response_class=Response, openapi_extra=LARGE_BODY)
async def note_printed_slips(caller: RoomHost, body: PrintedSlips) -> None:
    """Set these players' `slip_printed`. A slip whose name or stamp is out of date is ignored."""
    printed = [slips.Printed(each.id, each.name, each.password_stamp) for each in body.slips]
    await change(caller, slips.note_printed, printed, body.url)


def _way_in(caller: RoomHost) -> addresses.WayIn:
    return addresses.WayIn(
        caller.url.scheme,
        caller.url.hostname or "localhost",
        caller.url.port,
        prefix_of_the_app(caller.scope),
        caller.service.settings.public_url,
        caller.app.state.listens_on_loopback,
    )
