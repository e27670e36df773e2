"""Reads at a million players and results, against ten thousand, over HTTP."""

import time
from random import Random
from statistics import median

import requests
from sqlalchemy import text

from service.auth import credentials
from service.storage.sql.database import Database
from tests.support.players import DUO
from tests.support.servers import House

SAMPLES = 150
# Ratings are the sum of four scrambled parts: about normal, with a deviation of 200.
_POINTS = "800 + " + " + ".join(
    f"i * {p} % 1000003 % 351" for p in (7919, 104729, 611953, 49979687)
)
_FILL = (
    "players (pk, app, player_id, handle, name, created) "
    "{n} SELECT i, '{app}', 'u' || i, 'h' || i, 'Player ' || i, 0 FROM n",
    "ratings (player, pool, app, mu, sigma, matches, played, points, established) "
    "{n} SELECT i, '{pool}', '{app}', {points}, 80, i % 20, 0, {points}, i % 20 >= 10 FROM n",
    "rating_counts (app, pool, points, players, established) SELECT app, pool, points, count(*), "
    "sum(CASE WHEN established THEN 1 ELSE 0 END) FROM ratings GROUP BY app, pool, points",
    "results (pk, match_id, app, game, pool, ended, recorded, rated) "
    "{n} SELECT i, 'm' || i, '{app}', 'macaryoshka', '{pool}', i, i, true FROM n",
    # The results fall on a twentieth of the players, who have forty each.
    *(
        "result_seats (result, seat, player, anonymous, rank, resigned, change, rating, deviation) "
        f"{{n}} SELECT i, {seat}, 1 + (i + {seat}) % {{busy}}, false, {seat + 1}, false, "
        "9, 1500, 80 FROM n"
        for seat in (0, 1)
    ),
)
READS = {
    "the top": f"/v1/leaderboards/{DUO}",
    "the top, established": f"/v1/leaderboards/{DUO}?established=true",
    "around a player": f"/v1/leaderboards/{DUO}?around=u{{anyone}}",
    "a rank": f"/v1/leaderboards/{DUO}?around=u{{anyone}}&limit=1",
    "a player's results": "/v1/players/u{busy}/results",
}


def fill(url: str, app: str, size: int) -> None:
    counting = f"SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < {size}"
    numbers = f"WITH RECURSIVE n(i) AS ({counting})"
    values = {"n": numbers, "app": app, "pool": DUO, "points": _POINTS, "busy": size // 20}

    def work(sql):
        for statement in _FILL:
            sql.execute(text("INSERT INTO " + statement.format(**values)))
        if sql.dialect.name == "postgresql":
            sql.execute(text("ANALYZE"))  # As autovacuum would.

    Database(url, 600).write(work)


def report(name: str, house: House, urls: dict[int, str]) -> None:
    key, dice, apis = house.app_key(), Random(1), {}
    for size, url in urls.items():
        fill(house.database(url), credentials.app_of(key), size)
        apis[size] = house.api()
    session = requests.Session()
    session.headers["Authorization"] = f"Bearer {key}"
    for read, path in READS.items():
        seconds = {size: [] for size in apis}
        for _ in range(SAMPLES):
            for size, api in apis.items():
                whom = {"anyone": dice.randint(1, size), "busy": dice.randint(1, size // 20)}
                began = time.perf_counter()
                session.get(api.url + path.format(**whom)).raise_for_status()
                seconds[size].append(time.perf_counter() - began)
        small, large = map(median, seconds.values())
        print(
            f"{name}, {read}: {large / small:.2f}x ({1000 * small:.1f} ms, {1000 * large:.1f} ms)"
        )
    for api in apis.values():
        api.stop()
