"""Gradient descent on the network's weights."""

from typing import Annotated, Any

import numba
import numpy as np

from workers.bots.macaryoshka.kernel.compiling import compiled
from workers.bots.macaryoshka.kernel.network import (
    LAYERS,
    MIDDLE_INPUTS,
    MIDDLE_ROWS,
    ROWS,
    SHAPES,
    STOCK_INPUTS,
    WIDTH,
    Matrix,
    Weights,
)
from workers.bots.macaryoshka.training.self_play import Lessons

Floats = Annotated[Any, numba.float32[:, ::1]]
Indexes = Annotated[Any, numba.int32[:, ::1]]


def random_weights(dice: np.random.Generator) -> Weights:
    spread = {"kinds": 0.3, "middles": 0.04, "stocks": 0.05, "scores": 0.02}
    return {
        name: dice.normal(0, spread.get(name, (2 / shape[0]) ** 0.5), shape)
        for name, shape in SHAPES.items()
    }


@compiled
def _gather(rows: Floats, indexes: Indexes, sums: Floats) -> None:
    for lesson in range(len(indexes)):
        for place in range(indexes.shape[1]):
            row, total = rows[indexes[lesson, place]], sums[lesson]
            for lane in range(len(row)):
                total[lane] += row[lane]


@compiled
def _scatter(rows: Floats, indexes: Indexes, sums: Floats) -> None:
    for lesson in range(len(indexes)):
        for place in range(indexes.shape[1]):
            row, total = rows[indexes[lesson, place]], sums[lesson]
            for lane in range(len(row)):
                row[lane] += total[lane]


def gradients(weights: Weights, lessons: Lessons) -> tuple[Weights, float]:
    """The gradient of the mean cross-entropy, and the mean squared error of the chances."""
    wanted = np.zeros(ROWS, np.bool_)
    wanted[:MIDDLE_ROWS] = wanted[lessons["rows"]] = True
    indexes = (np.cumsum(wanted, dtype=np.int32) - 1)[lessons["rows"]]
    middles = MIDDLE_INPUTS[wanted[MIDDLE_ROWS:]]
    hidden = np.maximum(middles @ weights["kinds"], 0)
    rows = np.concatenate([STOCK_INPUTS @ weights["stocks"], hidden @ weights["middles"]])
    values: Matrix = np.zeros((len(lessons), WIDTH), np.float32)
    _gather(rows, indexes, values)
    inputs = {}
    for layer in LAYERS:
        inputs[layer] = np.maximum(values, 0)
        values = inputs[layer] @ weights[layer][:-1] + weights[layer][-1]

    odds = np.exp(values[:, :3].clip(-30, 30)) * lessons["can_win"]
    errors = odds / (odds @ np.ones((3, 1), np.float32)) - lessons["target"]
    slope = np.zeros_like(values)
    slope[:, :3] = errors / len(lessons)
    found: Weights = {}
    for layer in reversed(LAYERS):
        found[layer] = np.vstack([inputs[layer].T @ slope, slope.sum(axis=0)])
        slope = (slope @ weights[layer][:-1].T) * (inputs[layer] > 0)
    by_row = np.zeros_like(rows)
    _scatter(by_row, indexes, slope)
    found["stocks"] = STOCK_INPUTS.T @ by_row[:MIDDLE_ROWS]
    found["middles"] = hidden.T @ by_row[MIDDLE_ROWS:]
    found["kinds"] = middles.T @ ((by_row[MIDDLE_ROWS:] @ weights["middles"].T) * (hidden > 0))
    return found, float(np.mean(errors**2))


class Learner:
    """Adam, with a little weight decay."""

    def __init__(self, weights: Weights) -> None:
        self.weights: Weights = {name: w.astype(np.float32) for name, w in weights.items()}
        self._mean = {name: np.zeros_like(w) for name, w in self.weights.items()}
        self._square = {name: np.zeros_like(w) for name, w in self.weights.items()}
        self._steps = 0

    def learn(self, lessons: Lessons, rate: float) -> float:
        found, error = gradients(self.weights, lessons)
        self._steps += 1
        rate *= min(1, self._steps / 300)
        for name, slope in found.items():
            mean, square = self._mean[name], self._square[name]
            # The tiny terms keep idle weights clear of denormal numbers, which are slow.
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.005 * (slope * slope - square) + 1e-20
            self.weights[name] -= rate * (mean / np.sqrt(square) + 0.005 * self.weights[name])
        return error
