"""Finding a Redis to run: on PATH, in the user's cache, or else from conda-forge."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from service.launcher import conda
from service.launcher.failure import CannotStart

_OLDEST = 7
_NOTE = "redis-program"
_VERSION = r"(Redis|Valkey) (?:server v|version)=(\d+)\.(\d+)"


class Release(NamedTuple):
    name: str
    version: tuple[int, int]

    def reads(self, writer: "Release | None") -> bool:
        """Return whether it knows every command that another may have written."""
        if writer is None or self.name == writer.name:
            return self.version >= (writer.version if writer else (_OLDEST, 0))
        return writer.version <= (7, 2) <= self.version  # The two parted at 7.2.

    def __str__(self) -> str:
        return f"{self.name} {self.version[0]}.{self.version[1]}"


def find(data_dir: Path | None = None) -> Path:
    """Return a server that can read this data folder: if possible, the one that wrote it."""
    last, writer = _writer_of(data_dir) if data_dir else (None, None)
    for program in filter(None, (last, *map(shutil.which, ("redis-server", "valkey-server")))):
        if (release := _release_of(program)) and release.reads(writer):
            return Path(program)
    why = f"No redis-server or valkey-server {_OLDEST}.0 or later is on PATH. "
    advice = "Install Redis yourself, or set REDIS_URL."
    if writer:
        why = f"{writer} wrote {data_dir}, and nothing on PATH is new enough to read it. "
        advice = f"Put {writer} or later on PATH, or set PARLOUR_DATA_DIR to start afresh."
    try:
        installed = conda.provide("redis", f"redis-server>={_OLDEST}", "redis-server", why)
    except CannotStart as error:
        raise CannotStart(f"{error} {advice}") from None
    if (release := _release_of(installed)) and release.reads(writer):
        return installed
    raise CannotStart(why + advice)


def remember(data_dir: Path, program: Path) -> None:
    """Note in the data folder which program is about to write it."""
    if release := _release_of(program):
        major, minor = release.version
        note = data_dir / f"{_NOTE}.new"
        note.write_text(f"{release.name} version={major}.{minor}\n{program}\n")
        note.replace(data_dir / _NOTE)


def _writer_of(data_dir: Path) -> tuple[str | None, Release | None]:
    """Read the folder's note. One of release 1.0 has none, but Redis's log names its writers."""
    if not (data_dir / "appendonlydir").exists():
        return None, None
    with suppress(OSError, ValueError):
        said, program = (data_dir / _NOTE).read_text().splitlines()
        return program, next(_releases_in(said), None)
    with suppress(OSError):
        logged = _releases_in((data_dir / "redis.log").read_text(errors="replace"))
        return None, max(logged, key=lambda release: release.version, default=None)
    return None, None


def _release_of(program: str | Path) -> Release | None:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    # Valkey 7.2 calls itself only "Server".
    text = re.sub(r"^Server ", "Valkey server ", said.decode(errors="replace"))
    return next(_releases_in(text), None)


def _releases_in(text: str) -> Iterator[Release]:
    return (Release(name, (int(a), int(b))) for name, a, b in re.findall(_VERSION, text))
