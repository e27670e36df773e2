"""Installing a program from conda-forge into the user's cache, with no root and no conda."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from service.launcher.failure import CannotStart


def provide(name: str, package: str, program: str, why: str = "") -> Path:
    """The program, in the cache's folder of this name. It is installed only if it is not there."""
    folder = user_cache_path("parlour") / name
    path, complete = folder / "bin" / program, folder / ".complete"
    if complete.exists() and path.exists():
        return path
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with folder.with_name(f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (complete.exists() and path.exists()):
                print(
                    f"{why}Installing conda-forge's {program} in {folder}",
                    flush=True,
                    file=sys.stderr,
                )
                _install(package, folder)
                complete.touch()
    except OSError as error:
        raise CannotStart(f"Cannot install {program} in {folder}: {error.strerror}.") from None
    return path


def _install(package: str, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    # In a process of its own, since the installer's threads can crash an interpreter that exits.
    command = [sys.executable, "-P", "-m", __name__, package, str(folder)]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
    if done.returncode:
        why = done.stderr.strip().rpartition("\n")[2].rstrip(".")
        raise CannotStart(f"Cannot install {package} from conda-forge: {why}.")


async def _download(package: str, folder: str) -> None:
    from rattler import VirtualPackage, install, solve

    packages = await solve(["conda-forge"], [package], virtual_packages=VirtualPackage.detect())
    await install(packages, target_prefix=folder, show_progress=False)


if __name__ == "__main__":
    import asyncio

    asyncio.run(_download(*sys.argv[1:]))
    os._exit(0)
