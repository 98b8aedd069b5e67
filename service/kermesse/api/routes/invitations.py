"""What a host gives players so that they can come: the room's address, and QR codes."""

from typing import Annotated

import segno
from fastapi import APIRouter, Query

from jeux.rules.shapes import Doc, TypedDict
from kermesse.api.callers import RoomHost
from kermesse.api.paths import prefix_of
from kermesse.api.routing import Route
from kermesse.network import is_this_machine_only, own_address, url_of
from kermesse.storage.queries.rooms import MAIN

router = APIRouter(prefix="/host", tags=["host"], route_class=Route)

_MAX_QR_LENGTH = 500


class Address(TypedDict):
    url: Annotated[str, Doc("The room's play page, for other machines.")]
    is_reachable: Annotated[
        bool, Doc("False if the server listens on this machine alone, or has no network.")
    ]


class QrCode(TypedDict):
    rows: Annotated[list[str], Doc("`1` is a dark module. Draw a margin of four light ones.")]


@router.get("/address")
def get_address(caller: RoomHost) -> Address:
    """`KERMESSE_PUBLIC_URL`, else the address of this request, else the machine's own."""
    if public_url := caller.service.settings.public_url:
        room = "" if caller.slug == MAIN else f"/rooms/{caller.slug}"
        return {"url": f"{public_url}{room}/", "is_reachable": True}
    came_by = caller.url
    host = came_by.hostname or "localhost"
    if is_this_machine_only(host) and not caller.app.state.listens_on_loopback:
        host = own_address() or host
    url = f"{url_of(host, came_by.port, came_by.scheme)}{prefix_of(caller.scope)}/"
    return {"url": url, "is_reachable": not is_this_machine_only(host)}


@router.get("/qr-code")
def get_qr_code(
    caller: RoomHost, text: Annotated[str, Query(min_length=1, max_length=_MAX_QR_LENGTH)]
) -> QrCode:
    """A text, such as a player's link, as a QR code to draw."""
    code = segno.make_qr(text, error="m", encoding="utf-8")
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}
