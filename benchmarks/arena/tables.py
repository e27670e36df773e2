"""The arena's output: Markdown tables, and progress on stderr."""

import click
from scipy import stats
from tqdm import tqdm


def row(*cells):
    click.echo(f"| {' | '.join(cells)} |")


def heading(*cells):
    click.echo()
    row(*cells)
    click.echo("|---" * len(cells) + "|")


def shown(steps, label):
    return tqdm(steps, label, leave=False, mininterval=1, unit="game")


def verdict(target, met):
    return f"{target}: {'met' if met else '**missed**'}"


def share(won, count):
    """Two cells: the share, and Wilson's interval."""
    low, high = stats.binomtest(won, count).proportion_ci(method="wilson")
    return f"{won}/{count}, {won / count:.1%}", f"{100 * low:.1f}–{high:.1%}"
