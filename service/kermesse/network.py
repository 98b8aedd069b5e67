"""Where players on the same network can find this machine."""

import re
from ipaddress import IPv4Address, ip_address

import ifaddr

# Containers, virtual machines and tunnels have addresses that no classroom reaches.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|tun|tap|wg|virtual|vmware|vpn", re.I)


def is_this_machine_only(host: str) -> bool:
    """Tell whether a URL's host means this machine, and would mean their own to anyone else."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower().rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def own_address() -> str | None:
    """Give this machine's likeliest address on its network. It sends nothing to find it."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [each for each in found if not (each[1].is_loopback or each[1].is_link_local)]
    best = min(usable, key=lambda each: (each[0], not each[1].is_private), default=None)
    return str(best[1]) if best else None


def url_of(host: str, port: int | None, scheme: str = "http") -> str:
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}:{port}" if port else f"{scheme}://{host}"
