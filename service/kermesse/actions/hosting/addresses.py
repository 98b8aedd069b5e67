"""The address that a room's slips carry: the one that its host chose, or else our best guess."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from jeux.rules.errors import Malformed
from jeux.rules.shapes import Doc, TypedDict
from kermesse.actions.context import InRoom
from kermesse.storage.queries import rooms
from kermesse.system.network import is_this_machine_only, own_address, own_addresses, url_of
from kermesse.values.texts import to_line

MAX_ADDRESS_LENGTH = 200

_TYPED = re.compile(
    r"(?P<scheme>https?://)?(?P<host>[a-z0-9][\w.-]*|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?"
    r"(?P<prefix>(?:/[\w.~-]+)*?)(?:/rooms/[\w-]+)?(?:/hote)?/?(?:#.*)?",
    re.ASCII | re.IGNORECASE,
)


class AddressChoice(TypedDict):
    url: str
    adapter: Annotated[str, Doc("The name that the machine gives to that network adapter.")]


class Address(TypedDict):
    url: Annotated[str, Doc("The room's play page, for other machines.")]
    is_reachable: Annotated[
        bool,
        Doc("False if only this machine could use it, or if it is one that the machine has lost."),
    ]
    is_chosen: Annotated[bool, Doc("A host chose it, with `PUT /host/address`.")]
    choices: Annotated[list[AddressChoice], Doc("The machine's own addresses, likeliest first.")]


@dataclass(frozen=True)
class WayIn:
    """How the host's request came, and what the server knows of its own place."""

    scheme: str
    host: str
    port: int | None
    prefix: str
    """What comes before a room's path."""
    public_url: str | None
    listens_on_loopback: bool


def read(here: InRoom, way: WayIn) -> Address:
    choices = _choices(here, way)
    chosen, was_own = rooms.address(here.tx, here.room)
    url = chosen or _guess(here, way)
    is_lost = was_own and url not in [choice["url"] for choice in choices]
    return {
        "url": url,
        "is_reachable": not (is_lost or is_this_machine_only(urlsplit(url).hostname or "")),
        "is_chosen": chosen is not None,
        "choices": choices,
    }


def choose(here: InRoom, way: WayIn, typed: str | None) -> Address:
    """Keep the host's choice for a room that is locked. None goes back to the guess."""
    url = None if typed is None else _to_base(typed, way) + _path_of(here)
    is_own = url in [choice["url"] for choice in _choices(here, way)]
    rooms.set_address(here.tx, here.room, url, is_own=is_own)
    here.journal.append(f"set the players' address to {url or 'the default'}")
    return read(here, way)


def to_printed(url: str) -> str:
    return to_line(url, "An address", 2 * MAX_ADDRESS_LENGTH)


def _guess(here: InRoom, way: WayIn) -> str:
    if way.public_url:
        return way.public_url + _path_of(here)
    may_be_own = is_this_machine_only(way.host) and not way.listens_on_loopback
    return _url_at((own_address() if may_be_own else None) or way.host, here, way)


def _choices(here: InRoom, way: WayIn) -> list[AddressChoice]:
    own = [] if way.listens_on_loopback else own_addresses()
    return [{"url": _url_at(each.host, here, way), "adapter": each.adapter} for each in own]


def _url_at(host: str, here: InRoom, way: WayIn) -> str:
    return url_of(host, way.port, way.scheme) + way.prefix + _path_of(here)


def _path_of(here: InRoom) -> str:
    return "/" if here.room.slug == rooms.MAIN else f"/rooms/{here.room.slug}/"


def _to_base(typed: str, way: WayIn) -> str:
    """Give the server's URL. What the host left out is as in their own request."""
    parts = _TYPED.fullmatch(typed.strip())
    if parts is None or int(parts["port"] or 0) > 65535 or _is_a_broken_ip(parts["host"]):
        raise Malformed(
            "An address is such as 192.168.1.20, ecole.lan:8000 or https://example.org/jeux.",
            "Cette adresse n'est pas valide. Exemple : 192.168.1.20, ou ecole.lan:8000.",
        )
    scheme = (parts["scheme"] or way.scheme).lower().removesuffix("://")
    implied_port = None if parts["scheme"] else way.port
    port = int(parts["port"] or 0) or implied_port
    return url_of(parts["host"].lower().strip("[]"), port, scheme) + (parts["prefix"] or way.prefix)


def _is_a_broken_ip(host: str) -> bool:
    try:
        ip_address(host.strip("[]"))
    except ValueError:
        return bool(re.fullmatch(r"[0-9.]+|\[.*", host))
    return False
