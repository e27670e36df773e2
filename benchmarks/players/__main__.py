"""`python -m benchmarks.players`: every figure of docs/players.md, but for the fault run's."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.players import moves, population, scale
from tests.support.postgres import Postgres
from tests.support.servers import House


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1_000_000, help="in the large database")
    parser.add_argument("--only", choices=("population", "moves", "scale"))
    asked = parser.parse_args()
    if asked.only in (None, "population"):
        for seats in (2, 3, 6):
            figures = population.simulate(seats)._asdict().items()
            print(f"Tables of {seats}:", ", ".join(f"{name} {each:.3f}" for name, each in figures))
    with tempfile.TemporaryDirectory() as folder, House(Path(folder), log_level="error") as house:
        if asked.only in (None, "moves"):
            moves.report(house)
        if asked.only in (None, "scale"):
            sizes = 10_000, asked.players
            scale.report("SQLite", house, {n: f"sqlite:///{folder}/{n}.db" for n in sizes})
            scale.report("PostgreSQL", house, {n: Postgres(house).url for n in sizes})


if __name__ == "__main__":
    main()
