"""Redis on more than one server: a cluster, and a primary with a replica that Sentinel watches."""

import socket

import redis

from service.launcher import redis_program
from tests.support.servers import Process, RedisServer, eventually, free_port

SLOTS = 16384
GROUP = "parlour"
QUICK_SYNC = ("--repl-diskless-sync-delay", 0)


def raw(server, *command):
    """A command's reply as Redis gives it, which redis-py would otherwise reshape."""
    connection = server.client.connection_pool.get_connection()
    try:
        connection.send_command(*command)
        return connection.read_response()
    finally:
        server.client.connection_pool.release(connection)


class Cluster:
    """Three primaries. It becomes the house's store, with the queue on a Redis of its own."""

    def __init__(self, house, durable=False):
        buses = [free_port() for _ in range(3)]
        flags = ("--cluster-enabled", "yes", "--cluster-node-timeout", 60_000, "--cluster-port")
        self._house, self._flags, self._buses = house, (*QUICK_SYNC, *flags), buses
        flags = self._flags
        self.nodes = [
            house.keep(RedisServer(house.folder, *flags, bus, durable=durable)) for bus in buses
        ]
        for place, node in enumerate(self.nodes):
            first, last = place * SLOTS // 3, (place + 1) * SLOTS // 3 - 1
            raw(node, "CLUSTER", "ADDSLOTSRANGE", first, last)
            raw(node, "CLUSTER", "SET-CONFIG-EPOCH", place + 1)
        for place, node in enumerate(self.nodes):
            raw(node, "CLUSTER", "MEET", "127.0.0.1", self.nodes[place - 1].port, buses[place - 1])
        eventually(
            lambda: all(b"cluster_state:ok" in raw(n, "CLUSTER", "INFO") for n in self.nodes)
        )
        self.url = "redis+cluster://" + ",".join(f"127.0.0.1:{node.port}" for node in self.nodes)
        house.settings["redis_url"] = self.url
        house.settings["queue_url"] = house.redis().url

    def add_replica(self, primary):
        replica = self._house.keep(RedisServer(self._house.folder, *self._flags, free_port()))
        for node, bus in zip(self.nodes, self._buses, strict=True):
            raw(replica, "CLUSTER", "MEET", "127.0.0.1", node.port, bus)
        primary_id = raw(primary, "CLUSTER", "MYID")
        eventually(lambda: primary_id in raw(replica, "CLUSTER", "NODES"))
        raw(replica, "CLUSTER", "REPLICATE", primary_id)
        eventually(lambda: replica.client.info("replication").get("master_link_status") == "up")
        eventually(lambda: all(b"slave" in raw(node, "CLUSTER", "NODES") for node in self.nodes))
        return replica

    def slot_of(self, key):
        return raw(self.nodes[0], "CLUSTER", "KEYSLOT", key)

    def holding(self, key):
        slot = self.slot_of(key)
        for node in self.nodes:
            for first, last, (_, port, *_), *_ in raw(node, "CLUSTER", "SLOTS"):
                if first <= slot <= last and port == node.port:
                    return node
        raise AssertionError(f"No node holds {key}.")

    def move(self, key, halfway=lambda: None):
        """Give this key's slot to the next node, in the steps of `redis-cli --cluster reshard`."""
        slot, source = self.slot_of(key), self.holding(key)
        target = self.nodes[self.nodes.index(source) - 1]
        source_id, target_id = (raw(node, "CLUSTER", "MYID") for node in (source, target))

        def migrate(count):
            names = raw(source, "CLUSTER", "GETKEYSINSLOT", slot, count)
            if names:
                raw(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, "KEYS", *names)
            return names

        raw(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        raw(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        migrate(2)
        halfway()
        while migrate(10):
            pass
        for node in dict.fromkeys((target, source, *self.nodes)):
            raw(node, "CLUSTER", "SETSLOT", slot, "NODE", target_id)


def replica_of(house, primary):
    replica = house.redis("--replicaof", "127.0.0.1", primary.port, *QUICK_SYNC)
    eventually(lambda: primary.client.pipeline(False).set("in step", 1).wait(1, 200).execute()[1])
    return replica


class Watched:
    """A primary, its replica and a Sentinel. It becomes the house's store and its queue."""

    def __init__(self, house, down_after_ms=1000):
        self.primary = house.redis(*QUICK_SYNC)
        self.replica = replica_of(house, self.primary)
        port = free_port()
        config = house.folder / f"sentinel-{port}.conf"
        config.write_text(
            f"bind 127.0.0.1\nport {port}\ndir {house.folder}\n"
            f"sentinel monitor {GROUP} 127.0.0.1 {self.primary.port} 1\n"
            f"sentinel down-after-milliseconds {GROUP} {down_after_ms}\n"
            f"sentinel failover-timeout {GROUP} 5000\n"
        )
        command = [str(redis_program.find()), str(config), "--sentinel"]
        sentinel = house.keep(Process(command, config.with_suffix(".log")))
        self.client = redis.Redis("127.0.0.1", port, retry=None)
        sentinel.wait_until(
            lambda: any(
                each["flags"] == "slave" and each["master-link-status"] == "ok"
                for each in self.client.sentinel_slaves(GROUP)
            )
        )
        # Bound and not listening, it stands for a Sentinel that is down.
        absent = house.enter_context(socket.socket())
        absent.bind(("127.0.0.1", 0))
        hosts = f"127.0.0.1:{absent.getsockname()[1]},127.0.0.1:{port}"
        self.url = f"redis+sentinel://{hosts}/{GROUP}"
        house.settings["redis_url"] = self.url

    def wait_for_promotion(self):
        eventually(lambda: self.client.sentinel_master(GROUP)["port"] == self.replica.port)
