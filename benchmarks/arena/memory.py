"""The bot's memory in a process of its own, in MB: after 10 decisions, after 1,000, and at most.

The first ten and the last ten decisions take `hard`'s half second, and the others 10 ms.
"""

import re
from itertools import chain, count, islice
from pathlib import Path

from benchmarks.arena.games import level, sights
from service.games.macaryoshka.board import SEATS


def megabytes(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def memory():
    slow, quick, modes = level("hard", 0.5), level("hard", 0.01), list(SEATS)
    games = (sights(modes[game % 3], level("medium", None), str(game)) for game in count())
    after = []
    for number, sight in enumerate(islice(chain.from_iterable(games), 1000), 1):
        (quick if 10 < number <= 990 else slow)(sight, number)
        if number in (10, 1000):
            after.append(megabytes("VmRSS"))
    return *after, megabytes("VmHWM")
