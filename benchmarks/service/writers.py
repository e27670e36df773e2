"""Twelve players saving drafts to one match at once, against one, and against twelve apart."""

import asyncio
import uuid

from benchmarks.service import players
from benchmarks.service.tables import Table

_SEATS = 12
_DRAFTS = 600


async def _writing(site, connection):
    """A match of twelve whose slates are all full, so that its size stays the same."""
    order = players.order(players.MAMIE, [uuid.uuid4().hex[:12] for _ in range(_SEATS)])
    table = await Table.create(connection, site.key, order)
    await connection.ask(table.action(0, {"type": "start_round"}))
    for seat in range(_SEATS):
        await connection.ask(table.action(seat, {"type": "write", "answers": ["Draft 000"] * 8}))
    return table


async def _save(writers):
    async def drafts(connection, table, seat):
        for number in range(1, 1 + _DRAFTS // len(writers)):
            draft = {"type": "write", "answers": {str(number % 8 + 1): f"Draft {number:03}"}}
            await connection.ask(table.action(seat, draft))

    await asyncio.gather(*(drafts(*writer) for writer in writers))
    return _DRAFTS


async def writers(bench):
    site, figures = await bench.parlour(), {}
    async with site.connections(_SEATS) as connections:
        alone, together, *apart = [await _writing(site, connections[0]) for _ in range(2 + _SEATS)]
        for name, seated in {
            "alone": [(connections[0], alone, 0)],
            "together": [(each, together, seat) for seat, each in enumerate(connections)],
            "apart": [(each, table, 0) for each, table in zip(connections, apart, strict=True)],
        }.items():
            figures |= await site.meter.cost(f"writers {name}", _save(seated))
    return figures
