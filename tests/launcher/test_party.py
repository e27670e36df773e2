"""`parlour serve --party`. No test here listens on anything but loopback."""

import io

import ifaddr
import pytest
import segno

from service.launcher import party
from service.launcher.failure import CannotStart
from service.settings import Settings
from tests.launcher.serving import Serving
from tests.support.client import ok, wrong_fields


def adapters(**addresses):
    return [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"virbr0": "192.168.122.1", "utun3": "10.0.0.2", "en0": "10.1.1.7"}, "10.1.1.7"),
        ({"eth0": "10.0.0.5", "wlp2s0": "192.168.0.9"}, "192.168.0.9"),
        ({"en1": ("fe80::1", 0, 2), "en2": "169.254.3.4", "en0": "172.20.10.2"}, "172.20.10.2"),
    ],
)
def test_the_address_is_the_one_that_a_phone_can_reach(addresses, chosen):
    assert party.home_address(adapters(**addresses)) == chosen


def test_a_machine_on_no_home_network_holds_no_party():
    with pytest.raises(CannotStart, match="no home network"):
        party.home_address(adapters(lo="127.0.0.1", tailscale0="100.64.0.3"))


def test_a_party_listens_everywhere_in_open_mode_unless_told_otherwise(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(wlan0="192.168.1.20"))
    assert party.overrides(Settings(port=9000), host_is_given=False) == {
        "host": "0.0.0.0",
        "open_mode": "true",
        "party_url": "http://192.168.1.20:9000",
    }
    given = party.overrides(Settings(host="10.0.0.5"), host_is_given=True)
    assert (given["host"], given["party_url"]) == ("10.0.0.5", "http://10.0.0.5:8000")
    with pytest.raises(CannotStart, match="needs open mode"):
        party.overrides(Settings(open_mode=False), host_is_given=False)


def test_the_greeting_says_what_is_allowed_and_gives_the_address_as_a_qr_code(house):
    url, code = "http://party.test:8000", io.StringIO()
    # With a proxy in front, open mode would otherwise be off.
    settings = {"party_url": url, "trusted_proxies": 1, "env": {"PYTHONUTF8": "1"}}
    served = Serving(house, "--party", "--host", "127.0.0.1", **settings)
    served.wait_until(lambda: "scan the code" in served.output)

    segno.make_qr(f"{url}/").terminal(code, compact=True, border=2)
    assert served.line("Play") == f"{url}/"
    assert "anybody who can reach this machine can play" in served.output
    assert code.getvalue() in served.output
    told = {"open_mode": True, "has_database": True, "party_url": url}
    assert ok(served.client.get("/v1/service")) == told


def test_the_api_makes_a_qr_code_of_a_short_text(api):
    rows = ok(api.post("/v1/qr-codes", {"text": "Chloé"}))["rows"]
    wanted = segno.make_qr("Chloé", encoding="utf-8").matrix
    assert [bytearray(map(int, row)) for row in rows] == list(wanted)
    assert ok(api.post("/v1/qr-codes", {"text": "𝄞" * 300}))["rows"]
    assert wrong_fields(api.post("/v1/qr-codes", {"text": "x" * 301})) == ["text"]
