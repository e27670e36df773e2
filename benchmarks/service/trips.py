"""Round trips to Redis, counted by a relay that stands between it and the API."""

import selectors
import socket
import socketserver
import threading
from contextlib import ExitStack, closing, suppress

from benchmarks.service import sites, tables
from benchmarks.service.players import GAMES
from benchmarks.service.wire import Connection
from service.storage import keys

_NOT_A_REQUEST = keys.PULSE.encode(), b"\r\nCLIENT\r\n", b"\r\nEVAL\r\n"


class Relay(socketserver.ThreadingTCPServer):
    """A trip is all that a connection sends before it is next answered."""

    daemon_threads = True

    def __init__(self, redis_port):
        super().__init__(("127.0.0.1", 0), _Passage)
        self.redis_port, self.trips = redis_port, []
        self.url = f"redis://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()


class _Passage(socketserver.BaseRequestHandler):
    def handle(self):
        with (
            socket.create_connection(("127.0.0.1", self.server.redis_port)) as redis,
            selectors.DefaultSelector() as selector,
            suppress(ConnectionError),
        ):
            selector.register(self.request, selectors.EVENT_READ, redis)
            selector.register(redis, selectors.EVENT_READ, self.request)
            answered = True
            while True:
                for key, _ in selector.select():
                    if not (data := key.fileobj.recv(1 << 16)):
                        return
                    if answered and key.data is redis:
                        self.server.trips.append(data)
                    answered = key.data is not redis
                    key.data.sendall(data)


def _for_the_request(trip):
    """Not the API's heartbeat, a new connection's greeting, or a script that Redis is sent once."""
    return not any(each in trip for each in _NOT_A_REQUEST)


async def count(house, scripts, processes):
    """The trips of each action that starts no job. The API must have no worker beside it."""
    with Relay(house.redis().port) as relay, ExitStack() as opened:
        ports, counts = [house.api(redis_url=relay.url).port for _ in range(processes)], []
        client = sites.Roamer(
            [opened.enter_context(closing(await Connection.to(p))) for p in ports]
        )
        for script in scripts:
            table = await tables.Table.for_script(client, house.app_key(), script)
            for step in script.steps:
                if step.starts_a_job:
                    break
                before = len(relay.trips)
                table.answered(await client.ask(table.next_action()))
                counts.append(sum(map(_for_the_request, relay.trips[before:])))
    return counts


async def trips(bench):
    figures = {}
    for game in GAMES:
        scripts = (await bench.scripts(game))[:2]
        with sites.new_house(bench.scratch) as house:
            figures[f"trips {game}"] = await count(house, scripts, processes=2)
    return figures
