"""The small network that weighs evidence, and the odds under which an answer is doubted."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, get_args

import numpy as np

from workers.bots.mamie.judge.embeddings import Vectors

Setting = Literal["plain", "playful", "bank"]
"""A known category of either sort, or an unknown one of which there is only a deck's bank."""


class Weights(NamedTuple):
    hidden: Vectors
    bias: Vectors
    output: Vectors
    thresholds: Vectors
    """Log odds, for each `Setting` in order."""

    def log_odds(self, evidence: Vectors) -> Vectors:
        odds: Vectors = np.maximum(evidence @ self.hidden + self.bias, 0) @ self.output
        return odds

    def margin(self, evidence: Sequence[float], setting: Setting) -> float:
        """How far an answer is above the threshold, or below it."""
        odds = self.log_odds(np.array(evidence, np.float32))
        return float(odds - self.thresholds[get_args(Setting).index(setting)])


def file_name(with_vectors: bool) -> str:
    return "weights-with-model.npz" if with_vectors else "weights.npz"


@cache
def weights_of(language: str, with_vectors: bool) -> Weights:
    file = files("seeds") / "judge" / language / file_name(with_vectors)
    with file.open("rb") as stream, np.load(stream) as stored:
        return Weights(**stored)
