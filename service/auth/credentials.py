"""The form of app keys, and of seats' and players' tokens. Only their digests are stored."""

import base64
import hashlib
import re
from functools import lru_cache
from typing import NamedTuple

OPEN_APP = "open"
"""The built-in app that open mode acts as. It has no key."""

_APP_KEY = re.compile(r"app_([a-z2-7]{12})_[a-z2-7]{40}")
_SEAT_TOKEN = re.compile(r"seat_[a-z2-7]{32}")
_PLAYER_TOKEN = re.compile(r"player_([a-z2-7]{12}|open)_([0-9a-f]{24})_[a-z2-7]{32}")
_MADE_ID = re.compile(r"pl_[a-z2-7]{24}")


class PlayerClaim(NamedTuple):
    """Whose a player's token says that it is. Redis has its digest only if that is so."""

    app: str
    key: str


def base32(secret: bytes, length: int) -> str:
    """Encode a secret in letters and digits that survive a URL, a shell and a double click."""
    return base64.b32encode(secret).decode().lower()[:length]


def app_key(app: str, secret: bytes) -> str:
    return f"app_{app}_{base32(secret, 40)}"


def app_of(key: str) -> str | None:
    found = _APP_KEY.fullmatch(key)
    return found[1] if found else None


def seat_token(secret: bytes) -> str:
    return f"seat_{base32(secret, 32)}"


def is_seat_token(text: str) -> bool:
    return bool(_SEAT_TOKEN.fullmatch(text))


@lru_cache(1024)
def player_key(app: str, player_id: str) -> str:
    """Return what stands for a player in Redis's keys, and in their own tokens."""
    return hashlib.sha256(f"{app} {player_id}".encode()).hexdigest()[:24]


def player_token(app: str, player_id: str, secret: bytes) -> str:
    return f"player_{app}_{player_key(app, player_id)}_{base32(secret, 32)}"


def player_of(token: str) -> PlayerClaim | None:
    found = _PLAYER_TOKEN.fullmatch(token)
    return PlayerClaim(found[1], found[2]) if found else None


def made_player_id(secret: bytes) -> str:
    """Return an id for a player whom no app has named."""
    return f"pl_{base32(secret, 24)}"


def is_made_player_id(player_id: str) -> bool:
    return bool(_MADE_ID.fullmatch(player_id))


def digest(credential: str) -> str:
    """Hash a credential. It has 160 random bits or more, so a fast hash is enough."""
    return hashlib.sha256(credential.encode()).hexdigest()[:32]
