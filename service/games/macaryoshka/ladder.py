"""The bots' ratings in `duo`, as `python -m benchmarks.arena --only ladder` prints them."""

from service.games.shapes import Level

RATINGS: dict[Level, int] = {
    "beginner": 770,
    "easy": 1000,
    "easy-2": 1140,
    "easy-3": 1270,
    "medium": 1450,
    "medium-2": 1580,
    "medium-3": 1770,
    "hard": 1970,
}
