"""Real servers on loopback, started and stopped by the tests themselves."""

import itertools
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import redis
import requests

from service.app import create_runtime
from service.apps import accounts
from service.launcher import redis_program
from service.launcher.private_redis import START_SCRIPT
from service.settings import Settings, variable
from service.storage.sql.database import Database
from service.storage.sql.migrate import migrate

PARLOUR = str(Path(sys.executable).with_name("parlour"))

# On a busy machine a process may be starved for seconds, which must not pass for an outage.
TEST_SETTINGS = {
    "api_processes": 1,
    "bot_processes": 1,
    "bot_seconds": 0.02,
    "outage_seconds": 600,
    "redis_timeout": 10,
    "database_timeout": 10,
}

# So that none is snatched before it is bound: below the range that the kernel hands out, from
# another place in each run, and every tenth, with a last digit for each of pytest's processes.
_LAST_DIGIT = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[-1])
_ports = itertools.cycle(range(10_000 + os.getpid() % 100 * 100 + _LAST_DIGIT, 30_000, 10))


def free_port():
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("The ports go round for ever.")


def eventually(look, seconds=60, pause=0.03):
    """What `look` gives once it is true. The limit is only there to end a test that hangs."""
    give_up = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < give_up, f"Still waiting after {seconds} s."
        time.sleep(pause)
    return found


def environment(source=None, **settings):
    """Ours, with these settings in place of the developer's. `source` is other code to run."""
    ours = "PARLOUR_", "REDIS_URL", "DATABASE_URL"
    kept = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
    names = {name: variable(name) for name in settings}
    given = {names[name]: str(v) for name, v in settings.items() if v is not None}
    return kept | given | ({"PYTHONPATH": str(source)} if source else {})


def descendants(pid):
    """The ids of a process's children, theirs, and so on."""
    listed = subprocess.run(["ps", "-Ao", "pid=,ppid="], capture_output=True, text=True).stdout
    pairs = [tuple(map(int, line.split())) for line in listed.splitlines()]
    found = [pid]
    for parent in found:
        found += [child for child, its_parent in pairs if its_parent == parent]
    return found[1:]


class Process:
    def __init__(self, command, log, env=None, cwd=None):
        self.command, self.log, self.env, self.cwd = command, log, env, cwd
        self.start()

    def start(self):
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command, env=self.env, cwd=self.cwd, stdout=log, stderr=log
            )

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def commands(self):
        """The command lines of everything that it started."""
        listed = ["ps", "-o", "args=", "-p", ",".join(map(str, descendants(self.popen.pid)))]
        return subprocess.run(listed, capture_output=True, text=True).stdout

    def send(self, number):
        """Signal it and everything that it started."""
        for pid in (self.popen.pid, *descendants(self.popen.pid)):
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    def kill(self):
        if self.popen.poll() is None:
            self.send(signal.SIGKILL)
        self.popen.wait()

    def stop(self):
        self.popen.terminate()
        return self.popen.wait(60)

    def wait_until(self, is_ready):
        def look():
            assert self.popen.poll() is None, self.output
            with suppress(OSError, redis.RedisError):
                return is_ready()

        eventually(look)


class RedisServer(Process):
    def __init__(self, folder, *flags, durable=False):
        self.port = free_port()
        self.folder = folder / f"redis-{self.port}"
        self.folder.mkdir()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(port=self.port, retry=None)
        persistence = ["--appendonly", "yes", "--appendfsync", "always"] if durable else []
        where = ["--bind", "127.0.0.1", "--port", self.port, "--dir", self.folder, "--save", ""]
        command = [redis_program.find(), *where, *persistence, *flags]
        command = ["/bin/sh", START_SCRIPT, *command] if durable else command
        super().__init__([*map(str, command)], self.folder / "log", cwd=self.folder)
        self.wait_until_up()

    @property
    def append_only_file(self):
        return max(self.folder.glob("appendonlydir/*.incr.aof"), key=os.path.getmtime)

    def wait_until_up(self):
        self.wait_until(self.client.ping)


class ApiServer(Process):
    def __init__(self, folder, role="api", **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        env = environment(**settings, port=self.port)
        super().__init__([PARLOUR, role], folder / f"{role}-{self.port}.log", env, folder)

    def wait_until_up(self):
        self.wait_until(lambda: requests.get(f"{self.url}/readyz", timeout=30).ok)
        return self


class House(ExitStack):
    """A deployment, put together a part at a time. Leaving it kills every part."""

    def __init__(self, folder, **settings):
        super().__init__()
        self.folder, self.settings = folder, TEST_SETTINGS | settings
        self.processes = []

    def keep(self, process):
        self.processes.append(process)
        self.callback(process.kill)
        return process

    def redis(self, *flags, durable=False):
        """The first is the store, unless the settings name another."""
        server = self.keep(RedisServer(self.folder, *flags, durable=durable))
        self.settings.setdefault("redis_url", server.url)
        return server

    def database(self, url=None):
        """Migrate a database, by default a new SQLite, and make it the deployment's."""
        url = self.settings["database_url"] = url or f"sqlite:///{self.folder / 'parlour.db'}"
        migrate(Database(url, 60))
        return url

    def api(self, wait=True, **settings):
        server = self.keep(ApiServer(self.folder, **self._settings(settings)))
        return server.wait_until_up() if wait else server

    def worker(self, *lanes, **settings):
        command = [PARLOUR, "worker", *(f"--lane={lane}" for lane in lanes)]
        log = self.folder / f"worker-{len(self.processes)}.log"
        return self.keep(
            Process(command, log, environment(**self._settings(settings)), self.folder)
        )

    def _settings(self, more):
        if "redis_url" not in self.settings:
            self.redis()
        return self.settings | more

    @property
    def runtime(self):
        return create_runtime(Settings.from_environment(environment(**self._settings({}))))

    @property
    def store(self):
        return self.runtime.store

    def app_key(self, name="test"):
        return accounts.create(self.store, name)[1]

    @property
    def output(self):
        return "".join(process.output for process in self.processes)
