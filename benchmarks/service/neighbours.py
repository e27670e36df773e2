"""A quiet app's move, webhook and bot, alone and while another app floods one thing at a time."""

import asyncio
import itertools
import json
import random
import re
import socket
import statistics
import string
import time
from collections import defaultdict
from contextlib import asynccontextmanager, closing, suppress

from benchmarks.service import players, sites
from benchmarks.service.figures import percentile
from benchmarks.service.players import MACARYOSHKA, MAMIE
from benchmarks.service.tables import Table
from benchmarks.service.wire import Connection, request

FLOODS = ("past views", "exports", "hints", "deliveries", "decks", "wrong codes")
_SAMPLES, _BOT_SAMPLES = 80, 15
_HINTS, _DELIVERIES = 100, 4000


async def long_match(site, connection):
    """The dearest kind to replay: twelve seats, all at once, and every entry challenged."""
    ids = [f"long-{seat}" for seat in range(12)]
    order = players.order(MAMIE, ids, seed=1, deliberation="all_at_once", rounds=2)
    table, dice = await Table.create(connection, site.key, order), random.Random(1)
    view = (await connection.ask(table.view())).json
    while view["status"] == "active":
        seat = dice.choice(view["waiting_for"])
        view = (await connection.ask(table.view(seat))).json
        challenges = [each for each in view["legal_actions"] if each["type"] == "challenge"]
        action = challenges[0] if challenges else players.choose(view, dice)
        view = (await connection.ask(table.action(seat, action))).json
    await connection.ask(request("POST", f"{table.path}/abort", site.key), (200, 409))
    return table, view["version"]


@asynccontextmanager
async def _site(bench):
    async with sites.parlour(bench, webhook_private_targets=True) as site:
        async with site.connections(1) as (connection,):
            site.long, site.long_version = await long_match(site, connection)
        yield site


async def past_views(bench):
    """The CPU of views of the long match: the dearest of 40 past ones, against the present."""
    site = await bench.part(_site)
    async with site.connections(1) as (connection,):

        async def cost(query, count):
            async def work():
                for _ in range(count):
                    await connection.ask(site.long.view(query=query))
                return count

            return (await site.meter.cost("view", work()))["view"]

        versions = random.Random(2).sample(range(1, site.long_version), 40)
        past = [await cost(f"?at={version}", 3) for version in versions]
        present = await cost("", 100)
    return {"present view": present, "past view": statistics.mean(past), "dearest view": max(past)}


async def _repeat(site, requests, expected=(200,)):
    with closing(await Connection.to(site.port)) as connection:
        for sent in requests:
            await connection.ask(sent, expected)


def _large_deck():
    def text(length):
        return "".join(random.choices(string.ascii_lowercase, k=length))

    def category():
        return {"text": text(100), "answers": [text(20) for _ in range(4)]}

    return {"cards": [[category() for _ in range(8)] for _ in range(1000)]}


async def _hints(site, connection):
    order = players.order(MACARYOSHKA, ["a", "b"], seed=1)
    for _ in range(_HINTS):
        table = await Table.create(connection, site.key, order)
        await connection.ask(request("POST", f"{table.path}/hints", table.tokens[0]), (202,))


