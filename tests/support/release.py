"""The source of an earlier release, taken from git, to run beside this one."""

import io
import subprocess
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

FIRST = "62ed4438c5604956333caa721b5bc0f32e1c6c7c"
ROOT = Path(__file__).parents[2]


def source_of(commit):
    """A folder for PYTHONPATH. It is kept in the cache, with whatever numba compiles there."""
    releases = platformdirs.user_cache_path("parlour", ensure_exists=True) / "releases"
    folder = releases / commit
    if not folder.exists():
        releases.mkdir(exist_ok=True)
        archive = ["git", "-C", ROOT, "archive", commit, "service", "workers", "seeds"]
        packed = subprocess.run(archive, stdout=subprocess.PIPE, check=True).stdout
        unpacked = Path(tempfile.mkdtemp(dir=releases))
        with tarfile.open(fileobj=io.BytesIO(packed)) as tar:
            tar.extractall(unpacked, filter="data")
        with suppress(OSError):  # Another process was first.
            unpacked.rename(folder)
    return folder
