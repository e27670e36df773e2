"""Far more clients than the service has room for; and then the usual few again."""

import asyncio
import itertools
import time
from collections import Counter

from benchmarks.service import sites, tables
from benchmarks.service.figures import percentile
from benchmarks.service.players import MACARYOSHKA
from benchmarks.service.wire import shared_out

CROWD = 3000
SECONDS = 5
_ANY_STATUS = range(600)


async def _rate(connections, laid):
    began = time.perf_counter()
    return await tables.play(connections, laid) / (time.perf_counter() - began)


async def _press(connection, table, until, outcomes, waits):
    """A client that is turned away waits as it is told, and sends the same request again."""
    sent = table.next_action()
    while time.monotonic() < until and table.played < len(table.steps) - 1:
        began = time.perf_counter()
        try:
            answer = await connection.ask(sent, _ANY_STATUS)
        except (OSError, EOFError):
            outcomes["failed"] += 1
            break
        waits.append(time.perf_counter() - began)
        if answer.status == 200:
            outcomes["done"] += 1
            table.answered(answer)
            sent = table.next_action()
        elif answer.status == 503 and answer.retry_after:
            outcomes["shed"] += 1
            await asyncio.sleep(answer.retry_after)
        else:
            outcomes["failed"] += 1
    return sent


async def overload(bench):
    scripts, outcomes, waits = await bench.scripts(MACARYOSHKA), Counter(), []
    crowded = [*itertools.islice(itertools.cycle(scripts), bench.scaled(CROWD))]
    async with sites.parlour(bench) as site, site.connections() as connections:
        laid = await tables.lay(site, connections, crowded)
        first, second = [await tables.lay(site, connections, scripts) for _ in range(2)]
        before = await _rate(connections, first)
        async with site.connections(len(laid)) as crowd:
            began = time.monotonic()
            pressing = (
                _press(connection, table, began + SECONDS, outcomes, waits)
                for connection, table in zip(crowd, laid, strict=True)
            )
            unanswered = await asyncio.gather(*pressing)
            done = outcomes["done"] / (time.monotonic() - began)
            after = await _rate(connections, second)

        async def carry_on(connection, pair):
            """Its version shows that no action was lost, and none was made twice."""
            table, sent = pair
            table.answered(await connection.ask(sent))

        await shared_out(connections, zip(laid, unanswered, strict=True), carry_on)
        site.meter.read()  # Raises if a process has died.
    return {
        "shed": 100 * outcomes["shed"] / outcomes.total(),
        "failed": outcomes["failed"],
        "overload p99": percentile(waits, 99),
        "rate before": before,
        "rate during": done,
        "rate after": after,
    }
