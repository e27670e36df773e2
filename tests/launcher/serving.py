"""`parlour` as a user runs it, in a folder of the test's own."""

import subprocess

import redis

from service.launcher import private_redis
from tests.support.client import Client
from tests.support.servers import (
    PARLOUR,
    TEST_SETTINGS,
    Process,
    descendants,
    environment,
    eventually,
    free_port,
)


class Serving(Process):
    """`parlour serve`, which the house kills at the end."""

    def __init__(self, house, *flags, program=PARLOUR, env=(), cwd=None, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        env = environment(**TEST_SETTINGS | settings, port=self.port) | dict(env)
        log = house.folder / f"serve-{self.port}.log"
        super().__init__([str(program), "serve", *flags], log, env, cwd or house.folder)
        house.keep(self)
        self._greetings = 0
        self.wait_for_greeting()

    def wait_for_greeting(self):
        self._greetings += 1
        self.wait_until(lambda: self.output.count("  Try ") == self._greetings)

    def start_again(self):
        self.start()
        self.wait_for_greeting()

    def line(self, word):
        """What the latest greeting says after this word."""
        return self.output.rpartition(f"\n  {word} ")[2].splitlines()[0].strip()

    @property
    def client(self):
        return Client(self.url)


def children(process, word):
    """The ids of the processes under it with this in their command, the highest first."""
    commands = running()
    return [pid for pid in descendants(process.popen.pid) if word in commands.get(pid, "")]


def running():
    """The command of each process by its id, but for zombies."""
    listed = subprocess.check_output(["ps", "-Awwo", "pid=,stat=,args="], text=True)
    rows = (line.split(None, 2) for line in listed.splitlines())
    return {int(pid): command for pid, state, command in rows if state[0] != "Z"}


def wait_until_gone(pids):
    eventually(lambda: not running().keys() & set(pids))


def redis_of(data_dir):
    socket = str(private_redis.socket_of(data_dir))
    return redis.Redis(unix_socket_path=socket, decode_responses=True, protocol=2)


def parlour(*words, cwd, env=(), program=PARLOUR, **settings):
    return subprocess.run(
        [program, *map(str, words)],
        cwd=cwd,
        env=environment(**settings) | dict(env),
        capture_output=True,
        text=True,
        timeout=120,
    )


def shell(script, cwd, env=None):
    done = subprocess.run(
        ["sh", "-ec", script], cwd=cwd, env=env, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def bot_answers(client):
    """Shows that the API, Redis and the bots' worker are all at work."""
    match = client.create(seats=[{"bot": "easy"}, {"name": "Ada"}])
    match.until(lambda view: view["waiting_for"] == [1])
    return match
