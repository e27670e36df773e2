"""Reading settings, with nothing started."""

from pathlib import Path

import pytest

from service.launcher.warnings import warnings
from service.settings import BadSetting, Settings, described


def read(**given):
    return Settings.from_environment({f"PARLOUR_{k.upper()}": v for k, v in given.items()})


@pytest.mark.parametrize("host", ["", "127.0.0.1", "127.0.0.2", "::1", "localhost"])
def test_open_mode_is_on_by_default_on_loopback(host):
    assert read(host=host).is_open
    assert not read(host=host, open_mode="false").is_open
    assert list(warnings(read(host=host), [])) == []


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "0", "192.0.2.7", "localhost.example"])
def test_open_mode_on_any_other_address_must_be_asked_for_by_name(host):
    assert not read(host=host).is_open
    assert read(host=host, open_mode="true").is_open
    (warning,) = warnings(read(host=host, open_mode="true"), [])
    assert warning.startswith("Open mode is on")


def test_loopback_behind_a_proxy_is_not_open():
    assert not read(trusted_proxies="1").is_open


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("port", "0"),
        ("port", "80.5"),
        ("open_mode", "maybe"),
        ("bot_seconds", "nan"),
        ("bot_seconds", "-1"),
        ("webhook_retry_seconds", "1,soon"),
        ("log_level", "loud"),
        ("outage_seconds", "1"),
        ("queue_url", "redis+cluster://127.0.0.1"),
        ("data_dir", "~nobody-at-all/games"),
    ],
)
def test_a_bad_value_is_refused_by_name(name, text):
    with pytest.raises(BadSetting, match=f"PARLOUR_{name.upper()} must be"):
        read(**{name: text})


def test_a_data_folder_may_begin_at_home():
    assert read(data_dir="~/games").data_dir == Path.home() / "games"


def test_what_kubernetes_sets_beside_a_service_named_parlour_is_ignored():
    given = {
        "PARLOUR_PORT": "tcp://192.0.2.7:80",
        "PARLOUR_PORT_80_TCP": "tcp://192.0.2.7:80",
        "PARLOUR_SERVICE_HOST": "192.0.2.7",
        "PARLOUR_SERVICE_PORT": "80",
        "PARLOUR_REDIS_PORT": "tcp://192.0.2.8:6379",
    }
    assert Settings.from_environment(given) == Settings()
    assert list(warnings(Settings(), given)) == []


def test_a_misspelt_setting_is_pointed_out():
    (warning,) = warnings(Settings(), ["PARLOUR_REDIS_URL", "PARLOUR_PORT", "PATH"])
    assert warning.endswith("Did you mean REDIS_URL?")


def test_a_default_that_is_shown_as_a_value_can_be_given_as_one():
    shown = {name: default for name, default, _ in described() if " " not in default}
    given = {name: default for name, default in shown.items() if default != "none"}
    assert len(given) > 15
    assert Settings.from_environment(given) == Settings()
