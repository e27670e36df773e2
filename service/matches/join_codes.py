"""Join codes: seven characters that are hard to mishear or misread."""

import re
import secrets

from service.storage import keys

# No vowels, so no words; none of 0/O, 1/I/L, 2/Z, 5/S, 8/B, nor the sound-alikes B, D, N and V.
ALPHABET = "CFGHJKMPQRTWX34679"
LENGTH = 7

_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")


def new(shard: str) -> str:
    """Return a random code that belongs to a shard, so that one commit writes it and its match."""
    while True:
        number = secrets.randbelow(len(ALPHABET) ** LENGTH)
        digits = (number // len(ALPHABET) ** place % len(ALPHABET) for place in range(LENGTH))
        code = "".join(ALPHABET[digit] for digit in digits)
        if keys.shard_for(code) == shard:
            return code


def as_stored(typed: str) -> str | None:
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if _CODE.fullmatch(code) else None
