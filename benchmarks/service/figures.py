"""Samples by name, and the sums that are done with them."""

import math
import statistics
from collections import defaultdict


def percentile(values, rank):
    """By nearest rank, so it is always a value that was seen."""
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


class Figures:
    def __init__(self):
        self._samples = defaultdict(list)

    def add(self, found):
        """A trial gives one sample of each name, or a list of them."""
        for name, value in found.items():
            self._samples[name] += value if isinstance(value, list) else [value]

    def __contains__(self, name):
        return name in self._samples

    def of(self, name):
        return self._samples.get(name, [])

    def median(self, name):
        return statistics.median(self.of(name))

    def ratios(self, name, against):
        """Round by round: the machine's speed drifts, but little between neighbours.

        A run that was cut short may have one side of its last round.
        """
        return [a / b for a, b in zip(self.of(name), self.of(against), strict=False)]


def number(value):
    """To three figures, with no exponent."""
    if not value:
        return "0"
    places = 2 - math.floor(math.log10(abs(value)))
    text = f"{round(value, places):,.{max(places, 0)}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def spread(values, unit=""):
    """The median, and the range if there is one."""
    middle, low, high = map(number, (statistics.median(values), min(values), max(values)))
    return f"{middle}{unit}" + (f" ({low}–{high})" if low != high else "")
