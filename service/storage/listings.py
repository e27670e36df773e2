"""Reading a sorted set that is spread over the shards, nearly always in one round trip."""

from collections.abc import Callable
from typing import Any, TypeVar

from service.storage.keys import SHARDS, Listing
from service.storage.store import Call, Store, command

T = TypeVar("T", bytes, tuple[int, str])


def newest(store: Store, listing: Listing, before: str | None, count: int) -> list[str]:
    """Return up to `count` ids that are older than `before`, newest first."""
    start = f"({before}" if before else "+"

    def call(shard: str, most: int) -> Call:
        return command("ZREVRANGEBYLEX", listing(shard), start, "-", "LIMIT", 0, most)

    found: list[bytes] = _merge(store, call, list, lambda _: True, count, reverse=True)
    return [each.decode() for each in found]


def soonest(
    store: Store, listing: Listing, after: tuple[int, str], count: int
) -> list[tuple[int, str]]:
    """Return up to `count` pairs of a score and an id that follow `after`, lowest first."""

    def call(shard: str, most: int) -> Call:
        window = after[0], "+inf", "WITHSCORES", "LIMIT", 0, most
        return command("ZRANGEBYSCORE", listing(shard), *window)

    def parse(reply: list[bytes]) -> list[tuple[int, str]]:
        pairs = zip(reply[::2], reply[1::2], strict=True)
        return [(int(float(score)), member.decode()) for member, score in pairs]

    # Ids that share the cursor's score may come before it.
    return _merge(store, call, parse, lambda each: each > after, count, reverse=False)


def _merge(
    store: Store,
    call: Callable[[str, int], Call],
    parse: Callable[[Any], list[T]],
    wanted: Callable[[T], bool],
    count: int,
    reverse: bool,
) -> list[T]:
    """Read a few times each shard's share of a page, and more only from those that may have it."""
    parts: dict[str, list[T]] = {}
    shards, most = list(SHARDS), 6 + 2 * count // len(SHARDS)
    while shards:
        replies = store.execute_many([call(shard, most) for shard in shards])
        parts.update(zip(shards, map(parse, replies), strict=True))
        every = sorted((each for part in parts.values() for each in part), reverse=reverse)
        page = list(filter(wanted, every))[:count]
        beyond = set(every[every.index(page[-1]) :]) if len(page) == count else set()
        shards = [s for s in shards if len(parts[s]) == most and parts[s][-1] not in beyond]
        most *= 8
    return page
