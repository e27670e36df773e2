"""The review against its targets, on games between bots."""

from collections import defaultdict
from statistics import fmean

from scipy import stats

from benchmarks.arena.games import CLOCK, level, steps
from benchmarks.arena.tables import heading, row, shown, verdict
from service.games.macaryoshka.board import SEATS
from service.reviews.arithmetic import Move, review_of
from service.settings import Settings
from workers.bots.macaryoshka.analysis import Analysis
from workers.bots.macaryoshka.skills import SKILLS


def reviewed(mode, players, seed):
    """Play a game. Return its review, and the processor time that the review took."""
    played = list(steps(mode, players, seed))
    started, analysis = CLOCK(), Analysis(mode)
    moves = [
        Move(number, seat, action, analysis.assess(before, seat, action, after))
        for number, (before, action, after) in enumerate(played)
        for seat in [before.position.turn]
    ]
    return review_of(analysis.chances(played[0][0]), moves), CLOCK() - started


def calibration_error(reviews):
    """The largest gap, over the tenths, between the mean win chance and the share that won."""
    gaps = defaultdict(list)
    for review in reviews:
        for step in review.steps[:-1]:
            for chance, outcome in zip(step.win_chances, review.steps[-1].win_chances, strict=True):
                gaps[min(int(10 * chance), 9)].append(chance - outcome)
    return max(abs(fmean(each)) for each in gaps.values())


def report_reviews(games, seconds, seed, modes):
    heading("mode", "mean drift", "seat 0's mean luck", "worst tenth", "seconds, mean / most")
    hard, budget = level("hard", seconds), 10 * Settings.bot_seconds
    for mode in modes:
        numbers = shown(range(games), f"reviews of {mode}")
        found = [reviewed(mode, [hard] * SEATS[mode], f"{seed} review {n}") for n in numbers]
        reviews, times = zip(*found, strict=True)
        most = max(times)
        drift = fmean(abs(review.seats[0].drift) for review in reviews)
        lucks = [review.seats[0].luck for review in reviews]
        luck, margin, gap = fmean(lucks), 1.96 * stats.sem(lucks), calibration_error(reviews)
        row(
            f"`{mode}`",
            f"{drift:.3f}" + f" ({verdict('0.1', drift <= 0.1)})" * (mode == "duo"),
            f"{luck:+.3f} ± {margin:.3f} ({verdict('0', abs(luck) <= margin)})",
            f"{100 * gap:.1f} points ({verdict('5', gap <= 0.05)})",
            f"{fmean(times):.2f} / {most:.2f} ({verdict(f'{budget:g}', most <= budget)})",
        )
    if "duo" in modes:
        report_accuracy(games, seconds, seed)


def report_accuracy(games, seconds, seed):
    heading("stronger", "weaker", "mean accuracies", "the stronger's is higher")
    levels, higher = list(SKILLS), []
    pairs = list(zip(levels[2:], levels, strict=False))
    for names in pairs:
        players, found = [level(name, seconds) for name in names], []
        for game in shown(range(games // len(pairs) // 2), " and ".join(names)):
            order = 1 if game % 2 else -1
            review, _ = reviewed("duo", players[::order], f"{seed} accuracy {game}")
            found.append([seat.accuracy for seat in review.seats][::order])
        higher += [one > other for one, other in found]
        means = " / ".join(f"{fmean(side):.0%}" for side in zip(*found, strict=True))
        row(*(f"`{name}`" for name in names), means, f"{sum(higher[-len(found) :])}/{len(found)}")
    row("all", "", "", f"{fmean(higher):.1%} ({verdict('90%', fmean(higher) >= 0.9)})")
