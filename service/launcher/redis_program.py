"""Finding a Redis to run: on PATH, in the user's cache, or else from conda-forge."""

import asyncio
import fcntl
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from service.launcher.failure import CannotStart

_OLDEST = 7


def find() -> Path:
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _major_version(found) >= _OLDEST:
            return Path(found)
    folder = user_cache_path("parlour") / "redis"
    program, complete = folder / "bin" / "redis-server", folder / ".complete"
    try:
        if not (complete.exists() and program.exists()):
            folder.parent.mkdir(parents=True, exist_ok=True)
            with folder.with_suffix(".lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not (complete.exists() and program.exists()):
                    _install(folder)
                    complete.touch()
    except OSError as error:
        raise CannotStart(f"Cannot install Redis in {folder}: {error.strerror}.") from None
    return program


def _major_version(program: str) -> int:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return 0
    found = re.search(rb"v=(\d+)", said)
    return int(found[1]) if found else 0


def _install(folder: Path) -> None:
    print(
        f"No redis-server or valkey-server {_OLDEST}.0 or later is on PATH. "
        f"Installing conda-forge's Redis in {folder}",
        file=sys.stderr,
        flush=True,
    )
    shutil.rmtree(folder, ignore_errors=True)
    # In a process of its own, since the installer's threads can crash an interpreter that exits.
    done = subprocess.run([sys.executable, "-P", "-m", __name__, folder], stderr=subprocess.PIPE)
    if done.returncode:
        why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CannotStart(f"Redis could not be installed ({why}). Install it, or set REDIS_URL.")


async def _download(folder: str) -> None:
    from rattler import VirtualPackage, install, solve

    wanted = [f"redis-server >={_OLDEST}"]
    packages = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(packages, target_prefix=folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(_download(sys.argv[1]))
    os._exit(0)
