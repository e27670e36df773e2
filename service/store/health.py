"""Whether Redis is fit to hold matches, and when the service was last alive."""

from typing import NamedTuple

from service.store import keys
from service.store.link import NEEDS_CLUSTER_URL, Link, Script, command
from service.store.servers import Cluster, Server

_PULSE, _CLOCK = Script("pulse"), Script("clock")


class Pulse(NamedTuple):
    now: int
    last_beat: int
    outages: tuple[tuple[int, int], ...]


class UnfitServer(Exception):
    pass


class Health:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._clustered = isinstance(link.servers, Cluster)

    def now(self, shard: str = keys.SHARDS[0]) -> int:
        return int(self._link.ask(_CLOCK((keys.due(shard),))))

    def pulse(self, beat: bool, shortest_outage_ms: int) -> Pulse:
        """A beat says that this process is ready, so it fails whenever `probe` would."""
        if beat:
            self._link.servers.follow_failover()
            if self._clustered or self._link.replicas:
                self.probe()
        now, last_beat, text = self._link.ask(_PULSE((keys.PULSE,), int(beat), shortest_outage_ms))
        spans = (span.split(b"-") for span in text.split())
        return Pulse(now, last_beat, tuple((int(start), int(end)) for start, end in spans))

    def probe(self) -> None:
        """Raises StoreAway unless every server takes a write."""
        for key in self._one_key_a_server().values():
            self._link.write(command("SET", f"{key}:probe", "", "PX", 1000))

    def _one_key_a_server(self) -> dict[Server, str]:
        return {self._link.servers.holding(key): key for key in map(keys.due, keys.SHARDS)}

    def risks(self) -> list[str]:
        """What, in the servers' settings, could lose matches. Raises UnfitServer."""
        found = [
            risk for server in self._one_key_a_server() for risk in _risks(server, self._clustered)
        ]
        return list(dict.fromkeys(found))


def _risks(server: Server, clustered: bool) -> list[str]:
    info, sync = server.exchange([("INFO",), ("CONFIG", "GET", "appendfsync")])
    if isinstance(info, Exception):
        return ["Redis refused INFO, so its eviction and persistence settings are unchecked."]
    facts = dict(line.split(":", 1) for line in info.decode().splitlines() if ":" in line)
    if int(facts["redis_version"].partition(".")[0]) < 7:
        raise UnfitServer(
            f"Parlour needs Redis 7.0 or later, and this is {facts['redis_version']}."
        )
    if facts.get("cluster_enabled") == "1" and not clustered:
        raise UnfitServer(NEEDS_CLUSTER_URL)
    risks = []
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        risks.append(
            f"Redis's eviction policy is {policy}: when full it will drop matches or idempotency "
            "records. Set maxmemory-policy noeviction."
        )
    if facts.get("aof_enabled") == "0":
        risks.append(
            "Redis has no append-only persistence: a crash will lose matches. Set appendonly yes."
        )
    elif isinstance(sync, list) and sync[1:] not in ([], [b"always"]):
        risks.append(
            f"Redis has appendfsync {sync[1].decode()}: a crash can lose the last moves. "
            "Set appendfsync always."
        )
    return risks
