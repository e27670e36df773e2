"""Finding a Redis to run: on PATH, in the user's cache, or else from conda-forge."""

import re
import shutil
import subprocess
from pathlib import Path

from service.launcher import conda
from service.launcher.failure import CannotStart

_OLDEST = 7


def find() -> Path:
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _major_version(found) >= _OLDEST:
            return Path(found)
    why = f"No redis-server or valkey-server {_OLDEST}.0 or later is on PATH. "
    try:
        return conda.provide("redis", f"redis-server>={_OLDEST}", "redis-server", why)
    except CannotStart as error:
        raise CannotStart(f"{error} Install Redis yourself, or set REDIS_URL.") from None


def _major_version(program: str) -> int:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return 0
    found = re.search(rb"v=(\d+)", said)
    return int(found[1]) if found else 0