async def _deliveries(site, connection, port):
    hook = {"url": f"http://127.0.0.1:{port}/", "events": ["match_created"]}
    sent = request("POST", "/v1/webhooks", site.key, hook)
    made = [(await connection.ask(sent, (201,))).json["id"] for _ in range(10)]
    for _ in range(_DELIVERIES // len(made)):
        await Table.create(connection, site.key, players.order(MACARYOSHKA, ["a", "b"]))
    return made


async def _decks(site, deck):
    with closing(await Connection.to(site.port)) as connection:
        while True:
            made = (await connection.ask(deck, (201,))).json["id"]
            await Table.create(connection, site.key, players.order(MAMIE, ["a", "b"], deck=made))


@asynccontextmanager
async def _flood(site, name):
    """Two clients that send without a pause; or a backlog, made before anything is measured."""
    versions, clients = range(1, site.long_version), []
    with socket.create_server(("127.0.0.1", 0)) as hangs:
        async with site.connections(1) as (connection,):
            for _ in range(2):
                if name == "past views":
                    asked = (
                        site.long.view(query=f"?at={random.choice(versions)}")
                        for _ in itertools.count()
                    )
                    clients.append(_repeat(site, asked))
                elif name == "exports":
                    clients.append(_repeat(site, itertools.repeat(site.long.view(query="/export"))))
                elif name == "decks":
                    clients.append(
                        _decks(site, request("POST", "/v1/decks", site.key, _large_deck()))
                    )
                elif name == "wrong codes":
                    guess = request("POST", "/v1/joins", site.key, {"code": "CCCCCCC", "name": "A"})
                    clients.append(_repeat(site, itertools.repeat(guess), (404, 429)))
            if name == "hints":
                await _hints(site, connection)
            hooks = (
                await _deliveries(site, connection, hangs.getsockname()[1])
                if name == "deliveries"
                else ()
            )
            running = [asyncio.create_task(each) for each in clients]
            await asyncio.sleep(0.3)
            yield
            for each in running:
                each.result() if each.done() else each.cancel()
            for hook in hooks:
                await connection.ask(request("DELETE", f"/v1/webhooks/{hook}", site.key), (204,))
    while any(site.house.runtime.queues.depths().values()):
        await asyncio.sleep(0.2)
    await site.meter.quiet(0.5)


class QuietApp:
    def __init__(self, site, connection):
        self._site, self._connection, self._key = site, connection, site.house.app_key("quiet")
        self._delivered = defaultdict(asyncio.Queue)

    async def receive(self, reader, writer):
        with closing(writer), suppress(asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
            self._delivered[json.loads(body)["data"]["match_id"]].put_nowait(time.perf_counter())
            writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")

    async def subscribe(self, port):
        hook = {"url": f"http://127.0.0.1:{port}/", "events": ["drew"]}
        made = await self._connection.ask(request("POST", "/v1/webhooks", self._key, hook), (201,))
        return request("DELETE", f"/v1/webhooks/{made.json['id']}", self._key)

    async def move(self):
        """Milliseconds until a move is answered, and until its webhook comes."""
        order = players.order(MACARYOSHKA, ["a", "b"])
        table = await Table.create(self._connection, self._key, order)
        began = time.perf_counter()
        await self._connection.ask(table.action(0, {"type": "draw"}))
        answered, delivered = time.perf_counter(), await self._delivered[table.id].get()
        return 1000 * (answered - began), 1000 * (delivered - began)

    async def bot(self):
        """Milliseconds from a match's creation to its bot's first action."""
        order = {
            "game": MACARYOSHKA,
            "seats": [{"name": "Ada"}, {"bot": "easy"}],
            "options": {"first": 1},
        }
        began = time.perf_counter()
        table = await Table.create(self._connection, self._key, order)
        await table.after(self._connection, 2)
        return 1000 * (time.perf_counter() - began)

    async def measure(self, name):
        bots = [await self.bot() for _ in range(_BOT_SAMPLES)]
        moves = []
        for _ in range(_SAMPLES):
            moves.append(await self.move())
            await asyncio.sleep(0.02)
        move, webhook = (percentile(each, 95) for each in zip(*moves, strict=True))
        return {f"move {name}": move, f"webhook {name}": webhook, f"bot {name}": max(bots)}


def _hint_job_ms(site):
    lines = (json.loads(line) for line in site.house.output.splitlines() if '"job":"hint"' in line)
    return statistics.median(line["ms"] for line in lines)


async def neighbours(bench):
    site = await bench.part(_site)
    async with site.connections(1) as (connection,):
        quiet = QuietApp(site, connection)
        async with await asyncio.start_server(quiet.receive, "127.0.0.1", 0) as receiver:
            unsubscribe = await quiet.subscribe(receiver.sockets[0].getsockname()[1])
            figures = await quiet.measure("alone")
            for name in FLOODS:
                async with _flood(site, name):
                    figures |= await quiet.measure(name)
            await connection.ask(unsubscribe, (204,))
    return figures | {"hint job": _hint_job_ms(site)}
