"""A Redis of the data folder's own: on a unix socket, and synced to disk before each answer."""

import fcntl
import hashlib
import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from service.launcher import children, redis_program
from service.launcher.children import Child
from service.launcher.failure import CannotStart

START_SCRIPT = Path(__file__).with_name("start_redis.sh")

# The kernel allows about a hundred bytes for a socket's path.
_LONGEST_SOCKET = 100
_SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    # Plain commands: any Redis or Valkey can read these, and not each other's snapshots.
    "aof-use-rdb-preamble": "no",
    "save": "",
    # A backup is taken as a replica would take it, and need not wait for other replicas.
    "repl-diskless-sync-delay": "0",
    "maxmemory-policy": "noeviction",
    "logfile": "redis.log",
}


def socket_of(data_dir: Path) -> Path:
    path = data_dir.resolve() / "redis.sock"
    if len(os.fsencode(path)) <= _LONGEST_SOCKET:
        return path
    folder = Path("/tmp") / f"parlour-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise CannotStart(f"{folder} is another user's. Choose a shorter PARLOUR_DATA_DIR.")
    return folder / f"{hashlib.sha256(os.fsencode(path)).hexdigest()[:16]}.sock"


def url_of(data_dir: Path) -> str:
    return f"unix://{quote(str(socket_of(data_dir)))}"


def answers(data_dir: Path) -> bool:
    """False while it is still loading its file, too."""
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(2)
            connection.connect(str(socket_of(data_dir)))
            connection.sendall(b"PING\r\n")
            return connection.recv(16).startswith(b"+PONG")
    except OSError:
        return False


@contextmanager
def running(data_dir: Path) -> Iterator[Child]:
    with _locked(data_dir) as lock:
        settings = {**_SETTINGS, "dir": data_dir.resolve(), "unixsocket": socket_of(data_dir)}
        flags = [str(each) for name, value in settings.items() for each in (f"--{name}", value)]
        # Redis refuses to start in a locale that is not installed, as ssh often passes on.
        environment = {
            **os.environ,
            "LC_ALL": "C",
            "PATH": f"{os.environ.get('PATH')}:{os.defpath}",
        }
        program = redis_program.find(data_dir).absolute()
        redis_program.remember(data_dir, program)
        start = "/bin/sh", START_SCRIPT, program
        # Redis holds the lock too, so that two never write one file, whatever becomes of us.
        redis = Child("Redis", [*map(str, start), *flags], environment, [lock], folder=data_dir)
        try:
            while not answers(data_dir):
                if not redis.running:
                    raise CannotStart(_why_not(data_dir))
                time.sleep(0.02)
            yield redis
        finally:
            children.stop([redis])


def _why_not(data_dir: Path) -> str:
    log, said = data_dir / "redis.log", ""
    with suppress(OSError, IndexError):
        said = log.read_text(errors="replace").splitlines()[-1]
    if "append only file" in said:
        return (
            f"Redis's file in {data_dir} is damaged, and nothing has been cut from it. Restore a "
            f"backup; or copy the folder, and give up all after the damage as {log} says."
        )
    return f"Redis could not start. See {log}."


@contextmanager
def _locked(data_dir: Path) -> Iterator[int]:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (data_dir / "lock").open("w")
    except OSError as error:
        why = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise CannotStart(
            f"Cannot use the data folder {data_dir}: {why}. Set PARLOUR_DATA_DIR."
        ) from None
    with lock:
        # Long enough for the Redis of a parent that has just been killed to shut down.
        give_up = time.monotonic() + 1.5
        while not _take(lock.fileno()):
            if time.monotonic() > give_up:
                raise CannotStart(
                    f"Another Parlour is using the data folder {data_dir}. "
                    "Stop it, or set PARLOUR_DATA_DIR."
                )
            time.sleep(0.05)
        yield lock.fileno()


def _take(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
