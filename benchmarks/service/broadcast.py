"""What a signal costs a cluster's node that hears it from another, and passes it to the API."""

from contextlib import closing

from benchmarks.service import sites, tables
from benchmarks.service.clocks import Meter
from benchmarks.service.players import MACARYOSHKA
from benchmarks.service.wire import WrongAnswer
from service.store import keys
from tests.support.servers import eventually, free_port

_SIGNALS = 20_000
# A busy node reads many at a time.
_AT_ONCE = 50


def _listening(client):
    return closing(client.pubsub(ignore_subscribe_messages=True))


def _next(listener):
    return eventually(lambda: listener.get_message(timeout=1), pause=0)["data"]


async def _real_signals(bench):
    site, script = await bench.parlour(), (await bench.scripts(MACARYOSHKA))[0]
    async with site.connections(1) as connections:
        (table,) = await tables.lay(site, connections, [script])
        with _listening(site.redis) as listener:
            listener.subscribe(channel := keys.channel(table.id))
            listener.get_message(timeout=10)
            return channel, [_next(listener) for _ in range(await table.play(connections[0]))]


async def broadcast(bench):
    channel, signals = await _real_signals(bench)
    with sites.new_house(bench.scratch) as house:
        buses = free_port(), free_port()
        near, far = (
            house.redis("--cluster-enabled", "yes", "--cluster-port", bus) for bus in buses
        )
        near.client.execute_command("CLUSTER MEET", "127.0.0.1", far.port, buses[1])

        async def work():
            for first in range(0, _SIGNALS, _AT_ONCE):
                sent = [signals[n % len(signals)] for n in range(first, first + _AT_ONCE)]
                with near.client.pipeline(transaction=False) as pipeline:
                    for signal in sent:
                        pipeline.publish(channel, signal)
                    pipeline.execute()
                if [_next(listener) for _ in sent] != sent:
                    raise WrongAnswer("A signal did not cross the cluster.")
            return _SIGNALS

        with _listening(far.client) as listener:
            listener.subscribe(channel, "met")
            eventually(lambda: near.client.publish("met", "") or listener.get_message(timeout=0.2))
            listener.unsubscribe("met")
            for _ in range(5):
                listener.get_message(timeout=0.05)
            return await Meter({"redis": [far.popen.pid]}).cost("broadcast", work())
