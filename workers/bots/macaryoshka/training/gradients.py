"""How each weight should change, for the network to fit its lessons better."""

from itertools import pairwise
from typing import Annotated, Any

import numba
import numpy as np

from workers.bots.macaryoshka.kernel.compiling import compiled
from workers.bots.macaryoshka.kernel.network import (
    LAYERS,
    MIDDLE_INPUTS,
    MIDDLE_ROWS,
    PIECE_PLACE,
    ROWS,
    SHAPES,
    STACK_OF,
    STACKS,
    STOCK_INPUTS,
    WIDTH,
    Matrix,
    Weights,
)
from workers.bots.macaryoshka.training.self_play import Lessons

Floats = Annotated[Any, numba.float32[:, ::1]]
Indexes = Annotated[Any, numba.int32[:, ::1]]

# The chances ignore a shift of all the scores, so without a pull to zero they would drift.
_PULL = 1e-4


def random_weights(dice: np.random.Generator) -> Weights:
    spread = {"kinds": 0.3, "middles": 0.04, "stocks": 0.05, "scores": 0.02}
    return {
        name: dice.normal(0, spread.get(name, (2 / shape[-2]) ** 0.5), shape)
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


def _through_stack(
    weights: Weights, stack: int, lessons: Lessons, values: Matrix, found: Weights
) -> float:
    """Writes the stack's gradients to `found`, and replaces `values` with their own."""
    inputs, outputs = {}, values
    for layer in LAYERS:
        inputs[layer] = np.maximum(outputs, 0)
        outputs = inputs[layer] @ weights[layer][stack, :-1] + weights[layer][stack, -1]
    odds = np.exp(outputs[:, :3].clip(-30, 30)) * lessons["can_win"]
    errors = odds / (odds @ np.ones((3, 1), np.float32)) - lessons["target"]
    slope = _PULL * outputs
    slope[:, :3] += errors
    for layer in reversed(LAYERS):
        found[layer][stack, :-1] = inputs[layer].T @ slope
        found[layer][stack, -1] = np.ones(len(slope), np.float32) @ slope
        slope = slope @ weights[layer][stack, :-1].T
        slope *= inputs[layer] > 0
    values[:] = slope
    return float(np.sum(errors**2))


def gradients(weights: Weights, lessons: Lessons) -> tuple[Weights, float]:
    """The gradient of the summed cross-entropy, and the chances' mean squared error."""
    stacks = STACK_OF[lessons["rows"][:, PIECE_PLACE]]
    lessons = lessons.take(np.argsort(stacks, kind="stable"))
    ends = np.cumsum(np.bincount(stacks, minlength=STACKS))
    wanted = np.zeros(ROWS, np.bool_)
    wanted[:MIDDLE_ROWS] = wanted[lessons["rows"]] = True
    indexes = (np.cumsum(wanted, dtype=np.int32) - 1)[lessons["rows"]]
    middles = MIDDLE_INPUTS[wanted[MIDDLE_ROWS:]]
    hidden = np.maximum(middles @ weights["kinds"], 0)
    rows = np.concatenate([STOCK_INPUTS @ weights["stocks"], hidden @ weights["middles"]])
    values: Matrix = np.zeros((len(lessons), WIDTH), np.float32)
    _gather(rows, indexes, values)

    found: Weights = {layer: np.zeros_like(weights[layer]) for layer in LAYERS}
    error = sum(
        _through_stack(weights, stack, lessons[start:end], values[start:end], found)
        for stack, (start, end) in enumerate(pairwise([0, *ends]))
    )
    by_row = np.zeros_like(rows)
    _scatter(by_row, indexes, values)
    found["stocks"] = STOCK_INPUTS.T @ by_row[:MIDDLE_ROWS]
    found["middles"] = hidden.T @ by_row[MIDDLE_ROWS:]
    found["kinds"] = middles.T @ ((by_row[MIDDLE_ROWS:] @ weights["middles"].T) * (hidden > 0))
    return found, error / (3 * len(lessons))
