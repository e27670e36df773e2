"""How long a `hard` bot, a deadline and a tiebreak take while many bot matches are live.

python -m benchmarks.crowded_bots [--matches 200] [--seconds 60]
"""

import argparse
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests

from service.matches import repository
from service.storage import health
from tests.support.client import milliseconds
from tests.support.servers import TEST_SETTINGS, House


class Table:
    """A match that is played through its own connection, with no checks that cost CPU."""

    def __init__(self, url, seats, game="macaryoshka", **fields):
        self.session = requests.Session()
        self.session.trust_env = False
        body = {"game": game, "seats": seats, **fields}
        self.view = self.session.post(f"{url}/v1/matches", json=body).json()
        self.url, self.tokens = f"{url}/v1/matches/{self.view['id']}", self.view["tokens"]

    def call(self, method, path="", seat=0, **more):
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        answer = self.session.request(method, self.url + path, headers=headers, **more)
        answer.raise_for_status()
        self.view = answer.json()

    def wait_while(self, holds):
        began = time.monotonic()
        while holds(self.view):
            self.call("GET", params={"after": self.view["version"], "wait": 60})
        return time.monotonic() - began


def against_a_bot(url, stop, waits):
    """A person who answers at once, so that every bot always has a turn to play."""
    while not stop.is_set():
        table = Table(url, [{"name": "Ada"}, {"bot": "hard"}])
        table.call("GET")
        while table.view["status"] == "active" and not stop.is_set():
            table.call("POST", "/actions", json=table.view["legal_actions"][-1])
            if table.view["waiting_for"] == [1]:
                waits.append(table.wait_while(lambda view: view["waiting_for"] == [1]))


def tiebreak(url):
    table = Table(url, [{"name": "Ada"}, {"name": "Bo"}], "mamie-moule-maki", options={"rounds": 1})
    for seat, action in ((0, "start_round"), (0, "lock"), (1, "lock")):
        table.call("POST", "/actions", seat, json={"type": action})
    assert table.view["status"] == "resolving"
    return table.wait_while(lambda view: view["status"] == "resolving")


def watch_a_deadline(url, store):
    """Watched in the store, since a request would fire it without the ticker."""
    options = {"turn_seconds": 1, "on_timeout": "forfeit"}
    view = Table(url, [{"name": "Ada"}, {"name": "Bo"}], options=options).view
    while repository.load(store, view["id"]).log_length <= view["version"]:
        time.sleep(0.02)
    return (health.now(store) - milliseconds(view["deadline"])) / 1000


def row(name, seconds):
    ordered = sorted(seconds)
    figures = statistics.median(ordered), ordered[int(0.99 * (len(ordered) - 1))], ordered[-1]
    return f"| {name} | {len(ordered):,} | " + " | ".join(f"{s:.2f} s" for s in figures) + " |"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    asked = parser.parse_args()
    shipped = dict.fromkeys(TEST_SETTINGS)
    with tempfile.TemporaryDirectory() as folder, House(Path(folder), **shipped) as house:
        house.redis(durable=True)
        url, store = house.api().url, house.store
        house.worker()
        print("Waiting for the search to be compiled", flush=True)
        warm = Table(url, [{"bot": "hard"}, {"name": "Ada"}], sandbox={"seed": "warm"})
        warm.tokens.reverse()
        warm.wait_while(lambda view: view["waiting_for"] == [0])
        alone = [(watch_a_deadline(url, store), tiebreak(url)) for _ in range(8)]

        stop, waits, crowded = threading.Event(), [], []
        with ThreadPoolExecutor(asked.matches) as threads:
            tables = [threads.submit(against_a_bot, url, stop, waits) for _ in range(asked.matches)]
            end = time.monotonic() + asked.seconds
            while (left := end - time.monotonic()) > 0:
                crowded.append((watch_a_deadline(url, store), tiebreak(url)))
                print(f"\r{left:4.0f} s left, {len(waits):,} bot turns", end="", flush=True)
            stop.set()
        for table in tables:
            table.result()

    print("\n\n| Wait | Count | Median | p99 | Longest |\n|---|---|---|---|---|")
    print(row(f"A bot's whole turn, among {asked.matches} matches", waits))
    for place, name in enumerate(("A deadline's lateness", "A tiebreak")):
        print(row(f"{name}, meanwhile", [pair[place] for pair in crowded]))
        print(row(f"{name}, on an idle service", [pair[place] for pair in alone]))


if __name__ == "__main__":
    main()
