"""Redis's clock, and whether Redis is fit to hold matches."""

from redis.exceptions import NoPermissionError

from service.storage import keys
from service.storage.servers import Server, StoreUnavailable
from service.storage.store import NEEDS_CLUSTER_URL, Call, Script, Store, command
from service.storage.tasks import due_key

_RIGHTS = Script(__file__, "rights.lua")
_ON_KEYS = (
    "GET {},SET {} 0,DEL {},UNLINK {},EXISTS {},PEXPIRE {} 0,PTTL {},INCRBY {} 0,HGET {} 0,"
    "HMGET {} 0,HSET {} 0 0,HDEL {} 0,LLEN {},LINDEX {} 0,LRANGE {} 0 0,RPUSH {} 0,SADD {} 0,"
    "SMEMBERS {},ZADD {} 0 0,ZREM {} 0,ZCOUNT {} 0 0,ZRANGEBYSCORE {} 0 0,ZREVRANGEBYLEX {} + -"
)


class UnfitServer(Exception):
    """Parlour cannot run on this Redis. The message says why."""


def now(store: Store, shard: str = keys.SHARDS[0]) -> int:
    """Return the time in milliseconds, by the clock of the server that holds a shard."""
    seconds, microseconds = map(int, store.execute(Call(due_key(shard), ("TIME",))))
    return 1000 * seconds + microseconds // 1000


def probe(store: Store) -> None:
    """Raise StoreUnavailable unless every server takes a write."""
    for key in _one_key_a_server(store).values():
        store.write(command("SET", f"{key}:probe", "", "PX", 1000))


def risks(store: Store) -> list[str]:
    """Describe each setting of the servers that could lose matches. Raises UnfitServer."""
    servers = _one_key_a_server(store)
    found = [risk for server in servers for risk in _risks(server, store.clustered)]
    for key in servers.values():
        _check_rights(store, key)
    return list(dict.fromkeys(found))


def _check_rights(store: Store, key: str) -> None:
    on_channel = "SPUBLISH {} x,SSUBSCRIBE {}" if store.clustered else "PUBLISH {} x,SUBSCRIBE {}"
    needed = [*on_channel.replace("{}", "parlour:signals:any").split(","), "TIME", "PING"]
    needed += [each.replace("{}", key) for each in _ON_KEYS.split(",")]
    try:
        refused = b", ".join(store.execute(_RIGHTS((key,), *needed))).decode()
    except StoreUnavailable as error:
        if not isinstance(error.__cause__, NoPermissionError):
            raise
        refused = "scripts on its keys"
    if refused:
        raise UnfitServer(
            f"Redis does not let this user run {refused}. "
            "Grant it: ACL SETUSER NAME ~parlour:* ~rq:* &parlour:* +@all"
        )


def _one_key_a_server(store: Store) -> dict[Server, str]:
    return {store.servers.server_for(key): key for key in map(due_key, keys.SHARDS)}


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
