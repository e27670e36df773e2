"""Ten thousand open streams: their memory, and what they do to the slowest actions."""

import asyncio
import itertools
import time

from benchmarks.service import actions, players, sites, tables
from benchmarks.service.clocks import resident_bytes
from benchmarks.service.figures import percentile
from benchmarks.service.players import MACARYOSHKA
from benchmarks.service.seeding import Seeder, unsynced
from benchmarks.service.wire import WrongAnswer, stream_request
from service.settings import Settings

STREAMS = 10_000
PACE = 200
# Every stream's heartbeat falls inside it.
_SECONDS = Settings().heartbeat_seconds + 1


async def _paced(connections, laid):
    """The milliseconds that each action took, at a steady pace.

    One that is held up by the one before counts from when it was due, or a stall would hide itself.
    """
    began, waits = time.perf_counter(), []

    async def client(place, connection):
        own = (table for table in laid[place :: len(connections)] for _ in table.steps)
        for number in range(place, round(PACE * _SECONDS), len(connections)):
            table, due = next(own), began + number / PACE
            if due > time.perf_counter():
                await asyncio.sleep(due - time.perf_counter())
                due = time.perf_counter()
            table.answered(await connection.ask(table.next_action()))
            waits.append(1000 * (time.perf_counter() - due))

    await asyncio.gather(*itertools.starmap(client, enumerate(connections)))
    return waits


def _enough(scripts):
    """Matches that keep every client playing, if each of its own is the shortest."""
    each = PACE * _SECONDS / sites.CLIENTS // min(len(script.steps) for script in scripts) + 1
    return list(itertools.islice(itertools.cycle(scripts), int(each) * sites.CLIENTS))


def _resident(site):
    return sum(resident_bytes(pid) for pids in site.meter.roles.values() for pid in pids)


async def _waits(site, scripts, followed):
    async with site.connections() as connections:
        laid = await tables.lay(site, connections, _enough(scripts))
        async with site.connections(2 * len(laid) if followed else 0) as own:
            if followed:
                await actions.follow(laid, [*own])
            return await _paced(connections, laid)


async def _check_alive(streams):
    for connection in streams:
        connection.resume_reading()
        while b"heartbeat" not in (chunk := await connection.chunk()):
            if not chunk:
                raise WrongAnswer("A stream was closed.")


async def streams(bench):
    count, scripts = bench.scaled(STREAMS), await bench.scripts(MACARYOSHKA)
    async with sites.parlour(bench) as site:
        with unsynced(site) as access:
            seeder, order = Seeder(*access), players.order(MACARYOSHKA, [None, None])
            made = (seeder.create(order) for _ in range(count // 2))
            sent = [stream_request(match.id, token) for match, tokens in made for token in tokens]
        await actions.played(site, scripts, "warming")
        without, before = await _waits(site, scripts, followed=False), _resident(site)
        async with site.connections(count, sent.__getitem__) as held:
            for connection in held:
                await actions.Follower(connection, views=False).hear(1)
                # Reading heartbeats would hold up the client's clock. The kernel keeps them.
                connection.stop_reading()
            beside = await _waits(site, scripts, followed=True)
            await _check_alive(held)
            each = (_resident(site) - before) / count / 1000
    return {
        "stream": each,
        "p99 none": percentile(without, 99),
        "p99 streams": percentile(beside, 99),
    }
