"""The bots' ratings in `duo`, as `python -m benchmarks.arena --only ladder` prints them."""

from service.games.shapes import Level

RATINGS: dict[Level, int] = {
    "beginner": 850,
    "easy": 1000,
    "easy-2": 1150,
    "easy-3": 1300,
    "medium": 1600,
    "medium-2": 1750,
    "medium-3": 1900,
    "hard": 2200,
}
