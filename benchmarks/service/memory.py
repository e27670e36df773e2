"""What a finished match takes in Redis, by `MEMORY USAGE`: its own keys, and its share of lists."""

from benchmarks.service import sites, tables
from benchmarks.service.players import GAMES
from tests.support.servers import eventually


def _usage(site):
    """Keys with a hash tag of their own count requests or queue jobs, and belong to no match."""
    names = [*site.redis.scan_iter("parlour:{?}:*", 1000)]
    with site.redis.pipeline(transaction=False) as pipeline:
        for name in names:
            pipeline.memory_usage(name, samples=0)
        sizes = pipeline.execute()
    return {name.decode(): size or 0 for name, size in zip(names, sizes, strict=True)}


def by_match(before, after, ids):
    """Kilobytes for each match: the keys that name it, and its share of what else has grown."""
    own = [sum(size for name, size in after.items() if match_id in name) for match_id in ids]
    shared = sum(after.values()) - sum(before.values()) - sum(own)
    return [(size + shared / len(ids)) / 1000 for size in own]


def _expire_receipts(site):
    names = [name for name in _usage(site) if ":receipt" in name]
    for name in names:
        # Only what would expire anyway.
        site.redis.pexpire(name, 1, xx=True)
    eventually(lambda: not site.redis.exists(*names))


async def memory(bench):
    figures = {}
    async with sites.parlour(bench) as site:
        for game in GAMES:
            scripts, before = await bench.scripts(game), _usage(site)
            async with site.connections() as connections:
                laid = await tables.lay(site, connections, scripts)
                await tables.play(connections, laid)
                await tables.check_finished(connections, laid)
            ids = [table.id for table in laid]
            figures[f"peak {game}"] = by_match(before, _usage(site), ids)
            _expire_receipts(site)
            figures[f"kept {game}"] = by_match(before, _usage(site), ids)
    return figures
