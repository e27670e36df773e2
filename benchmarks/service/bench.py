"""What the trials of one run share. Each part is started when it is first asked for."""

from contextlib import AsyncExitStack

from benchmarks.service import sites, tables
from benchmarks.service.wire import shared_out


class Bench(AsyncExitStack):
    def __init__(self, scratch, scale=1.0):
        super().__init__()
        self.scratch, self._scale, self._parts = scratch, scale, {}

    def scaled(self, count):
        return round(count * self._scale)

    async def part(self, start, *arguments):
        """What the context `start(bench, *arguments)` gives, kept until the run ends."""
        if (start, arguments) not in self._parts:
            self._parts[start, arguments] = await self.enter_async_context(start(self, *arguments))
        return self._parts[start, arguments]

    async def parlour(self):
        return await self.part(sites.parlour)

    async def scripts(self, game):
        if game not in self._parts:
            site = await self.parlour()
            async with site.connections() as connections:
                self._parts[game] = await shared_out(
                    connections,
                    range(sites.CLIENTS),
                    lambda connection, seed: tables.rehearse(site, connection, game, seed),
                )
        return self._parts[game]
