"""`parlour serve --party`: open mode on a home network, at an address that phones can reach."""

import io
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
import segno

from service.launcher.failure import CannotStart
from service.settings import Settings

_EVERY_INTERFACE = ("0.0.0.0", "::")
# Those of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("br-", "bridge", "cni", "docker", "lx", "podman", "tap", "tun", "utun", "v", "wg", "zt")


def overrides(settings: Settings, host_is_given: bool) -> dict[str, str]:
    """Return the settings that a party changes, by name. Raises CannotStart."""
    if settings.open_mode is False:
        raise CannotStart("A party needs open mode. Leave out --no-open-mode or PARLOUR_OPEN_MODE.")
    host = settings.host if host_is_given else _EVERY_INTERFACE[0]
    url = settings.party_url or settings.public_url
    if not url:
        name = home_address(ifaddr.get_adapters()) if host in _EVERY_INTERFACE else host
        url = (
            f"http://[{name}]:{settings.port}" if ":" in name else f"http://{name}:{settings.port}"
        )
    return {"host": host, "open_mode": "true", "party_url": url}


def home_address(adapters: Iterable[ifaddr.Adapter]) -> str:
    """Return the private address that is likeliest to be on the Wi-Fi. Nothing is contacted."""
    found = [
        (adapter.name.startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_on_a_home_network(IPv4Address(ip.ip))
    ]
    if not found:
        raise CannotStart(
            "This machine is on no home network. Connect it to one, or set PARLOUR_PARTY_URL."
        )
    return min(found)[-1]


def _is_on_a_home_network(address: IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local)


def invitation(url: str, encoding: str) -> str:
    """Return what a party allows, and its address as a QR code, for a terminal."""
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=encoding.lower().startswith("utf"), border=2)
    return (
        "This is a party: anybody who can reach this machine can play, watch, hold tournaments,\n"
        "and add or delete decks, with no key. Nothing is encrypted. Use it on a network you trust."
        f"\n\n{code.getvalue()}\n"
        f"On the same Wi-Fi, scan the code or open {url}\n"
        "If that is not this machine's address there, set PARLOUR_PARTY_URL.\n"
    )
