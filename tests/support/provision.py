"""Installs what the tests need besides Python packages. `make test` runs it."""

import fcntl
import os
import platform
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from service.launcher import conda, redis_program
from tests.support.servers import PARLOUR

OLDEST_NODE = 20
AXE = "axe-core@4.14.1"


def node_folder():
    """The folder that holds `node` and `npm`. Put it first on PATH, since npm looks for node."""
    if (npm := shutil.which("npm")) and _node_version(Path(npm).parent) >= OLDEST_NODE:
        return Path(npm).parent
    why = f"No Node {OLDEST_NODE}+ with npm is on PATH. "
    return conda.provide("node", f"nodejs>={OLDEST_NODE}", "npm", why).parent


def _node_version(folder):
    with suppress(OSError, ValueError):
        said = subprocess.run([folder / "node", "--version"], capture_output=True, text=True)
        return int(said.stdout.lstrip("v").partition(".")[0])
    return 0


def axe_script():
    """axe-core, which checks a page's accessibility, from npm."""
    folder = user_cache_path("parlour") / AXE
    script = folder / "node_modules/axe-core/axe.min.js"
    with _alone("axe"):
        if not script.exists():
            _say(f"Installing {AXE} in {folder}")
            path = f"PATH={node_folder()}{os.pathsep}{os.environ['PATH']}"
            quiet = "--ignore-scripts", "--no-audit", "--no-fund"
            if not _ran("env", path, "npm", "install", *quiet, "--prefix", folder, AXE):
                sys.exit(f"npm could not install {AXE}.")
    return script


def chromium_program():
    """The system's Chromium, or else Playwright's own."""
    with _alone("chromium"):
        if not _find_chromium():
            _install_chromium()
        return _find_chromium() or sys.exit(
            "Chromium could not be installed. Put `chromium` or `google-chrome` on PATH."
        )


def _find_chromium():
    for name in ("chromium", "google-chrome"):
        if found := shutil.which(name):
            return Path(found)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        own = Path(playwright.chromium.executable_path)
    return own if own.exists() else None


def _install_chromium():
    if _apt_install("chromium", "fonts-liberation"):
        return
    _say("No Chromium is on PATH. Downloading Playwright's into its cache")
    _ran(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")


def firefox_programs():
    """Firefox and its driver, or None where Firefox cannot be had."""

    def found():
        return shutil.which("firefox-esr") or shutil.which("firefox")

    with _alone("apt"):
        firefox = found() or (_apt_install("firefox-esr", "fonts-liberation") and found())
    return (
        (firefox, conda.provide("geckodriver", "geckodriver", "geckodriver")) if firefox else None
    )


def debian_jar(name, package):
    """A Java library as Debian builds it, or None where that cannot be had."""
    jar = Path(f"/usr/share/java/{name}.jar")
    with _alone("apt"):
        return jar if jar.exists() or _apt_install(package) else None


def postgres_folder():
    """The folder that holds `postgres`. Root's cache is closed to the user that it must run as."""

    def debians():
        return max(Path("/usr/lib/postgresql").glob("*/bin/postgres"), default=None)

    with _alone("apt"):
        found = debians() or (_apt_install("postgresql") and debians())
    return (found or conda.provide("postgresql", "postgresql", "postgres")).parent


def jdk_folder():
    """The folder that holds `java` and `javac`."""
    found = shutil.which("javac")
    if found and _ran(found, "--release", "17", "--version"):
        return Path(found).resolve().parent
    return conda.provide("jdk", "openjdk=21", "javac").resolve().parent


def _apt_install(*packages):
    if not _is_root_on_debian():
        return False
    _say(f"Installing Debian's {packages[0]} with apt-get")
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]
    # One source that cannot be reached fails the update, though the others may have the package.
    _ran(*apt, "update")
    return _ran(*apt, "--no-install-recommends", "install", *packages)


def _is_root_on_debian():
    """Ubuntu does not count: its package only points to a snap."""
    with suppress(OSError):
        return os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    return False


@contextmanager
def _alone(name):
    """Test processes may ask for one program at the same moment."""
    with (user_cache_path("parlour", ensure_exists=True) / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _ran(*command):
    return subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 0


def _say(message):
    print(message, file=sys.stderr, flush=True)


def main():
    redis_program.find()
    chromium_program()
    node_folder()
    axe_script()
    subprocess.run([PARLOUR, "warm"], check=True)


if __name__ == "__main__":
    main()
