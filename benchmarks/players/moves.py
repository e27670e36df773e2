"""The CPU of a move with a player's token and with a seat's, and the size of a kept match."""

from random import Random
from statistics import fmean, median

import requests
from sqlalchemy import func, select

from benchmarks.service.clocks import cpu_seconds
from service.storage.sql.tables import archive
from tests.support.client import Client
from tests.support.players import device, seats_of
from tests.support.servers import House, descendants, eventually

ROUNDS, MATCHES = 9, 6


def report(house: House) -> None:
    house.database()
    redis, api = house.redis(durable=True), house.api()
    app, session = Client(api.url, house.app_key()), requests.Session()
    devices = [device(app, each).token for each in ("ada", "bo")]
    pids = [redis.popen.pid, *descendants(api.popen.pid)]

    def cost(as_players: bool, seed: int) -> float:
        """Microseconds an action. Both kinds of token play the same games."""
        sandboxes = ({"seed": f"{seed} {number}"} for number in range(MATCHES))
        matches = [app.create(seats=seats_of("ada", "bo"), keep=True, sandbox=s) for s in sandboxes]
        dice, before, requests_made = Random(seed), sum(map(cpu_seconds, pids)), 0
        for match in matches:
            tokens, view = devices if as_players else match.tokens, match.created
            while view["status"] == "active":
                seat, url = view["waiting_for"][0], api.url + match.path
                headers = {"Authorization": f"Bearer {tokens[seat]}"}
                if view["you"] != seat:
                    view = session.get(url, headers=headers).json()
                action = dice.choice(view["legal_actions"])
                view = session.post(f"{url}/actions", json=action, headers=headers).json()
                requests_made += 1
        return 1e6 * (sum(map(cpu_seconds, pids)) - before) / requests_made

    ratios = []
    for seed in range(ROUNDS):
        costs = {way: cost(way, seed) for way in ((True, False) if seed % 2 else (False, True))}
        ratios.append(costs[True] / costs[False])
    print(
        f"A player's token against a seat's: {median(ratios):.2f}x "
        f"({min(ratios):.2f}-{max(ratios):.2f})"
    )

    worker, database = house.worker("referee"), house.runtime.database
    query = select(func.length(archive.c.data))
    eventually(
        lambda: len(database.read(lambda sql: sql.scalars(query).all())) == 2 * ROUNDS * MATCHES
    )
    worker.stop()

    def on_disk(sql):
        pages, size = (
            sql.exec_driver_sql(f"PRAGMA {n}").scalar() for n in ("page_count", "page_size")
        )
        return sql.scalars(query).all(), pages * size

    sizes, file = database.read(on_disk)
    print(
        f"A kept match: {fmean(sizes) / 1000:.1f} KB (at most {max(sizes) / 1000:.1f}); the whole "
        f"file, with results and indexes, {file / len(sizes) / 1000:.1f} KB a match"
    )
    api.stop()
