"""Who is calling, and the checks on them that need no match."""

from enum import StrEnum
from typing import NamedTuple

from service.auth import credentials, player_tokens, rate_limits
from service.auth.player_tokens import Place
from service.errors import NoSuchPlayer, Refusal
from service.runtime import Runtime
from service.storage.store import Call

_WRONG_TOKEN = "This player's token is unknown, or has been ended. Get another."


class Role(StrEnum):
    """Who may call a route."""

    PUBLIC = "public"
    """No credential is checked, and no limit applies."""
    ANYONE = "anyone"
    SEAT = "seat"
    """A seat's token, its player's, or the app's key with `Parlour-Seat`."""
    SEAT_OR_APP = "seat or app"
    APP = "app"
    APP_OR_OPEN_MODE = "app or open mode"
    PLAYER_OR_APP = "player or app"
    PLAYER_APP_OR_OPEN_MODE = "player, app or open mode"

    @property
    def takes_players(self) -> bool:
        return self in (Role.PLAYER_OR_APP, Role.PLAYER_APP_OR_OPEN_MODE)

    @property
    def takes_open_mode(self) -> bool:
        return self in (Role.APP_OR_OPEN_MODE, Role.PLAYER_APP_OR_OPEN_MODE)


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
    def player(self) -> credentials.PlayerClaim | None:
        """The player that the credential names, if it has the form of a player's token."""
        return credentials.player_of(self.credential)

    @property
    def acting_app(self) -> str:
        """The app of the key or the player or, with neither, the one that open mode acts as."""
        return self.app or (player.app if (player := self.player) else credentials.OPEN_APP)

    @property
    def mark(self) -> str:
        """What `key_watch` knows an app's key or a player's token by. Empty for anything else."""
        if self.player:
            return Place.of(self.credential).id
        return credentials.digest(self.credential)[:12] if self.app else ""

    def may_see(self, player_id: str | None) -> str | None:
        """Return a player's id if the caller is their app or themselves, and otherwise None."""
        player = self.player
        is_own = (
            player and player_id and credentials.player_key(player.app, player_id) == player.key
        )
        return player_id if self.app or is_own else None

    def acts_as(self, app: str) -> bool:
        if self.credential:
            return self.app == app
        return self.open_mode and app == credentials.OPEN_APP


def require_credential(runtime: Runtime, caller: Caller) -> None:
    """Refuse a credential that is missing or malformed, the same way whatever the path names."""
    is_token = credentials.is_seat_token(caller.credential) or caller.player
    if caller.credential and not (is_token or caller.app):
        detail = "This is neither an app key nor a seat token, nor a player's token. Check it."
        raise wrong_credential(runtime, caller, detail)
    in_open_mode = caller.role.takes_open_mode and caller.open_mode
    if not (caller.credential or caller.role is Role.ANYONE or in_open_mode):
        detail = "Send a token or the app's key, as `Authorization: Bearer TOKEN`."
        raise Refusal("unauthorized", f"{detail} `parlour apps create NAME` makes a key.")


def admit_without_match(runtime: Runtime, caller: Caller) -> None:
    """Refuse a caller who lacks the route's role, on a route that is about no match."""
    admit(runtime, caller)
    if caller.role is Role.ANYONE or caller.app or not caller.credential:
        return
    if not caller.player:
        wanted = "an app key or a player's token" if caller.role.takes_players else "an app key"
        raise Refusal("forbidden", f"This takes {wanted}, and not a seat token.")
    if not caller.role.takes_players:
        raise Refusal("forbidden", "This takes an app key, and not a player's token.")


def player_id_of(runtime: Runtime, caller: Caller) -> str:
    """Return the id of the player whose token the caller has."""
    if token := player_tokens.find(runtime.store, Place.of(caller.credential)):
        return token.player_id
    raise wrong_credential(runtime, caller, _WRONG_TOKEN)


def player_named(runtime: Runtime, caller: Caller, named: str) -> str:
    """Return the id that a path or a query means. A player's token reaches its own, as `me` too."""
    if not caller.player:
        return named
    if named not in ("me", own := player_id_of(runtime, caller)):
        raise NoSuchPlayer
    return own


def admit(runtime: Runtime, caller: Caller) -> None:
    """Check a key or a player's token, and count the request. A seat's counts as its address."""
    counted = caller if caller.app or caller.player else caller._replace(credential="")
    check_rate_limit(runtime, counted, runtime.store.execute(count_request(runtime, counted)))


def count_request(runtime: Runtime, caller: Caller, match_id: str = "") -> Call:
    """Return the call that counts a request. Pass its reply to `check_rate_limit`."""
    settings, digest = runtime.settings, credentials.digest(caller.credential)
    if not caller.credential:
        call = rate_limits.count(f"address:{caller.address}", settings.address_rate)
    elif app := caller.app:
        call = rate_limits.count_for_app(app, digest, settings.app_rate)
    elif caller.player:
        place = Place.of(caller.credential)
        call = rate_limits.count_for_player(place, digest, settings.player_rate)
    else:
        call = rate_limits.count_for_seat(match_id, digest, settings.seat_rate)
    return call.even_when_full() if caller.frees_space else call


def check_rate_limit(runtime: Runtime, caller: Caller, reply: int) -> None:
    if reply == rate_limits.WRONG_KEY:
        detail = "This app key is unknown or revoked. Check it, or rotate it."
        raise wrong_credential(runtime, caller, _WRONG_TOKEN if caller.player else detail)
    if reply:
        whose = "app" if caller.app else "seat" if caller.credential else "address"
        raise rate_limits.too_many(
            f"requests from this {'device' if caller.player else whose}", reply
        )


def wrong_credential(runtime: Runtime, caller: Caller, detail: str) -> Refusal:
    """Return a 401, and count it against the address, never against the right credential."""
    admit(runtime, caller._replace(credential=""))
    return Refusal("invalid_token", detail)
