"""Who is calling, and whether they may be let in."""

import math
from typing import NamedTuple

from service.apps import credentials
from service.parlour import Parlour
from service.refusals import Refusal
from service.store import admission
from service.store.link import Call


class Caller(NamedTuple):
    """What a request claims. Nothing here has been checked yet."""

    address: str
    credential: str = ""
    app: str | None = None
    """The app that the credential names, if it has the form of a key."""
    digest: str = ""
    seat: int | None = None
    """From `Parlour-Seat`."""
    ticket: str | None = None

    @classmethod
    def bearing(cls, address: str, credential: str, seat: int | None) -> "Caller":
        if not credential:
            return cls(address, seat=seat)
        digest = credentials.digest(credential)
        return cls(address, credential, credentials.app_of(credential), digest, seat)


def admission_of(parlour: Parlour, caller: Caller, match_id: str | None = None) -> Call:
    """The call that counts this request, to be sent along with its first read."""
    settings = parlour.settings
    if caller.app:
        return admission.count_for_app(caller.app, caller.digest, settings.app_rate)
    if caller.credential and match_id:
        return admission.count_for_seat(match_id, caller.digest, settings.seat_rate)
    return admission.count(f"address:{caller.address}", settings.address_rate)


def heed(parlour: Parlour, caller: Caller, verdict: int) -> None:
    """Act on the reply to `admission_of`."""
    if verdict == admission.WRONG_KEY:
        raise turned_away(
            parlour, caller, "This app key is unknown or revoked. Check it, or rotate it."
        )
    if verdict:
        whose = "app" if caller.app else "seat" if caller.credential else "address"
        raise too_many(f"requests from this {whose}", verdict)


def admit(parlour: Parlour, caller: Caller) -> None:
    """For a route that has no match, against which alone a seat token can be checked."""
    if caller.credential and not caller.app:
        if not credentials.is_seat_token(caller.credential):
            raise turned_away(
                parlour, caller, "This is neither an app key nor a seat token. Check it."
            )
        caller = Caller(caller.address)
    heed(parlour, caller, parlour.store.link.ask(admission_of(parlour, caller)))


def turned_away(parlour: Parlour, caller: Caller, detail: str) -> Refusal:
    """A wrong credential counts against its address, and never against the right one."""
    admit(parlour, Caller(caller.address))
    return Refusal("invalid_token", detail)


def too_many(what: str, wait_ms: int) -> Refusal:
    seconds = math.ceil(wait_ms / 1000)
    return Refusal("rate_limited", f"Too many {what}. Wait {seconds} s.", retry_after=seconds)


def app_of(parlour: Parlour, caller: Caller, open_mode_will_do: bool) -> str:
    """The app that the caller acts as. Its key is checked by admission, not here."""
    if caller.app:
        return caller.app
    if caller.credential:
        admit(parlour, caller)
        raise Refusal("forbidden", "This takes an app key, and not a seat token.")
    if open_mode_will_do and parlour.settings.is_open:
        return credentials.OPEN_APP
    raise Refusal(
        "unauthorized",
        "Send an app key as `Authorization: Bearer KEY`. `parlour apps create NAME` makes one.",
    )


def admitted_app(parlour: Parlour, caller: Caller, open_mode_will_do: bool) -> str:
    app = app_of(parlour, caller, open_mode_will_do)
    admit(parlour, caller)
    return app


def is_app(parlour: Parlour, caller: Caller, app: str) -> bool:
    """Whether the caller has this app's key, or acts as it by open mode."""
    if caller.credential:
        return caller.app == app
    return app == credentials.OPEN_APP and parlour.settings.is_open
