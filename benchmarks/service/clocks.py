"""The CPU time and the memory of other processes, on Linux."""

import asyncio
import os
import re
import time
from contextlib import suppress
from pathlib import Path

_TICK = 1 / os.sysconf("SC_CLK_TCK")
_QUIET_SHARE = 0.1


def _status(folder):
    return (folder / "stat").read_text().rpartition(")")[2].split()


def cpu_seconds(pid):
    """Of all its threads, to the nanosecond; and of the children that it has reaped, by ticks."""
    clock = ~pid << 3 | 2  # What clock_getcpuclockid(3) gives.
    fields = _status(Path(f"/proc/{pid}"))
    return time.clock_gettime(clock) + (int(fields[13]) + int(fields[14])) * _TICK


def resident_bytes(pid):
    """A page that processes share is split between them."""
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return 1024 * int(re.search(r"^Pss:\s+(\d+)", rollup, re.MULTILINE)[1])


def _at_work(pid):
    """Whether a thread waits for a core or for the disk, which no clock shows."""
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):
            if _status(thread)[0] in "RD":
                return True
    return False


class Meter:
    """`roles` gives the ids of a contender's processes, by what they do. None of them may die."""

    def __init__(self, roles):
        self.roles = roles

    def read(self):
        return {role: sum(map(cpu_seconds, pids)) for role, pids in self.roles.items()}

    def since(self, before):
        return {role: seconds - before[role] for role, seconds in self.read().items()}

    async def quiet(self, seconds=0.02):
        give_up = time.monotonic() + 600
        while time.monotonic() < give_up:
            before = self.read()
            await asyncio.sleep(seconds)
            resting = sum(self.since(before).values()) < _QUIET_SHARE * seconds
            if resting and not any(_at_work(pid) for pids in self.roles.values() for pid in pids):
                return
        raise TimeoutError("The servers do not come to rest.")

    async def cost(self, name, work):
        """Microseconds for each thing that `work` counts, in all and by role.

        What the servers go on doing after their last answer is part of it.
        """
        await self.quiet()
        before = self.read()
        count = await work
        await self.quiet()
        spent = {f"{name}/{role}": 1e6 * s / count for role, s in self.since(before).items()}
        return {name: sum(spent.values()), **spent}
