"""Reading a list that is spread over the shards, in one round trip and with no scan."""

import heapq

from service.store.keys import SHARDS, Listing
from service.store.link import Link, command


class Listings:
    def __init__(self, link: Link) -> None:
        self._link = link

    def newest(self, listing: Listing, before: str | None, count: int) -> list[str]:
        start = f"({before}" if before else "+"
        parts = self._link.ask_all(
            [command("ZREVRANGEBYLEX", listing(s), start, "-", "LIMIT", 0, count) for s in SHARDS]
        )
        return [
            each.decode() for each in heapq.nlargest(count, (i for part in parts for i in part))
        ]

    def soonest(
        self, listing: Listing, after: tuple[int, str], count: int
    ) -> list[tuple[int, str]]:
        """Scores and ids, from just past `after`."""
        # Ids that share the cursor's score may come before it, so each shard is asked for spares.
        window = (after[0], "+inf", "WITHSCORES", "LIMIT", 0, count + 32)
        parts = self._link.ask_all([command("ZRANGEBYSCORE", listing(s), *window) for s in SHARDS])
        found = (
            (int(float(score)), member.decode())
            for part in parts
            for member, score in zip(part[::2], part[1::2], strict=True)
        )
        return heapq.nsmallest(count, (each for each in found if each > after))
