"""A store of 100,000 matches against one of 1,000: actions, lists, the inbox, and doing nothing."""

import asyncio
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from multiprocessing import get_context

from benchmarks.service import actions, players, sites
from benchmarks.service.players import GAMES, MACARYOSHKA, MAMIE, SEATS
from benchmarks.service.seeding import Seeder, unsynced
from benchmarks.service.wire import WrongAnswer, request, shared_out

FEW, MANY = 1000, 100_000
_PAGE = 50
_PAGES = 160
_SEEDERS = 2
# Longer than the period of every timer in an idle service, the queue workers' 10 s included.
_IDLE_SECONDS = 10


def _seed(redis_url, app_key, count, numbers):
    """A player has as many matches in either store, and one page of them waits for that player."""
    seeder = Seeder(redis_url, app_key)
    for number in numbers:
        game = MAMIE if number % 10 == 0 else MACARYOSHKA
        ids = [f"p{(number // _PAGE + seat) % (count // _PAGE)}" for seat in range(SEATS[game])]
        seeder.create(players.order(game, ids))


@asynccontextmanager
async def _holding(bench, count):
    async with sites.parlour(bench) as site:
        shares = [range(first, count, _SEEDERS) for first in range(_SEEDERS)]
        with unsynced(site) as access, ProcessPoolExecutor(_SEEDERS, get_context("spawn")) as pool:
            list(pool.map(partial(_seed, *access, count), shares))
        yield site


async def _pages(connections, sent, items):
    async def read(connection, each):
        if len((await connection.ask(each)).json[items]) != _PAGE:
            raise WrongAnswer(f"A page of {items} is not full.")

    return len(await shared_out(connections, sent, read))


async def stored(bench, size):
    count = {"few": FEW, "many": max(FEW, bench.scaled(MANY))}[size]
    site, figures = await bench.part(_holding, count), {}
    for game in GAMES:
        figures |= await actions.played(site, await bench.scripts(game), f"{size} {game}")
    ids = [f"p{page * 37 % (count // _PAGE)}" for page in range(_PAGES)]
    async with site.connections() as connections:
        for name, items, paths in (
            ("list", "matches", ["/v1/matches?status=active"] * _PAGES),
            ("player", "matches", [f"/v1/matches?player_id={each}" for each in ids]),
            ("inbox", "turns", [f"/v1/players/{each}/inbox" for each in ids]),
        ):
            sent = [request("GET", path, site.key) for path in paths]
            figures |= await site.meter.cost(f"{size} {name}", _pages(connections, sent, items))
    return figures


async def idle(bench):
    meter = (await bench.part(_holding, max(FEW, bench.scaled(MANY)))).meter
    await meter.quiet()
    before, began = meter.read(), time.monotonic()
    await asyncio.sleep(_IDLE_SECONDS)
    return {"idle": 100 * sum(meter.since(before).values()) / (time.monotonic() - began)}
