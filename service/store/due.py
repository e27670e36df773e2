"""What is due: every deadline and job, whether or not the queue still knows of it."""

from typing import Literal, NamedTuple, cast

from service.store import keys
from service.store.link import Link, Script, command
from service.store.servers import Cluster

LEASE_MS = 2000
"""How soon the ticker asks after a job, and queues it again unless it is waiting or running."""
# No match waits for a delivery, and asking after a long backlog of them is costly.
_DELIVERY_LEASE_MS = 6000

ErrandKind = Literal["clock", "resolve", "bot", "seeded_bot", "hint", "delivery"]

_LEASE, _OVERDUE = Script("lease"), Script("overdue")


class Errand(NamedTuple):
    kind: ErrandKind
    subject: str
    """The id of a match or a delivery."""
    number: int = 0

    def __str__(self) -> str:
        return f"{self.kind}:{self.subject}:{self.number}"

    @classmethod
    def named(cls, name: str) -> "Errand":
        kind, subject, number = name.split(":")
        return cls(cast(ErrandKind, kind), subject, int(number))

    @property
    def key(self) -> str:
        return keys.due(self.subject[-1])


class Due:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._keys = [keys.due(shard) for shard in keys.SHARDS]

    def lease(self, most_a_shard: int) -> list[Errand]:
        shards = self._keys
        # A cluster takes one slot a script. Elsewhere an idle tick is one call, not 32.
        if not isinstance(self._link.servers, Cluster):
            shards = [shards[place - 1] for place in self._link.ask(_OVERDUE(shards))]
        terms = most_a_shard, LEASE_MS, _DELIVERY_LEASE_MS
        leased = self._link.ask_all([_LEASE((key,), *terms) for key in shards])
        return [Errand.named(name.decode()) for names in leased for name in names]

    def drop(self, errand: Errand) -> None:
        self._link.ask(command("ZREM", errand.key, str(errand)))
