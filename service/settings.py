"""Every setting: its variable, its default and its meaning. `parlour settings` prints them."""

import ipaddress
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

DAY = 24 * 3600.0
_CORES = min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 2, 4)
_FLAGS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


class BadSetting(Exception):
    pass


def _flag(text: str) -> bool:
    if text.lower() not in _FLAGS:
        raise ValueError("true or false")
    return _FLAGS[text.lower()]


def _whole(least: int, most: int = 10**9) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ValueError(f"a whole number from {least} to {most}")
        return int(text)

    return read


def _seconds(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and 0 < float(text) < 10**9):
        raise ValueError("a number of seconds above 0")
    return float(text)


def _folder(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError("a folder, and this `~` names no home") from None


def _list_of(read: Callable[[str], T]) -> Callable[[str], tuple[T, ...]]:
    return lambda text: tuple(read(item.strip()) for item in text.split(",") if item.strip())


def _one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(" or ".join(choices))
        return text.lower()

    return read


def _url(*schemes: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.partition("://")[0] not in schemes:
            raise ValueError("a URL that begins with " + " or ".join(f"{s}://" for s in schemes))
        return text

    return read


def _public_url(text: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~-]+)*/?", text, re.ASCII):
        raise ValueError("a URL with no query, such as https://example.com/parlour")
    return text.removesuffix("/")


_ONE_SERVER = ("redis", "rediss", "unix", "redis+sentinel", "rediss+sentinel")


def _setting(default: T, read: Callable[[str], T], meaning: str, shown: str | None = None) -> T:
    return field(default=default, metadata={"read": read, "meaning": meaning, "shown": shown})


def variable(name: str) -> str:
    return name.upper() if name in ("redis_url", "database_url") else f"PARLOUR_{name.upper()}"


@dataclass(frozen=True)
class Settings:
    # ruff: noqa: RUF009
    host: str = _setting("127.0.0.1", str, "The address to listen on.")
    port: int = _setting(8000, _whole(1, 65535), "The port to listen on.")
    public_url: str | None = _setting(
        None, _public_url, "Where clients reach it through a proxy, with any path prefix."
    )
    party_url: str | None = _setting(
        None,
        _public_url,
        "Where other devices reach it in open mode, for invitations.",
        "none; found by `--party`",
    )
    data_dir: Path = _setting(Path(".parlour"), _folder, "Holds the private Redis, and SQLite.")
    open_mode: bool | None = _setting(
        None,
        _flag,
        "Let callers with no key create matches and decks.",
        "on loopback, with no proxy",
    )
    redis_url: str | None = _setting(
        None,
        _url(*_ONE_SERVER, "redis+cluster", "rediss+cluster"),
        "The match store: one server, Sentinel or Cluster.",
        "a private Redis",
    )
    queue_url: str | None = _setting(
        None, _url(*_ONE_SERVER), "The job queue. Needed with Cluster.", "the store's"
    )
    database_url: str | None = _setting(
        None,
        _url("postgresql", "postgres", "postgresql+psycopg", "sqlite"),
        "Players, results, ratings and kept matches.",
        "SQLite in the data folder; none with REDIS_URL",
    )
    database_timeout: float = _setting(3.0, _seconds, "Seconds to wait for it before a 503.")
    redis_timeout: float = _setting(1.2, _seconds, "Seconds to wait for Redis before a 503.")
    wait_replicas: int = _setting(
        0, _whole(0, 9), "Replicas that must hold a write before its answer."
    )
    api_processes: int = _setting(_CORES, _whole(1, 256), "gunicorn workers.", "cores, up to 4")
    max_requests: int = _setting(256, _whole(1), "Requests in hand, a process. More get a 503.")
    max_streams: int = _setting(10_000, _whole(1), "Streams and long-polls, a process.")
    heartbeat_seconds: float = _setting(15.0, _seconds, "The longest silence on an event stream.")
    longest_wait_seconds: float = _setting(
        55.0, _seconds, "A long-poll answers by this time. Keep it under your proxy's timeout."
    )
    keepalive_seconds: int = _setting(
        75, _whole(1), "An idle connection is closed after this. Keep it over your proxy's."
    )
    cors_origins: tuple[str, ...] = _setting(
        (), _list_of(str), "Origins that browsers may call from, or `*`."
    )
    trusted_proxies: int = _setting(
        0, _whole(0, 9), "Proxies in front whose `X-Forwarded-For` is believed."
    )
    app_rate: int = _setting(600_000, _whole(1), "Requests a minute with one app's key.")
    seat_rate: int = _setting(12_000, _whole(1), "Requests a minute with one seat's token.")
    player_rate: int = _setting(12_000, _whole(1), "Requests a minute with one player's token.")
    address_rate: int = _setting(
        120_000, _whole(1), "Requests a minute from one address, with no valid token."
    )
    guess_rate: int = _setting(
        20, _whole(1), "Wrong join codes a minute from one address. An app gets 30 times as many."
    )
    guess_burst: int = _setting(
        200,
        _whole(1),
        "Wrong join codes at once, before that rate holds.",
        "200, or a changed rate",
    )
    app_matches: int | None = _setting(
        None, _whole(0), "Live matches for each app that has no quota of its own."
    )
    hint_rate: int = _setting(60, _whole(1), "Hints a minute for one seat.")
    bot_processes: int = _setting(_CORES, _whole(1, 256), "Workers for bots.", "cores, up to 4")
    bot_seconds: float = _setting(0.5, _seconds, "Thinking time for a `hard` decision or a hint.")
    judge_model: str = _setting(
        "hub",
        str,
        "The word judge's model: from the `hub`, from a folder that you name, or `none`.",
    )
    waiting_seconds: float = _setting(DAY, _seconds, "A quiet lobby is removed after this.")
    idle_seconds: float = _setting(
        30 * DAY, _seconds, "A quiet match with no deadline running is removed after this."
    )
    finished_seconds: float = _setting(
        7 * DAY, _seconds, "A finished or aborted match is removed after this."
    )
    outage_seconds: float = _setting(
        3.0, _seconds, "Time with no API that counts as an outage, and is given back. At least 2."
    )
    webhook_private_targets: bool = _setting(
        False, _flag, "Let webhooks reach private, loopback and link-local addresses."
    )
    webhook_retry_seconds: tuple[float, ...] = _setting(
        tuple(map(float, (2, 5, 15, 60, 300, 1800, 7200, 21600, 43200))),
        _list_of(_seconds),
        "The pauses between a delivery's attempts.",
    )
    metrics_port: int | None = _setting(
        None, _whole(1, 65535), "Where `parlour worker` serves its own `/metrics`."
    )
    log_level: str = _setting(
        "info", _one_of("debug", "info", "warning", "error"), "`info` logs each request and job."
    )

    def __post_init__(self) -> None:
        if "+cluster://" in (self.redis_url or "") and not self.queue_url:
            raise BadSetting("RQ cannot run on a cluster. Set PARLOUR_QUEUE_URL to one server.")
        if self.outage_seconds < 2:
            raise BadSetting("PARLOUR_OUTAGE_SECONDS must be at least 2.")

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        values: dict[str, Any] = {}
        for setting in fields(cls):
            name = variable(setting.name)
            text = environment.get(name, "").strip()
            # Kubernetes sets PARLOUR_PORT to tcp://… in every pod beside a service named parlour.
            if not text or (name.endswith("_PORT") and text.startswith("tcp://")):
                continue
            try:
                values[setting.name] = setting.metadata["read"](text)
            except ValueError as error:
                raise BadSetting(f"{name} must be {error}.") from None
        if values.get("guess_rate", cls.guess_rate) != cls.guess_rate:
            values.setdefault("guess_burst", values["guess_rate"])
        return cls(**values)

    @property
    def is_open(self) -> bool:
        if self.open_mode is not None:
            return self.open_mode
        return is_loopback(self.host) and not (self.trusted_proxies or self.public_url)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def described() -> list[tuple[str, str, str]]:
    """Each setting's variable, default and meaning."""

    def shown(value: object) -> str:
        if isinstance(value, tuple):
            return ",".join(map(shown, value)) or "none"
        return str(value).lower().removesuffix(".0")

    return [
        (
            variable(each.name),
            each.metadata["shown"] or shown(each.default),
            each.metadata["meaning"],
        )
        for each in fields(Settings)
    ]
