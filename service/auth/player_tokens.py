"""Players' tokens. They are in Redis, so that a move made with one never waits for SQL."""

import re
from typing import NamedTuple

from msgspec import Struct

from service.auth import credentials
from service.errors import Refusal
from service.storage.formats import Codec
from service.storage.store import Call, Script, Store, command

MAX_TOKENS = 50

_ADD = Script(__file__, "add_token.lua")
_ID = re.compile(r"([0-9a-f]{24})([0-9a-f]{16})")
_DIGEST = 32


class Token(Struct, frozen=True, array_like=True):
    """It is stored after the token's digest."""

    app: str
    player_id: str
    created: int
    device: str | None


class Place(NamedTuple):
    """Where a token is kept: a field of its player's hash. Together they are the token's id."""

    player_key: str
    field: str

    @classmethod
    def of(cls, token: str) -> "Place":
        claim = credentials.player_of(token)
        assert claim
        return cls(claim.key, credentials.digest(token)[:16])

    @classmethod
    def of_id(cls, token_id: str) -> "Place | None":
        found = _ID.fullmatch(token_id)
        return cls(found[1], found[2]) if found else None

    @property
    def id(self) -> str:
        return self.player_key + self.field

    @property
    def key(self) -> str:
        return _key(self.player_key)

    def works(self) -> Call:
        return command("HEXISTS", self.key, self.field)


_TOKEN = Codec(Token)


def _key(player_key: str) -> str:
    """A hash of a player's tokens. It goes with the last of them."""
    return f"parlour:{{player:{player_key}}}:tokens"


def add(store: Store, token: str, record: Token) -> None:
    place, stored = Place.of(token), credentials.digest(token).encode() + _TOKEN.pack(record)
    if not store.write(_ADD((place.key,), place.field, stored, MAX_TOKENS)):
        raise Refusal("limit_reached", f"A player may have {MAX_TOKENS} tokens. End one.")


def find(store: Store, place: Place) -> Token | None:
    stored = store.execute(command("HGET", place.key, place.field))
    return _TOKEN.unpack(stored[_DIGEST:]) if stored else None


def of_player(store: Store, app: str, player_id: str) -> dict[str, Token]:
    """Return a player's tokens by id, oldest first."""
    player_key = credentials.player_key(app, player_id)
    stored = store.execute(command("HVALS", _key(player_key)))
    found = {player_key + each[:16].decode(): _TOKEN.unpack(each[_DIGEST:]) for each in stored}
    return dict(sorted(found.items(), key=lambda pair: pair[1].created))


def end(store: Store, place: Place) -> None:
    store.write(command("HDEL", place.key, place.field))


def end_all(store: Store, app: str, player_id: str) -> None:
    store.write(command("UNLINK", _key(credentials.player_key(app, player_id))))
