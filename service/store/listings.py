"""Reading a list that is spread over the shards, with no scan and nearly always in one trip."""

from collections.abc import Callable
from typing import Any, TypeVar

from service.store.keys import SHARDS, Listing
from service.store.link import Call, Link, command

T = TypeVar("T", bytes, tuple[int, str])


class Listings:
    def __init__(self, link: Link) -> None:
        self._link = link

    def newest(self, listing: Listing, before: str | None, count: int) -> list[str]:
        start = f"({before}" if before else "+"

        def ask(shard: str, most: int) -> Call:
            return command("ZREVRANGEBYLEX", listing(shard), start, "-", "LIMIT", 0, most)

        found: list[bytes] = self._merged(ask, list, lambda _: True, count, reverse=True)
        return [each.decode() for each in found]

    def soonest(
        self, listing: Listing, after: tuple[int, str], count: int
    ) -> list[tuple[int, str]]:
        """Scores and ids, from just past `after`."""

        def ask(shard: str, most: int) -> Call:
            window = after[0], "+inf", "WITHSCORES", "LIMIT", 0, most
            return command("ZRANGEBYSCORE", listing(shard), *window)

        def read(reply: list[bytes]) -> list[tuple[int, str]]:
            pairs = zip(reply[::2], reply[1::2], strict=True)
            return [(int(float(score)), member.decode()) for member, score in pairs]

        # Ids that share the cursor's score may come before it.
        return self._merged(ask, read, lambda each: each > after, count, reverse=False)

    def _merged(
        self,
        ask: Callable[[str, int], Call],
        read: Callable[[Any], list[T]],
        wanted: Callable[[T], bool],
        count: int,
        reverse: bool,
    ) -> list[T]:
        """Each shard gives a few times its share, and is asked for more only if that may count."""
        parts: dict[str, list[T]] = {}
        shards, most = list(SHARDS), 6 + 2 * count // len(SHARDS)
        while shards:
            replies = self._link.ask_all([ask(shard, most) for shard in shards])
            parts.update(zip(shards, map(read, replies), strict=True))
            every = sorted((each for part in parts.values() for each in part), reverse=reverse)
            page = list(filter(wanted, every))[:count]
            beyond = set(every[every.index(page[-1]) :]) if len(page) == count else set()
            shards = [s for s in shards if len(parts[s]) == most and parts[s][-1] not in beyond]
            most *= 8
        return page
