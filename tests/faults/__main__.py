"""`python -m tests.faults`: play through faults, then check that nothing was lost."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from tests.faults import checker
from tests.faults.faults import dealt
from tests.faults.rig import Rig
from tests.faults.run import Run
from tests.faults.sabotage import BREAKS
from tests.support.servers import PARLOUR, House

_SHOWN = 20


@click.command(context_settings={"show_default": True})
@click.option("--matches", type=click.IntRange(1), default=500, help="The fewest to play.")
@click.option("--faults", type=click.IntRange(0), default=100)
@click.option("--seed", default=1, help="Fixes the faults' order and the clients' dice.")
@click.option("--tables", type=click.IntRange(1, 64), default=8, help="Matches in play at once.")
@click.option("--minutes", type=click.IntRange(1), default=45, help="Give up after this long.")
@click.option("--sqlite", is_flag=True, help="In place of PostgreSQL.")
@click.option("--break", "broken", type=click.Choice(BREAKS), help="Break the commit on purpose.")
def main(matches, faults, seed, tables, minutes, sqlite, broken):
    """Play both games through faults, and check that no acknowledged move is lost."""
    # Or each worker that is restarted would begin the compilation again.
    subprocess.run([PARLOUR, "warm"], check=True)
    folder, began = Path(tempfile.mkdtemp(prefix="parlour-faults-")), time.monotonic()
    click.echo(f"Starting the servers. Their logs are in {folder}.")
    shown = began

    def progress(ledger):
        nonlocal shown
        if time.monotonic() - shown >= 5:
            shown, over = time.monotonic(), sum(bool(each.export) for each in ledger.matches)
            done = f"{over}/{matches} matches, {len(ledger.faults)}/{faults} faults"
            click.echo(f"{shown - began:5.0f} s  {done}")

    with House(folder) as house:
        rig = Rig(house, broken, postgres=not sqlite)
        run = Run(house, rig.ports, seed, tables, warm_up=2 * tables)
        ledger = run.play(matches, dealt(rig, faults, seed), minutes * 60, progress)
    found = checker.breaches(ledger)
    for name, figure in _figures(ledger).items():
        click.echo(f"{name + ':':24}{figure}")
    click.echo(f"{'Time:':24}{time.monotonic() - began:.0f} s")
    for breach in found[:_SHOWN]:
        click.echo(f"{breach.rule}: {breach.detail}")
    if found:
        sys.exit(f"FAILED: {_counted(each.rule for each in found)}. The logs are in {folder}.")
    shutil.rmtree(folder)
    click.echo("Every check holds.")


def _figures(ledger):
    over = [each for each in ledger.matches if each.export]
    answers = [answer for each in ledger.matches for answer in each.answers]
    types = Counter(event["type"] for each in over for event in each.public_events)
    waits = [wait for each in over for wait in checker.waits(each, ledger)]
    owed = sum(len(each.owed_to_webhook) for each in over)
    return {
        "Matches": _counted(each.game for each in over),
        "Faults": _counted(each.kind for each in ledger.faults),
        "Actions, by answer": _counted(each.status for each in answers),
        "Retries": _counted(ledger.retries),
        "Deadlines": f"{types['deadline_passed']} passed, {types['deadlines_extended']} extended",
        "Events streamed": sum(len(each.streamed) for each in ledger.matches),
        "Webhook events": f"{owed} owed, {sum(map(len, ledger.delivered.values()))} received",
        "Results recorded": _longest(list(checker.catching_up(ledger))),
        "Seeks": _counted(each["status"] for each in ledger.met.seeks),
        "Tournaments": _counted(each["status"] for each in ledger.met.tournaments),
        "Waits through a fault": _longest([each.seconds for each in waits if each.faults]),
        "Other waits": _longest([each.seconds for each in waits if not each.faults]),
    }


def _longest(seconds):
    return f"{len(seconds)}, the longest {max(seconds, default=0):.1f} s"


def _counted(things):
    counts = Counter(things)
    parts = ", ".join(f"{name}: {count}" for name, count in sorted(counts.items()))
    return f"{counts.total()} ({parts})"


if __name__ == "__main__":
    main()
