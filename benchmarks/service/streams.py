"""Ten thousand open streams: their memory, and what they do to the slowest actions."""

import asyncio
import itertools
import time

from benchmarks.service import actions, players, sites, tables
from benchmarks.service.clocks import resident_bytes
from benchmarks.service.figures import percentile
from benchmarks.service.players import MACARYOSHKA
from benchmarks.service.seeding import Seeder, unsynced
from benchmarks.service.wire import WrongAnswer, shared_out, stream_request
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


async def _open(streams, seats):
    async def one(_, pair):
        connection, (match_id, token) = pair
        await connection.ask(stream_request(match_id, token))
        await actions.Follower(connection, views=False).hear(1)
        # Reading heartbeats would delay this client's own clock. The kernel holds them.
        connection.stop_reading()

    await shared_out(range(sites.CLIENTS), zip(streams, seats, strict=True), one)


async def _check_alive(streams):
    for connection in streams:
        connection.resume_reading()
        while b"heartbeat" not in (chunk := await connection.chunk()):
            if not chunk:
                raise WrongAnswer("A stream was closed.")


async def streams(bench):
    count, scripts = bench.scaled(STREAMS), await bench.scripts(MACARYOSHKA)
    async with sites.parlour(bench) as site, site.connections() as connections:
        with unsynced(site) as access:
            seeder, order = Seeder(*access), players.order(MACARYOSHKA, [None, None])
            made = (seeder.create(order) for _ in range(count // 2))
            seats = [(match.id, token) for match, tokens in made for token in tokens]
        await tables.play(connections, await tables.lay(site, connections, scripts))
        without = await _paced(connections, await tables.lay(site, connections, _enough(scripts)))

        laid, before = await tables.lay(site, connections, _enough(scripts)), _resident(site)
        async with site.connections(count) as held, site.connections(2 * len(laid)) as own:
            await _open(held, seats)
            await actions.follow(laid, [*own])
            await site.meter.quiet()
            beside = await _paced(connections, laid)
            await _check_alive(held)
            each = (_resident(site) - before) / (count + len(own)) / 1000
    return {
        "stream": each,
        "p99 none": percentile(without, 99),
        "p99 streams": percentile(beside, 99),
    }
