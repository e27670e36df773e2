"""Limiting wrong join codes: they cannot be guessed, yet a room's typing errors do no harm."""

from service.auth import credentials, rate_limits
from service.auth.callers import Caller
from service.errors import Refusal
from service.matches import join_codes, repository
from service.runtime import Runtime
from service.storage.store import Script

APP_GUESSES = 30
"""An app's users all guess from behind its one key, so it has this many times the allowance."""

_GUESS = Script(__file__, "guess.lua")


def find_match(runtime: Runtime, caller: Caller, typed: str) -> str:
    """Return the id of the match with this code."""
    code = join_codes.as_stored(typed) or ""
    match_id = code and repository.match_with_code(runtime.store, code)
    if not match_id:
        raise wrong_code(runtime, caller)
    _count(runtime, caller, code)
    return match_id


def wrong_code(runtime: Runtime, caller: Caller) -> Refusal:
    _count(runtime, caller, right_code="")
    return Refusal("not_found", "No match has this join code. Check it with whoever invited you.")


def _count(runtime: Runtime, caller: Caller, right_code: str) -> None:
    """Refuse even a right code past the limit, or the refusal would tell right from wrong.

    But one that has already worked for this caller tells them nothing, and so always passes.
    """
    who, share = (f"app:{caller.app}", APP_GUESSES) if caller.app else (caller.address, 1)
    settings, allowance = runtime.settings, f"parlour:guesses:{{{who}}}"
    proven = f"{allowance}:{credentials.digest(right_code)}"
    terms = bool(right_code), settings.guess_rate * share, settings.guess_burst * share
    if wait := runtime.store.execute(_GUESS((allowance, proven), *map(int, terms))):
        raise rate_limits.too_many("wrong join codes", wait)
