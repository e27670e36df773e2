"""The table: each row, its target, and whether that was met."""

import statistics
from typing import NamedTuple

from benchmarks.service.figures import number, spread
from benchmarks.service.neighbours import FLOODS
from benchmarks.service.players import GAMES, MACARYOSHKA, MAMIE

TITLES = {MACARYOSHKA: "Macaryoshka", MAMIE: "Mamie"}
_US = " µs"


class Row(NamedTuple):
    label: str
    name: str
    against: str | None = None
    unit: str = _US
    limit: float | None = None
    bound: str = "at most"
    judged_by: object = statistics.median
    """`max`, for what must hold every time."""

    def is_in(self, figures):
        return self.name in figures and (self.against is None or self.against in figures)

    def values(self, figures):
        return figures.ratios(self.name, self.against) if self.against else figures.of(self.name)

    def met(self, figures):
        value = self.judged_by(self.values(figures))
        if self.bound == "over":
            return value > self.limit
        if self.bound == "at least":
            return value >= self.limit
        return value < self.limit if self.bound == "under" else value <= self.limit

    def cells(self, figures):
        unit = "×" if self.against else self.unit
        both = (self.name, self.against) if self.against else ()
        sides = " / ".join(number(figures.median(name)) for name in both)
        target = verdict = ""
        if self.limit is not None:
            target = f"{self.bound} {number(self.limit)}{unit}"
            verdict = "met" if self.met(figures) else "**missed**"
        measured = spread(self.values(figures), unit)
        return self.label, measured, sides and sides + self.unit, target, verdict


def _each_game(label, name, against=None, **more):
    return [
        Row(f"{label}, {TITLES[game]}", f"{name} {game}", against and f"{against} {game}", **more)
        for game in GAMES
    ]


def _peer(how, label, store, **more):
    return Row(
        f"With {how} / boardgame.io {label}", f"{how} {MACARYOSHKA}", f"peer {store}", **more
    )


def _stored(label, name):
    return Row(f"100,000 matches / 1,000: {label}", f"many {name}", f"few {name}", limit=1.2)


_NEVER = {"unit": "", "limit": 0, "judged_by": max}

ROWS = (
    *_each_game("Action / floor", "action", "floor", limit=1.6),
    *_each_game("Action with an app's key / floor", "keyed", "floor", limit=1.6),
    *_each_game("Action / release 1.0", "action", "release action", limit=1.4),
    *_each_game("With an app's key / release 1.0", "keyed", "release keyed", limit=1.4),
    *_each_game("Action / release 1.0 at its best", "action", "release sticky", limit=1.4),
    *_each_game("Action / lean floor", "action", "lean"),
    _peer("events", "on FlatFile", "flatfile", limit=0.75),
    _peer("views", "on FlatFile", "flatfile", limit=0.9),
    *(_peer(how, "in memory", "memory") for how in ("events", "views")),
    *_each_game("Redis round trips", "trips", unit="", limit=2, judged_by=max),
    *_each_game("304 / action", "304", "action", limit=0.5),
    *_each_game("Last action / first", "last", "first", limit=1.2),
    *_each_game("Last fifth of a match / first", "late", "early", limit=1.2),
    *(_stored(f"action, {TITLES[game]}", game) for game in GAMES),
    _stored("app's list", "list"),
    _stored("player's list", "player"),
    _stored("inbox", "inbox"),
    Row("12 writers to a match / one", "writers together", "writers alone", limit=2),
    Row("12 writers to a match / to 12 matches", "writers together", "writers apart"),
    Row("Finished match in Redis, Macaryoshka", f"kept {MACARYOSHKA}", unit=" KB", limit=25),
    Row("Finished match in Redis, Mamie", f"kept {MAMIE}", unit=" KB"),
    *_each_game("Its peak", "peak", unit=" KB"),
    Row("10,000 streams: memory of each", "stream", unit=" KB", limit=30),
    Row("10,000 streams / none: p99 of actions", "p99 streams", "p99 none", " ms", 2),
    Row("10,000 deadlines: not fired", "unfired", **_NEVER),
    Row("10,000 deadlines: early", "early", **_NEVER),
    Row("10,000 deadlines: median lateness", "late p50", unit=" s"),
    Row("10,000 deadlines: p99 of lateness", "late p99", unit=" s"),
    Row("10,000 deadlines: the latest", "late most", unit=" s"),
    Row("Idle with 100,000 matches, of a core", "idle", unit="%", limit=2, bound="under"),
    Row("Overload: answers that are 503", "shed", unit="%", limit=0, bound="over", judged_by=min),
    Row("Overload: other failures", "failed", **_NEVER),
    Row("Overload: p99 of answers", "overload p99", unit=" s"),
    Row("Overload: actions during / before", "rate during", "rate before", " a second"),
    Row("Overload: actions just after / before", "rate after", "rate before", " a second"),
    Row(
        "Bot turns / release 1.0", "bot turns ours", "bot turns release", " a second", 2, "at least"
    ),
    Row("Past view of a long match / present", "past view", "present view", limit=30),
    Row("The dearest of 40 / present", "dearest view", "present view", limit=30),
    *(
        Row(
            f"Beside a flood of {flood} / alone: p95 of a {what}",
            f"{what} {flood}",
            f"{what} alone",
            " ms",
            3,
        )
        for flood in FLOODS
        for what in ("move", "webhook")
    ),
    Row(
        "Beside a flood of hints: a bot's longest wait / a hint", "bot hints", "hint job", " ms", 2
    ),
)

COSTS = {
    f"{label}, {TITLES[game]}": f"{name} {game}"
    for game in GAMES
    for label, name in (
        ("Lean floor", "lean"),
        ("Floor", "floor"),
        ("304", "304"),
        ("Action in release 1.0", "release action"),
        ("Action", "action"),
        ("Action with an app's key", "keyed"),
        ("Action with events", "events"),
        ("Action with views", "views"),
    )
} | {"boardgame.io in memory": "peer memory", "boardgame.io on FlatFile": "peer flatfile"}


def table(heading, rows):
    """Markdown that can be read as it is printed. Nothing, if there are no rows."""
    if not rows:
        return ""
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    lines = (heading, ["-" * width for width in widths], *rows)
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def targets(figures):
    rows = [row.cells(figures) for row in ROWS if row.is_in(figures)]
    return table(("", "Median (range)", "The two sides", "Target", ""), rows)


def costs(figures):
    def by_role(name):
        parts = (f"{name}/{role}" for role in ("api", "redis", "workers"))
        return [number(figures.median(part)) if part in figures else "" for part in parts]

    rows = [
        (label, spread(figures.of(name)), *by_role(name))
        for label, name in COSTS.items()
        if name in figures
    ]
    return table(("CPU, µs", "In all", "gunicorn", "Redis", "Workers"), rows)


def work(figures):
    def cell(name):
        return number(figures.median(name)) if name in figures else ""

    rows = [
        (TITLES[game], cell(f"length {game}"), cell(f"state {game}"), cell(f"answer {game}"))
        for game in GAMES
        if f"length {game}" in figures
    ]
    if "peer memory" in figures:
        rows.append(("The peer's game", cell("length peer memory"), "", cell("push peer memory")))
    return table(("Means", "Actions a match", "Bytes stored", "Bytes answered or pushed"), rows)
