"""The peer: boardgame.io, installed from npm into the cache, and played by peer/players.js."""

import asyncio
import hashlib
import json
import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.service import sites
from benchmarks.service.clocks import Meter
from benchmarks.service.players import MACARYOSHKA
from benchmarks.service.wire import WrongAnswer
from tests.support.servers import Process, free_port

_SOURCE = Path(__file__).with_name("peer")
_INSTALL = "npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"
# V8 goes on getting faster for some thousands of moves.
_WARMING_MATCHES = {"memory": 96, "flatfile": 16}


def _modules(cache):
    manifest = _SOURCE / "package.json"
    folder = cache / f"peer-{hashlib.sha256(manifest.read_bytes()).hexdigest()[:12]}"
    if not (folder / "installed").exists():
        folder.mkdir(exist_ok=True)
        shutil.copy(manifest, folder)
        subprocess.run([*_INSTALL, "--loglevel=error"], cwd=folder, check=True, stdout=2)
        (folder / "installed").touch()
    return folder / "node_modules"


class Peer(NamedTuple):
    meter: Meter
    players: asyncio.subprocess.Process

    async def tell(self, line):
        self.players.stdin.write(f"{line}\n".encode())
        answer = await self.players.stdout.readline()
        if not answer:
            raise WrongAnswer("boardgame.io's players stopped.")
        return json.loads(answer)

    async def play(self, matches, name):
        totals = {}

        async def work():
            totals.update(await self.tell(f"play {sites.CLIENTS}"))
            return totals["actions"]

        await self.tell(f"lay {matches}")
        figures = await self.meter.cost(name, work())
        await self.tell("leave")
        await self.meter.quiet()
        actions = totals["actions"]
        return figures | {
            f"length {name}": actions / matches,
            f"push {name}": totals["bytes"] / actions,
        }


@asynccontextmanager
async def _running(bench, store):
    env = os.environ | {"NODE_ENV": "production", "NODE_PATH": str(_modules(bench.scratch.parent))}
    env.pop("FLATFILE_DIR", None)
    with sites.new_house(bench.scratch) as house:
        port = free_port()
        folder = [house.folder / "matches"] if store == "flatfile" else []
        command = ["node", _SOURCE / "server.js", str(port), *folder]
        server = house.keep(Process(command, house.folder / "peer.log", env))
        server.wait_until(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        players = await asyncio.create_subprocess_exec(
            "node", _SOURCE / "players.js", str(port), env=env, **pipes
        )
        try:
            peer = Peer(Meter({"node": [server.popen.pid]}), players)
            await peer.play(_WARMING_MATCHES[store], "warming")
            yield peer
        finally:
            if players.returncode is None:
                players.kill()
            await players.wait()


async def on_the_peer(bench, store):
    peer = await bench.part(_running, store)
    return await peer.play(len(await bench.scripts(MACARYOSHKA)), f"peer {store}")
