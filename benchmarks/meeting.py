"""`python -m benchmarks.meeting`: the figures of docs/matchmaking.md and docs/tournaments.md."""

import secrets
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from service.auth import credentials
from service.auth.callers import Caller, Role
from service.auth.idempotency import NO_KEY
from service.matchmaking import pairing, repository, tasks
from service.matchmaking import service as seeks
from service.matchmaking.pairing import Seeker
from service.matchmaking.schemas import SeekRequest
from service.storage.sql.tables import tournaments
from service.tournaments import repository as rows
from service.tournaments.pairing import swiss
from service.tournaments.repository import EntrantRow
from service.tournaments.scoring import Played
from tests.support.client import Client, ok
from tests.support.servers import House


def rating(dice: Random) -> int:
    return round(dice.gauss(1500, 250))


def arrivals(seconds: int = 20_000) -> None:
    """One a second on average, with a pass each second."""
    dice, waiting, gaps, waits, ratings, at = Random(1), {}, [], [], [], 0.0
    for now in range(0, 1000 * seconds, 1000):
        while at <= now:
            ratings.append(rating(dice))
            waiting[name] = Seeker(name := str(len(ratings)), name, round(at), ratings[-1])
            at += dice.expovariate(1 / 1000)
        for one, other in [*pairing.tables([*waiting.values()], 2, now)]:
            gaps.append(abs(one.rating - other.rating))
            waits += [(now - waiting.pop(each.id).created) / 1000 for each in (one, other)]
    first_come = median(abs(a - b) for a, b in zip(ratings[::2], ratings[1::2], strict=False))
    print(
        f"Median gap {median(gaps):.0f}, first-come {first_come:.0f}: "
        f"{median(gaps) / first_come:.2f}x. "
        f"Wait: median {median(waits):.1f} s, p95 {quantiles(waits, n=20)[-1]:.1f} s"
    )


def cpu_to_choose(count: int) -> float:
    dice = Random(count)
    waiting = [Seeker(str(n), str(n), -dice.randrange(9000), rating(dice)) for n in range(count)]
    began = time.process_time()
    assert len([*pairing.tables(waiting, 2, 0)]) > 0.45 * count
    return (time.process_time() - began) / count


def cpu_to_seat(house: House, count: int) -> float:
    """All of a worker's part: reading the queue, pairing, and making every match."""
    runtime, caller = house.runtime, Caller(Role.APP, "", house.app_key())
    for number in range(count):
        asked = SeekRequest().load({"game": "macaryoshka", "player_id": f"u{number}", "name": "A"})
        made = seeks.create(runtime, caller, NO_KEY, asked)
    task, began = repository.load(runtime.store, made.id)[0].task, time.process_time()
    while tasks.pair(runtime, task):
        pass
    assert seeks.get(runtime, caller, made.id).status == "paired"
    return (time.process_time() - began) / count


def cpu_to_pair_a_round(count: int, seats: int) -> float:
    """The median of seven rounds."""
    dice, played, seconds = Random(count), [], []
    for _ in range(7):
        began = time.process_time()
        tables = swiss(range(count), played, seats)
        seconds.append(time.process_time() - began)
        played += [Played(t, tuple(dice.sample(range(1, 13), len(t)))) for t in tables]
    return median(seconds)


def moves_beside_a_round(house: House) -> None:
    house.database()
    house.worker("referee")
    app = Client(house.api().url, house.app_key())
    made = ok(app.post("/v1/tournaments", {"name": "Large", "game": "macaryoshka"}), 201)

    def enter(sql) -> None:
        for n in range(1, 1001):
            entrant = EntrantRow(
                n, "", f"u{n}", credentials.base32(secrets.token_bytes(20), 20), "A", None
            )
            rows.add_entrant(sql, made["id"], entrant)
        sql.execute(tournaments.update().values(entries=1000))

    def move() -> float:
        match, began = app.create(), time.perf_counter()
        match.act(0, "draw")
        return time.perf_counter() - began

    house.runtime.database.write(enter)
    quiet, busy = [move() for _ in range(300)], []
    path, began = f"/v1/tournaments/{made['id']}", time.monotonic()
    ok(app.post(f"{path}/start"))
    while not ok(app.get(path))["rounds"]:
        busy += [move() for _ in range(30)]
    print(
        f"500 matches open {time.monotonic() - began:.1f} s after the start. A move meanwhile: "
        f"median {median(busy) / median(quiet):.2f}x a quiet one's {1000 * median(quiet):.1f} ms, "
        f"longest {1000 * max(busy):.0f} ms against {1000 * max(quiet):.0f}"
    )


def main() -> None:
    arrivals()
    small, large = (median(cpu_to_choose(count) for _ in range(9)) for count in (1000, 10_000))
    print(f"Choosing tables, CPU a seek: {large / small:.2f}x ({1e6 * large:.1f} us)")
    for seats in (2, 3, 6):
        small, large = (cpu_to_pair_a_round(count, seats) for count in (100, 1000))
        print(f"A round, tables of {seats}: {large / small:.1f}x ({1000 * large:.0f} ms for 1,000)")
    with tempfile.TemporaryDirectory() as folder, House(Path(folder), log_level="error") as house:
        house.redis()
        moves_beside_a_round(house)
    with tempfile.TemporaryDirectory() as folder, House(Path(folder), log_level="error") as house:
        house.redis()
        small, large = (cpu_to_seat(house, count) for count in (1000, 10_000))
        print(f"Making the matches too, CPU a seek: {large / small:.2f}x ({1e6 * large:.0f} us)")


if __name__ == "__main__":
    main()
