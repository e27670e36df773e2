"""Writing a run's figures, and their plot, into docs/performance.md."""

import os
import platform
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.service import rows, sizing
from benchmarks.service.sites import ROOT
from service.launcher import redis_program

PAGE = ROOT / "docs" / "performance.md"
_PLOT = "images/performance.svg"
_COLOURS = {"lean": "#9aa0a6", "floor": "#9aa0a6", "release": "#9aa0a6", "peer": "#d98a3d"}
_OURS = "#2f7f9e"


def with_block(page, name, text):
    opening, closing = f"<!-- {name}: generated -->", f"<!-- {name}: end -->"
    start, end = page.index(opening) + len(opening), page.index(closing)
    return f"{page[:start]}\n\n{text}\n\n{page[end:]}"


def _version(program):
    said = subprocess.run([program, "--version"], capture_output=True, text=True, check=True)
    return re.search(r"\d+\.\d+\.\d+", said.stdout)[0]


def _machine(rounds):
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return (
        f"Measured on {datetime.now(UTC):%Y-%m-%d} in {rounds} rounds, on "
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
        f"with Python {platform.python_version()}, Redis {_version(redis_program.find())} and "
        f"Node {_version('node')}."
    )


def _plot(figures, path):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    shown = {label: name for label, name in rows.COSTS.items() if name in figures}
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9}):
        axes = Figure((8, 4.8), layout="constrained").subplots()
        for label, name in shown.items():
            middle, samples = figures.median(name), figures.of(name)
            reach = [[middle - min(samples)], [max(samples) - middle]]
            axes.barh(label, middle, xerr=reach, color=_COLOURS.get(name.split()[0], _OURS))
        axes.invert_yaxis()
        axes.set_xlabel("CPU of all server processes, µs a request: median and range")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="x", alpha=0.3)
        axes.set_axisbelow(True)
        path.parent.mkdir(exist_ok=True)
        axes.figure.savefig(path, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))


def publish(figures, rounds, page=PAGE):
    _plot(figures, page.parent / _PLOT)
    picture = f"![The CPU of an action on Parlour, on the floor and on boardgame.io]({_PLOT})"
    parts = (
        _machine(rounds),
        rows.targets(figures),
        picture,
        rows.costs(figures),
        rows.work(figures),
    )
    text = with_block(page.read_text(), "figures", "\n\n".join(parts))
    page.write_text(with_block(text, "sizing", sizing.text(figures)))
