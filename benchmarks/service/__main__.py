"""Runs the trials, and prints the tables of docs/performance.md. Progress goes to stderr."""

import asyncio
import gc
import importlib.util
import os
import resource
import signal
import tempfile
import time
from pathlib import Path

import click
import platformdirs

from benchmarks.service import page, plan, rows, sizing
from benchmarks.service.bench import Bench
from benchmarks.service.figures import Figures

_TRIAL_SECONDS = 900


async def _measure(scratch, scale, planned, figures):
    began = time.monotonic()
    async with Bench(scratch, scale) as bench:
        for place, (number, trial) in enumerate(planned, 1):
            when = f"round {number}" if number else "warming"
            seconds = time.monotonic() - began
            click.echo(f"{seconds:4.0f} s  {place}/{len(planned)}  {when}: {trial}", err=True)
            async with asyncio.timeout(_TRIAL_SECONDS):
                found = await trial.run(bench, *trial.arguments)
            if number:
                figures.add(found)
            gc.collect()
    click.echo(f"{time.monotonic() - began:4.0f} s  done\n", err=True)


@click.command()
@click.option("--only", is_flag=True, help="Run only the NAMES that follow.")
@click.argument("names", nargs=-1, type=click.Choice(["cpu", *plan.NAMES]))
@click.option("--rounds", default=5, type=click.IntRange(1), show_default=True)
@click.option("--small", is_flag=True, help="A tenth of the matches, streams, deadlines and crowd.")
@click.option("--publish", is_flag=True, help="Write docs/performance.md and its plot.")
def main(only, names, rounds, small, publish):
    """Measure the service beside its floor, its peer and its first release.

    `cpu` is release, floor, 304, peer and writers.
    """
    if only != bool(names):
        raise click.UsageError("Give `--only` and its names together.")
    if publish and (only or small):
        raise click.UsageError("Only a whole run, at full size, can be published.")
    if publish and not importlib.util.find_spec("matplotlib"):
        raise click.UsageError("The plot needs matplotlib: `make bench-setup`.")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped.
    # Between trials instead: a pause of the client's would pass for the server's.
    gc.disable()

    # Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    cache = platformdirs.user_cache_path("parlour") / "benchmark"
    cache.mkdir(parents=True, exist_ok=True)
    figures, planned = Figures(), plan.schedule(names or plan.NAMES, rounds)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        os.environ["TMPDIR"] = scratch  # What killed servers leave behind goes with it.
        try:
            asyncio.run(_measure(Path(scratch), 0.1 if small else 1, planned, figures))
        finally:
            parts = rows.work, rows.costs, rows.targets, sizing.text
            click.echo("\n\n".join(filter(None, (part(figures) for part in parts))))
    if small:
        click.echo("\nAt a tenth of the sizes that the rows name.")
    if publish:
        page.publish(figures, rounds)


if __name__ == "__main__":
    main()
