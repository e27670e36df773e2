"""The address guard, judged with no connection and no look-up."""

import socket

import pytest

from service.webhooks import targets
from workers.webhooks import sending

PRIVATE = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.1"),
    *("100.64.0.1", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fc00::1"),
    *("fec0::1", "::ffff:10.0.0.1", "64:ff9b::7f00:1", "2002:7f00:1::", "::10.0.0.1"),
]
PUBLIC = ["93.184.215.14", "2606:2800:21f:cb07::1", "::ffff:93.184.215.14"]


@pytest.fixture
def name_gives(monkeypatch):
    """Sets what any name resolves to. Gives the connections that were asked for, and never made."""
    asked = []

    def connect(address, timeout):
        asked.append(address)
        raise ConnectionRefusedError

    def set_addresses(*addresses):
        found = [(0, 0, 0, "", (address, 80)) for address in addresses]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
        return asked

    monkeypatch.setattr(socket, "create_connection", connect)
    return set_addresses


def post(private_allowed=False):
    with pytest.raises(sending.Undelivered) as undelivered:
        sending.post("http://hooks.example/", "whsec_AAAA", "id", b"{}", private_allowed)
    return str(undelivered.value)


@pytest.mark.parametrize("address", PRIVATE)
def test_a_private_address_is_refused_in_a_url_and_behind_a_name(name_gives, address):
    url = f"http://[{address}]/" if ":" in address else f"http://{address}/"
    assert "PARLOUR_WEBHOOK_PRIVATE_TARGETS" in targets.fault_in(url, private_allowed=False)
    assert targets.fault_in(url, private_allowed=True) is None
    asked = name_gives(PUBLIC[0], address)
    assert post().startswith("Refused")
    assert asked == []


@pytest.mark.parametrize("address", PUBLIC)
def test_the_connection_is_made_to_the_address_that_was_judged(name_gives, address):
    asked = name_gives(address)
    post()
    assert asked == [(address, 80)]


@pytest.mark.parametrize(
    "url",
    [
        *("ftp://hooks.example/", "hooks.example", "http://", "http://a:b@hooks.example/"),
        *("http://hooks.example:99999/", "http://hooks.example/a b", "http://localhost./"),
    ],
)
def test_a_url_that_cannot_be_a_target_is_refused(url):
    assert targets.fault_in(url, private_allowed=False)
