"""Running what deploy/ describes with no container, and on loopback alone.

Only addresses and folders are changed: the image's folders lie under the test's, and every host
is 127.0.0.1, with a free port for each. PostgreSQL is the tests' own, and not its image.
"""

import json
import os
import re
import shutil
import subprocess

from service.launcher import redis_program
from service.launcher.private_redis import START_SCRIPT
from service.settings import Settings
from tests.install.environments import ROOT, TOOLS, python
from tests.launcher.serving import shell
from tests.support.postgres import Postgres
from tests.support.servers import Process, free_port

DEPLOY = ROOT / "deploy"


def stages():
    """The Dockerfile's stages, each as its instructions and their arguments."""
    text = (DEPLOY / "Dockerfile").read_text().replace("\\\n", " ")
    parts = re.split(r"^(?=FROM )", text, flags=re.M)[1:]
    return [re.findall(r"^([A-Z]+) (.*)", part, re.M) for part in parts]


def build_image(folder):
    """Runs the first stage on what .dockerignore lets in. uv is the one that is here already.

    The base image has no compiler, so nothing but Parlour itself may be built from source.
    """
    build = stages()[0]
    (folder / "source").mkdir()
    for name in re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M):
        if (ROOT / name).is_dir():
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, folder / "source" / name, ignore=ignore)
        else:
            shutil.copy(ROOT / name, folder / "source")
    version = re.match(r"python:([\d.]+)", dict(build)["FROM"])[1]
    env = os.environ | {"PATH": f"{TOOLS}:{os.environ['PATH']}", "UV_PYTHON": str(python(version))}
    (script,) = [words for name, words in build if name == "RUN" and words.startswith("uv ")]
    installs = re.findall(r"pip install[^&]*", " && ".join(words for _, words in build))
    assert installs and all("--only-binary :all:" in install for install in installs)
    shell(script.replace("/opt/parlour", str(folder / "venv")), folder / "source", env)
    return folder / "venv"


class Machine:
    def __init__(self, house, installed, redis_host, postgres_host):
        self._house, self._image = house, dict(stages()[-1])
        assert self._image["EXPOSE"] == str(Settings().port)
        self.ports = {port: free_port() for port in (Settings().port, 9100, 6379)}
        self._changes = {
            "/opt/parlour": installed,
            "/cache": house.folder / "cache",
            "$PATH": f"{redis_program.find().parent}:{os.defpath}",
            "0.0.0.0": "127.0.0.1",
            f"{redis_host}:6379": f"127.0.0.1:{self.ports[6379]}",
            f"{postgres_host}:5432/parlour": Postgres(house).url.partition("@")[2],
            **{str(port): ours for port, ours in self.ports.items()},
        }

    def _moved(self, text):
        pattern = "|".join(map(re.escape, self._changes))
        return re.sub(pattern, lambda found: str(self._changes[found[0]]), text)

    def _environment(self, given):
        image = dict(pair.split("=") for pair in self._image["ENV"].split())
        env = {name: self._moved(value) for name, value in (image | given).items()}
        assert env["PARLOUR_HOST"] == "127.0.0.1"
        assert re.fullmatch(r"(redis://(.*@)?127\.0\.0\.1:\d+)?", env.get("REDIS_URL", ""))
        assert re.fullmatch(r"(postgresql://.*@127\.0\.0\.1:\d+/\w+)?", env.get("DATABASE_URL", ""))
        return env | {
            "PARLOUR_PORT": self._moved(self._image["EXPOSE"]),
            "TMPDIR": str(self._house.folder),
        }

    def _start(self, command, env):
        log = self._house.folder / f"{len(self._house.processes)}.log"
        return self._house.keep(Process(command, log, self._environment(env), self._house.folder))

    def parlour(self, arguments, env):
        return self._start([*json.loads(self._image["ENTRYPOINT"]), *arguments], env)

    def redis(self, command, env):
        command = [str(START_SCRIPT) if w == "/start/start_redis.sh" else w for w in command]
        return self._start([*command, "--bind", "127.0.0.1", "--port", str(self.ports[6379])], env)

    def run(self, command, env):
        command = [*map(self._moved, command)]
        return subprocess.run(command, env=self._environment(env), capture_output=True, text=True)

    def url(self, port):
        return f"http://127.0.0.1:{self.ports[port]}"
