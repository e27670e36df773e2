"""Measures every target, and prints the tables of docs/bots.md. Progress goes to stderr."""

import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import click
from scipy import stats
from tqdm import tqdm

from benchmarks.arena.flat import FlatMonteCarlo
from benchmarks.arena.games import Timed, at_random, level, one_move_ahead, wins
from benchmarks.arena.memory import memory
from benchmarks.arena.speed import hex_rate, our_rate
from benchmarks.arena.spiel import OpenSpiel
from service.games.macaryoshka.board import SEATS

# The player, its rival, the mode, and the share of games that the player must win.
PAIRINGS = (
    ("hard", "openspiel", "duo", 0.90),
    ("hard", "openspiel", "yami", 0.70),
    ("hard", "openspiel", "yume", 0.70),
    ("hard", "flat", "duo", 0.65),
    ("hard", "flat", "yami", 0.45),
    ("hard", "flat", "yume", 0.45),
    ("hard", "medium", "duo", 0.70),
    ("medium", "easy", "duo", 0.70),
    ("hard", "random", "duo", 0.99),
    ("easy", "random", "duo", None),
    ("easy", "glance", "duo", None),
)
PARTS = ("games", "speed", "memory")
_SPEED_GAMES = 3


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


def player_and_label(name, seconds):
    if name == "random":
        return at_random, "random play"
    if name == "glance":
        return one_move_ahead, "one move ahead, by piece count"
    if yardstick := {"openspiel": OpenSpiel, "flat": FlatMonteCarlo}.get(name):
        player = yardstick(seconds)
        return player, player
    return level(name, seconds), f"`{name}`"


def report_games(games, seconds, seed):
    heading("player", "against", "mode", "won", "95% interval", "ms a decision", "target")
    for name, rival_name, mode, target in PAIRINGS:
        rival, label = player_and_label(rival_name, seconds)
        sides = Timed(level(name, seconds)), Timed(rival)
        count = math.ceil(games / SEATS[mode]) * SEATS[mode]
        series = shown(range(count), f"{name} against {rival_name} in {mode}")
        won = sum(wins(mode, *sides, game, seed) for game in series)
        low, high = stats.binomtest(won, count).proportion_ci(method="wilson")
        row(
            f"`{name}`",
            f"{'2 × ' * (SEATS[mode] == 3)}{label}",
            f"`{mode}`",
            f"{won}/{count}, {won / count:.1%}",
            f"{100 * low:.1f}–{high:.1%}",
            " / ".join(f"{side.milliseconds:.1f}" for side in sides),
            verdict(f"{target:.0%}", won / count >= target) if target else "none",
        )


def mean_and_margin(rates):
    margin = stats.sem(rates) * stats.t.ppf(0.975, len(rates) - 1)
    return f"{round(statistics.mean(rates), -2):,.0f} ± {round(margin, -2):,.0f}"


def report_speed(seed):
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
@click.option("--games", type=click.IntRange(1), default=200, help="At least, for each pairing.")
@click.option("--ms", type=click.FloatRange(1), default=5, help="Processor time a decision.")
@click.option("--only", type=click.Choice(PARTS), multiple=True)
@click.option("--seed", type=click.IntRange(0, 10**9), default=1)
def arena(games, ms, only, seed):
    """Measure the Macaryoshka bot against its targets."""
    parts = only or PARTS
    if "games" in parts:
        report_games(games, ms / 1000, seed)
    if "speed" in parts:
        report_speed(seed)
    if "memory" in parts:
        report_memory()


if __name__ == "__main__":
    arena()
