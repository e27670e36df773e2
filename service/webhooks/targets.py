"""Which addresses a webhook may reach."""

import ipaddress
from urllib.parse import urlsplit

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        # These forms carry an IPv4 address, which is where the packets end up.
        inner = ip.ipv4_mapped or ip.sixtofour
        if ip in _NAT64:
            inner = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF)
        if inner:
            return is_public(str(inner))
        if ip.is_site_local:
            return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


def fault_in(url: str, private_allowed: bool) -> str | None:
    """Say what is plainly wrong with a URL. A name is judged later, by its addresses."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
        (host or "").encode("idna")
    except ValueError:
        return "This is not a URL."
    if parts.scheme not in ("http", "https") or not host or port == 0:
        return "Give an http:// or https:// URL with a host."
    if not url.isascii() or not url.isprintable() or " " in url:
        return "Percent-encode spaces and anything beyond ASCII."
    if parts.username is not None:
        return "Leave out the user name and password, and check the signature instead."
    if not private_allowed and _is_plainly_private(host):
        return (
            "Private, loopback and link-local targets are refused, unless the service runs with "
            "PARLOUR_WEBHOOK_PRIVATE_TARGETS=true."
        )
    return None


def _is_plainly_private(host: str) -> bool:
    try:
        return not is_public(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
