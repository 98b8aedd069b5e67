"""Where players on the same network can find this machine."""

import re
import socket
from ipaddress import IPv4Address, ip_address
from pathlib import Path
from typing import NamedTuple

import psutil

# Containers, virtual machines and tunnels have addresses that no classroom reaches.
_VIRTUAL_NAME = re.compile(r"docker|bridge1|veth|vmnet|vbox|tun|tap|virtual|vmware|vpn", re.I)
# A Hyper-V switch can hold a PC's only real address, unless Windows made it for its own guests.
_HYPER_V = "vEthernet"
_HYPER_V_FOR_GUESTS = re.compile(r"\((WSL|Default Switch|Commutateur par défaut|Docker|nat\))")
# Windows calls the adapters of VirtualBox and VMware "Ethernet 2", and so on.
_VIRTUAL_MAC = re.compile("0a.00.27|00.50.56.c0", re.I)
# Linux lists here what has no hardware behind it, such as a container's own eth0.
_LINUX_VIRTUAL = Path("/sys/devices/virtual/net")


class OwnAddress(NamedTuple):
    host: str
    adapter: str
    is_virtual: bool


def is_this_machine_only(host: str) -> bool:
    """Tell whether a URL's host means this machine, and would mean their own to anyone else."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower().rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def own_addresses() -> list[OwnAddress]:
    """List this machine's addresses on adapters that are up, likeliest first. It sends nothing."""
    are_up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        macs = (each.address for each in addresses if each.family == psutil.AF_LINK)
        virtual_name = _HYPER_V_FOR_GUESTS if name.startswith(_HYPER_V) else _VIRTUAL_NAME
        is_virtual = bool(
            virtual_name.search(name)
            or any(map(_VIRTUAL_MAC.match, macs))
            or (_LINUX_VIRTUAL / name).exists()
        )
        ips = (IPv4Address(each.address) for each in addresses if each.family == socket.AF_INET)
        found += [
            OwnAddress(str(ip), name, is_virtual)
            for ip in ips
            if name in are_up and not (ip.is_loopback or ip.is_link_local)
        ]
    return sorted(found, key=_likeliest_first)


def _likeliest_first(own: OwnAddress) -> tuple[bool, bool, bool]:
    return own.is_virtual, own.adapter.startswith(_HYPER_V), not ip_address(own.host).is_private


def own_address() -> str | None:
    """Give the address at which a classroom would find this machine, if it has one."""
    return next((each.host for each in own_addresses() if not each.is_virtual), None)


def url_of(host: str, port: int | None, scheme: str = "http") -> str:
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}:{port}" if port else f"{scheme}://{host}"
