"""Who is calling, and the checks on them that need no match."""

from enum import StrEnum
from typing import NamedTuple

from service.auth import credentials, rate_limits
from service.errors import Refusal
from service.runtime import Runtime
from service.storage.store import Call


class Role(StrEnum):
    """Who may call a route."""

    PUBLIC = "public"
    """No credential is checked, and no limit applies."""
    ANYONE = "anyone"
    SEAT = "seat"
    """A seat's token, or the app's key with `Parlour-Seat`."""
    SEAT_OR_APP = "seat or app"
    APP = "app"
    APP_OR_OPEN_MODE = "app or open mode"


class Caller(NamedTuple):
    """What a request says about its sender, and the role that its route requires."""

    role: Role
    address: str
    credential: str = ""
    seat: int | None = None
    """From `Parlour-Seat`."""
    open_mode: bool = False
    frees_space: bool = False
    """Whether it is deleting something, which even a full Redis must let it do."""
    seat_view: bool = False
    """From `Parlour-View: seat`."""
    ticket: str | None = None
    admitted: bool = False
    """Whether an app's key has been checked, and the request counted against its rate limit."""

    @property
    def app(self) -> str | None:
        """The app that the credential names, if it has the form of a key."""
        return credentials.app_of(self.credential)

    @property
    def acting_app(self) -> str:
        """The app of the key or, with none, the one that open mode acts as."""
        return self.app or credentials.OPEN_APP

    def acts_as(self, app: str) -> bool:
        if self.credential:
            return self.app == app
        return self.open_mode and app == credentials.OPEN_APP


def require_credential(runtime: Runtime, caller: Caller) -> None:
    """Refuse a credential that is missing or malformed, the same way whatever the path names."""
    if caller.credential and not (credentials.is_seat_token(caller.credential) or caller.app):
        detail = "This is neither an app key nor a seat token. Check it."
        raise wrong_credential(runtime, caller, detail)
    in_open_mode = caller.role is Role.APP_OR_OPEN_MODE and caller.open_mode
    if not (caller.credential or caller.role is Role.ANYONE or in_open_mode):
        detail = "Send a seat's token or the app's key, as `Authorization: Bearer TOKEN`."
        raise Refusal("unauthorized", f"{detail} `parlour apps create NAME` makes a key.")


def admit_without_match(runtime: Runtime, caller: Caller) -> None:
    """Refuse a caller who lacks the route's role, on a route that is about no match."""
    admit(runtime, caller)
    if caller.role is not Role.ANYONE and caller.credential and not caller.app:
        raise Refusal("forbidden", "This takes an app key, and not a seat token.")


def admit(runtime: Runtime, caller: Caller) -> None:
    """Check an app's key and count the request. A seat's token counts as its address here."""
    counted = caller if caller.app else caller._replace(credential="")
    check_rate_limit(runtime, counted, runtime.store.execute(count_request(runtime, counted)))


def count_request(runtime: Runtime, caller: Caller, match_id: str = "") -> Call:
    """Return the call that counts a request. Pass its reply to `check_rate_limit`."""
    settings, digest = runtime.settings, credentials.digest(caller.credential)
    if not caller.credential:
        call = rate_limits.count(f"address:{caller.address}", settings.address_rate)
    elif app := caller.app:
        call = rate_limits.count_for_app(app, digest, settings.app_rate)
    else:
        call = rate_limits.count_for_seat(match_id, digest, settings.seat_rate)
    return call.even_when_full() if caller.frees_space else call


def check_rate_limit(runtime: Runtime, caller: Caller, reply: int) -> None:
    if reply == rate_limits.WRONG_KEY:
        detail = "This app key is unknown or revoked. Check it, or rotate it."
        raise wrong_credential(runtime, caller, detail)
    if reply:
        whose = "app" if caller.app else "seat" if caller.credential else "address"
        raise rate_limits.too_many(f"requests from this {whose}", reply)


def wrong_credential(runtime: Runtime, caller: Caller, detail: str) -> Refusal:
    """Return a 401, and count it against the address, never against the right credential."""
    admit(runtime, caller._replace(credential=""))
    return Refusal("invalid_token", detail)
