"""Bot turns a second, with so many matches live against `hard` that a bot always has one."""

import asyncio
import time

from benchmarks.service import sites
from benchmarks.service.players import MACARYOSHKA
from benchmarks.service.tables import Table
from tests.support import release

MATCHES = 200
_SETTLING_SECONDS, _SECONDS = 4, 10
_ORDER = {"game": MACARYOSHKA, "seats": [{"name": "Ada"}, {"bot": "hard"}]}


class _Patient:
    """A connection that obeys `Retry-After`: so many at once can be too many for a new process."""

    def __init__(self, connection):
        self._connection = connection

    async def ask(self, sent, expected=(200,)):
        while (answer := await self._connection.ask(sent, (*expected, 503))).status == 503:
            await asyncio.sleep(answer.retry_after)
        return answer


async def _against_a_bot(site, connection, turns):
    """A person who answers at once."""
    while True:
        table = await Table.create(connection, site.key, _ORDER)
        view = (await connection.ask(table.view())).json
        while view["status"] == "active":
            view = (await connection.ask(table.action(0, view["legal_actions"][-1]))).json
            if view["waiting_for"] == [1]:
                while view["waiting_for"] == [1]:
                    view = (await table.after(connection, view["version"])).json
                turns.append(time.monotonic())


async def bot_turns(bench, whose):
    """`whose` is `ours` or `release`."""
    commit, turns = release.FIRST if whose == "release" else None, []
    async with sites.parlour(bench, commit) as site, site.connections(MATCHES) as connections:
        people = map(_Patient, connections)
        tables = [asyncio.create_task(_against_a_bot(site, each, turns)) for each in people]
        await asyncio.sleep(_SETTLING_SECONDS)
        began, before = time.monotonic(), site.meter.read()
        failed, _ = await asyncio.wait(tables, timeout=_SECONDS, return_when="FIRST_EXCEPTION")
        played, spent = sum(at > began for at in turns), site.meter.since(before)
        for table in tables:
            table.cancel()
        await asyncio.gather(*tables, return_exceptions=True)
        for table in failed:
            table.result()
    name = f"bot turns {whose}"
    return {name: played / _SECONDS} | {f"{name}/{r}": 1e6 * s / played for r, s in spent.items()}
