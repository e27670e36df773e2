"""The service benchmark's own arithmetic."""

import subprocess
import sys

import pytest

from benchmarks.service import memory, page, plan, rows, sizing
from benchmarks.service.clocks import cpu_seconds
from benchmarks.service.figures import Figures, number, percentile, spread
from benchmarks.service.players import GAMES, MACARYOSHKA


def figures_of(samples):
    figures = Figures()
    figures.add(samples)
    return figures


def test_a_percentile_is_a_value_that_was_seen():
    assert [percentile(range(200, 0, -1), rank) for rank in (50, 99, 100)] == [100, 198, 200]


@pytest.mark.parametrize(
    ("value", "shown"),
    [(0, "0"), (0.04567, "0.0457"), (1.4, "1.4"), (99.96, "100"), (12_345, "12,300")],
)
def test_a_number_has_three_figures(value, shown):
    assert number(value) == shown


def test_a_range_is_shown_only_if_there_is_one():
    assert (spread([9, 1, 2], " s"), spread([2, 2])) == ("2 s (1–9)", "2")


def test_a_ratio_is_taken_within_each_round():
    figures = figures_of({"ours": [100, 300, 400], "theirs": [100, 100, 400]})
    cells = rows.Row("Ours", "ours", "theirs", limit=1.4).cells(figures)
    assert cells == ("Ours", "1× (1–3)", "300 / 100 µs", "at most 1.4×", "met")


def test_a_target_is_judged_before_rounding():
    figures = figures_of({"ours": 1.4001, "theirs": 1})
    assert rows.Row("", "ours", "theirs", limit=1.4).cells(figures)[-1] == "**missed**"


def test_one_early_deadline_in_any_round_is_a_miss():
    assert "**missed**" in rows.targets(figures_of({"early": [0, 1, 0]}))
    assert "**missed**" not in rows.targets(figures_of({"early": [0, 0, 0]}))


def test_rounds_alternate_and_a_shared_trial_runs_once_in_each():
    planned = plan.schedule(["floor", "304", "trips"], 2)
    warming, first, second = ([t for number, t in planned if number == n] for n in range(3))
    assert len(set(warming)) == len(warming) == 6
    assert first == [*warming, *plan.NAMES["trips"]]
    assert second == warming[::-1]


def test_a_match_bears_its_own_keys_and_a_share_of_the_lists():
    after = {"match:a": 9000, "match:a:log": 1000, "match:b": 4000, "list": 3000}
    assert memory.by_match({"list": 1000}, after, ["match:a", "match:b"]) == [11, 5]


def test_cpu_time_is_the_other_processs_own_with_its_ended_threads():
    program = (
        "import threading, time\n"
        "thread = threading.Thread(target=sum, args=[range(5_000_000)])\n"
        "thread.start(); thread.join(); print(time.process_time(), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", program + "; print(time.process_time())"], **pipes
    ) as child:
        before = float(child.stdout.readline())
        seen = cpu_seconds(child.pid)
        after = float(child.communicate(b"\n")[0])
    assert before <= seen <= after


def sized(redis=40):
    samples = {"stream": 20}
    samples |= {"deadline/api": 0, "deadline/redis": 200, "deadline/workers": 1000}
    for game in GAMES:
        samples |= {f"events {game}/{role}": us for role, us in (("api", 500), ("redis", redis))}
        samples |= {
            f"events {game}": 540,
            f"events {game}/workers": 0,
            f"peak {game}": 40,
        }
    return figures_of(samples)


def test_a_million_matches_are_sized_from_the_figures():
    size = sizing.size(sized(), MACARYOSHKA)
    assert (size.api_cores, size.api_gb, size.worker_cores) == (84, 40, 9)
    assert (size.redis_gb, size.shards_for_memory, size.shards_for_cpu) == (40, 3, 9)
    assert size.most_by_cpu == pytest.approx(1e6 * 0.6 / (5 / 32))


def test_there_are_no_more_shards_than_hash_tags():
    assert "32 are not enough" in sizing.text(sized(redis=200))


def test_publishing_replaces_the_generated_blocks_and_nothing_else():
    before = page.PAGE.read_text()
    for name in ("figures", "sizing"):
        first = page.with_block(before, name, "The first run.")
        second = page.with_block(first, name, "The second run.")
        assert second == first.replace("The first run.", "The second run.") != first
        assert "## Method" in second
