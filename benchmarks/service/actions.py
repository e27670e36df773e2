"""The CPU of an action: on Parlour, followed or not, early or late in a match, and on the floor."""

import random
import re
import secrets
from statistics import mean

from benchmarks.service import sites, tables
from benchmarks.service.players import MACARYOSHKA, SEATS
from benchmarks.service.wire import WrongAnswer, shared_out, stream_request
from tests.support import release

_EVENT = re.compile(rb"^id: (\d+)$", re.MULTILINE)
_VIEW = re.compile(rb'^event: view\ndata: .*?"version":(\d+)', re.MULTILINE)
_LOOKS = 1600
_AGED_MATCHES = 32


async def played(site, scripts, name, roaming=True, keyed=False):
    async with site.clients(roaming) as connections:
        laid = await tables.lay(site, connections, scripts)
        for table in laid:
            table.app_key = site.key if keyed else None
        figures = await site.meter.cost(name, tables.play(connections, laid))
        await tables.check_finished(connections, laid)
    return figures


async def on_parlour(bench, game):
    scripts = await bench.scripts(game)
    steps = [step for script in scripts for step in script.steps]
    return await played(await bench.parlour(), scripts, f"action {game}") | {
        f"length {game}": len(steps) / len(scripts),
        f"state {game}": mean(step.state_bytes for step in steps),
        f"answer {game}": mean(step.answer_bytes for step in steps),
    }


async def with_a_key(bench, game):
    site, scripts = await bench.parlour(), await bench.scripts(game)
    return await played(site, scripts, f"keyed {game}", keyed=True)


async def on_the_release(bench, game, how):
    """`how` is `action`, `keyed`, or `sticky`: a token that always returns to one process."""
    site, scripts = await bench.part(sites.parlour, release.FIRST), await bench.scripts(game)
    return await played(site, scripts, f"release {how} {game}", how != "sticky", how == "keyed")


async def on_the_floor(bench, game, route):
    site, scripts = await bench.part(sites.floor), await bench.scripts(game)

    async def replay(connection, script):
        tokens = [secrets.token_hex(24) for _ in range(SEATS[game])]
        table = tables.Table({"id": secrets.token_hex(12), "tokens": tokens})
        table.path = f"/{route}/{table.id}"
        for step in script.steps:
            sizes = f"Sizes: {step.state_bytes} {step.answer_bytes}"
            answer = await connection.ask(table.action(step.seat, step.action, [sizes]))
            if len(answer.body) != step.answer_bytes:
                raise WrongAnswer("The floor's answer is not as long as Parlour's.")
        return len(script.steps)

    async def work():
        return sum(await shared_out(connections, scripts, replay))

    async with site.clients() as connections:
        return await site.meter.cost(f"{route} {game}", work())


class Follower:
    def __init__(self, connection, views):
        self._connection, self._mark, self._heard = connection, _VIEW if views else _EVENT, 0

    async def hear(self, version):
        while self._heard < version:
            chunk = await self._connection.chunk()
            if not chunk:
                raise WrongAnswer(f"A stream ended at {self._heard}, before event {version}.")
            self._heard = max([self._heard, *map(int, self._mark.findall(chunk))])


async def follow(laid, streams, views=False):
    """Give every seat one of these connections, as its stream."""
    for table in laid:
        for token in table.tokens:
            connection = streams.pop()
            await connection.ask(stream_request(table.id, token, views))
            table.followers.append(Follower(connection, views))
            await table.followers[-1].hear(1)


async def followed(bench, game, how):
    """`how` is `events` or `views`."""
    site, scripts = await bench.parlour(), await bench.scripts(game)
    seats = SEATS[game] * len(scripts)
    async with site.clients() as connections, site.connections(seats) as streams:
        laid = await tables.lay(site, connections, scripts)
        await follow(laid, random.Random(0).sample(streams, seats), how == "views")
        figures = await site.meter.cost(f"{how} {game}", tables.play(connections, laid))
        await tables.check_finished(connections, laid)
    return figures


async def unchanged(bench, game):
    site, scripts = await bench.parlour(), await bench.scripts(game)

    async def conditional(connection, table):
        tag = (await connection.ask(table.view())).etag
        return table.view(headers=[f"If-None-Match: {tag}"])

    async def work(sent):
        return len(await shared_out(connections, sent, lambda each, it: each.ask(it, (304,))))

    async with site.connections() as connections:
        laid = await tables.lay(site, connections, scripts)
        await tables.play(connections, laid, lambda length: length // 2)
        sent = await shared_out(connections, laid, conditional)
        return await site.meter.cost(f"304 {game}", work(sent * (_LOOKS // len(sent))))


async def early_and_late(bench, game):
    """The very first and last actions; and the fifth of the match that is next to each."""
    site, scripts = await bench.parlour(), await bench.scripts(game)
    count = _AGED_MATCHES * (2 if game == MACARYOSHKA else 1)
    stretches = {
        "first": lambda length: 1,
        "early": lambda length: 1 + length // 5,
        "middle": lambda length: length - 1 - length // 5,
        "late": lambda length: length - 1,
        "last": lambda length: length,
    }
    figures = {}
    async with site.connections() as connections:
        laid = await tables.lay(site, connections, scripts * (count // len(scripts)))
        for name, until in stretches.items():
            work = tables.play(connections, laid, until)
            figures |= await site.meter.cost(f"{name} {game}", work)
        await tables.check_finished(connections, laid)
    return figures
