"""Measures every target, and prints the tables of docs/bots.md. Progress goes to stderr."""

import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context

import click
from scipy import stats

from benchmarks.arena.flat import FlatMonteCarlo
from benchmarks.arena.games import Timed, at_random, level, wins
from benchmarks.arena.memory import memory
from benchmarks.arena.released import released_hard
from benchmarks.arena.reviews import report_reviews
from benchmarks.arena.tables import heading, row, share, shown, verdict
from service.games.macaryoshka.board import SEATS
from workers.bots.macaryoshka.skills import SKILLS

# `hard`'s rival, the mode, and the share of games that it must win. Against the first release, the
# whole interval must be above an even share in a game of three, and not all below it in `duo`.
PAIRINGS = (
    ("flat", "yami", 0.78),
    ("flat", "yume", 0.60),
    ("flat", "duo", 0.65),
    ("released", "yami", 1 / 3),
    ("released", "yume", 1 / 3),
    ("released", "duo", 1 / 2),
)
RIVALS = ("flat", "released")
LADDER_STEP = 0.62, 0.80
PARTS = ("games", "ladder", "reviews", "speed", "memory")
_SPEED_GAMES = 3


def series(label, mode, player, rival, games, seed):
    """Return the player's wins, and the number of games, which gives each seat as many."""
    count = math.ceil(games / SEATS[mode]) * SEATS[mode]
    return sum(wins(mode, player, rival, game, seed) for game in shown(range(count), label)), count


def report_games(games, seconds, seed, rivals, modes):
    heading("`hard` against", "mode", "won", "95% interval", "ms a decision", "target")
    for name, mode, target in (each for each in PAIRINGS if each[0] in rivals and each[1] in modes):
        rival = FlatMonteCarlo(seconds) if name == "flat" else released_hard(seconds)
        sides = Timed(level("hard", seconds)), Timed(rival)
        won, count = series(f"against {name} in {mode}", mode, *sides, games, seed)
        low, high = stats.binomtest(won, count).proportion_ci(method="wilson")
        if name == "flat":
            label, judged = rival, verdict(f"{target:.0%}", won / count >= target)
        elif mode == "duo":
            label, judged = "release 1.0's `hard`", verdict("no weaker", high >= target)
        else:
            label, judged = "release 1.0's `hard`", verdict("over a third", low > target)
        times = " / ".join(f"{side.milliseconds:.1f}" for side in sides)
        row(f"{'2 × ' * (SEATS[mode] == 3)}{label}", f"`{mode}`", *share(won, count), times, judged)


def report_ladder(games, seconds, seed):
    """Each rating is the last one plus the Elo difference of their games. `easy` has 1000."""
    levels, results = list(SKILLS), {}
    for weaker, stronger in pairwise(levels):
        players = level(stronger, seconds), level(weaker, seconds)
        results[stronger] = series(stronger, "duo", *players, games, seed)
    ratings = {levels[0]: 0.0}
    for weaker, stronger in pairwise(levels):
        won, count = results[stronger]
        ratings[stronger] = ratings[weaker] + 400 * math.log10((won + 0.5) / (count - won + 0.5))
    heading("level", "rating", "won against the level below", "95% interval", "target")
    for name in levels:
        rating = f"{round(1000 + ratings[name] - ratings['easy'], -1):.0f}"
        if name in results:
            won, count = results[name]
            met = LADDER_STEP[0] <= won / count <= LADDER_STEP[1]
            row(f"`{name}`", rating, *share(won, count), verdict("62% to 80%", met))
        else:
            row(f"`{name}`", rating, "", "", "")
    heading("level", "against", "won", "95% interval")
    for name, label, rival in (
        ("easy", "random play", at_random),
        ("medium", "`easy`", level("easy", seconds)),
    ):
        won, count = series(name, "duo", level(name, seconds), rival, games, seed)
        row(f"`{name}`", label, *share(won, count))


def mean_and_margin(rates):
    margin = stats.sem(rates) * stats.t.ppf(0.975, len(rates) - 1)
    return f"{round(statistics.mean(rates), -2):,.0f} ± {round(margin, -2):,.0f}"


def report_speed(seed):
    from benchmarks.arena.speed import hex_rate, our_rate  # Only this part needs OpenSpiel.

    heading("search", "simulations a second", "against Hex", "target")
    seeds = range(seed, seed + _SPEED_GAMES)
    theirs = [hex_rate(game) for game in shown(seeds, "speed on Hex")]
    row("OpenSpiel `MCTSBot`, `hex(board_size=8)`", mean_and_margin(theirs), "", "")
    for mode in SEATS:
        ours = [our_rate(mode, game) for game in shown(seeds, f"speed in {mode}")]
        ratio = statistics.mean(ours) / statistics.mean(theirs)
        row(f"`hard`, `{mode}`", mean_and_margin(ours), f"{ratio:.1f}×", verdict("5×", ratio >= 5))


def report_memory():
    heading("memory after 10 decisions", "after 1,000", "peak", "target")
    click.echo("memory over 1,000 decisions", err=True)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        early, late, peak = pool.submit(memory).result()
    met = late < 1.05 * early and peak < 400
    row(
        *(f"{size:.0f} MB" for size in (early, late, peak)), verdict("within 5%, under 400 MB", met)
    )


@click.command()
@click.option("--games", type=click.IntRange(1), default=600, help="At least, for each pairing.")
@click.option("--ms", type=click.FloatRange(1), default=5, help="Processor time a decision.")
@click.option("--only", type=click.Choice(PARTS), multiple=True)
@click.option("--rival", "rivals", type=click.Choice(RIVALS), multiple=True, help="Of `games`.")
@click.option("--mode", "modes", type=click.Choice(list(SEATS)), multiple=True)
@click.option("--seed", type=click.IntRange(0, 10**9), default=1)
def arena(games, ms, only, rivals, modes, seed):
    """Measure the Macaryoshka bot against its targets."""
    parts = only or PARTS
    if "games" in parts:
        report_games(games, ms / 1000, seed, rivals or RIVALS, modes or SEATS)
    if "ladder" in parts:
        report_ladder(games, ms / 1000, seed)
    if "reviews" in parts:
        report_reviews(games, ms / 1000, seed, modes or SEATS)
    if "speed" in parts:
        report_speed(seed)
    if "memory" in parts:
        report_memory()


if __name__ == "__main__":
    arena()
