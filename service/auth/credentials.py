"""The form of app keys and seat tokens. Only their digests are stored."""

import base64
import hashlib
import re

OPEN_APP = "open"
"""The built-in app that open mode acts as. It has no key."""

_APP_KEY = re.compile(r"app_([a-z2-7]{12})_[a-z2-7]{40}")
_SEAT_TOKEN = re.compile(r"seat_[a-z2-7]{32}")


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


def digest(credential: str) -> str:
    """Hash a credential. It has 160 random bits or more, so a fast hash is enough."""
    return hashlib.sha256(credential.encode()).hexdigest()[:32]
