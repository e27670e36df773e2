"""Schemathesis against a server of its own. For a long run: `python -m tests.contract.fuzzing`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from tests.support.servers import House

ROOT = Path(__file__).parents[2]
CONFIGURATION = """
hooks = "tests.contract.fuzzing_hooks"
seed = {seed}
request-timeout = 90
# These judge how fast examples are drawn, which on a busy machine is chance.
suppress-health-check = ["too_slow", "filter_too_much", "data_too_large", "large_base_example"]
generation = {{ max-examples = {examples}, database = "none", no-shrink = true }}

[phases.stateful]
max-steps = 8
generation.max-examples = {chains}
# The contract's own links are what is being proved.
inference.algorithms = []
"""


class Outcome(NamedTuple):
    passed: bool
    report: str
    traffic: Counter
    """Answers, by operation, status and game."""


def fuzz(house, seed, examples, *arguments):
    house.database()
    # No `webhooks` lane: the URLs are invented, so nothing may call them or look them up.
    house.worker("referee", "bots")
    url, key, traffic = house.api(guess_rate=10**6).url, house.app_key(), house.folder / "traffic"
    traffic.touch()
    configuration = CONFIGURATION.format(seed=seed, examples=examples, chains=12 * examples)
    (house.folder / "schemathesis.toml").write_text(configuration)
    for_the_hooks = {"FUZZING_URL": url, "FUZZING_KEY": key, "FUZZING_TRAFFIC": str(traffic)}
    ran = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"),
            *("--checks", "all", "--header", f"Authorization: Bearer {key}", "--no-color"),
            *arguments,
        ],
        cwd=house.folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)} | for_the_hooks,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    answers = Counter(tuple(json.loads(line)) for line in traffic.read_text().splitlines())
    return Outcome(ran.returncode == 0, ran.stdout, answers)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--examples", type=int, default=100, help="for each operation")
    asked, for_schemathesis = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder, House(Path(folder)) as house:
        outcome = fuzz(house, asked.seed, asked.examples, *for_schemathesis)
    print(outcome.report)
    for (operation, status, game), count in sorted(outcome.traffic.items(), key=str):
        print(f"{count:7} {operation} {status} {game or ''}")
    sys.exit(not outcome.passed)


if __name__ == "__main__":
    main()
