"""Gradient descent by SOAP: Adam, run along the principal axes of each matrix's gradients."""

import numpy as np

from workers.bots.macaryoshka.kernel.network import Matrix, Weights
from workers.bots.macaryoshka.training.gradients import gradients
from workers.bots.macaryoshka.training.self_play import Lessons

_STEPS_BETWEEN_AXES, _WARM_UP_STEPS, _DECAY = 40, 200, 0.005
_TINY = 1e-20  # Keeps idle weights clear of denormal numbers, which are slow.


class _Descent:
    """What is remembered of one matrix's gradients."""

    def __init__(self, matrix: Matrix) -> None:
        self._mean, self._square = np.zeros_like(matrix), np.zeros_like(matrix)
        self._spreads = [side @ side.mT for side in (self._mean, self._mean.mT)]
        self._axes: list[Matrix] = []

    def direction(self, slope: Matrix, step: int) -> Matrix:
        if step % 4 == 0:
            for spread, side in zip(self._spreads, (slope, slope.mT), strict=True):
                spread += 0.02 * (side @ side.mT - spread) + _TINY
        if step % _STEPS_BETWEEN_AXES == 0:
            self._axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        left, right = self._axes
        self._mean += 0.1 * (slope - self._mean) + _TINY
        turned = left.mT @ slope @ right
        self._square += max(0.02, 1 / (step + 1)) * (turned**2 - self._square) + _TINY
        # Without the floor, an axis that has only rounding errors would move as fast as any.
        size = np.sqrt(self._square + 1e-6 * self._square.mean())
        scaled = (left.mT @ self._mean @ right / size).clip(-1, 1)
        direction: Matrix = left @ scaled @ right.mT
        return direction


class Learner:
    def __init__(self, weights: Weights) -> None:
        self.weights: Weights = {name: w.astype(np.float32) for name, w in weights.items()}
        self._descents = {name: _Descent(matrix) for name, matrix in self.weights.items()}
        self._steps = 0

    def learn(self, lessons: Lessons, rate: float) -> float:
        """One step. Returns the mean squared error before it."""
        slopes, error = gradients(self.weights, lessons)
        rate *= min(1, (self._steps + 1) / _WARM_UP_STEPS)
        for name, matrix in self.weights.items():
            direction = self._descents[name].direction(slopes[name], self._steps)
            matrix -= rate * (direction + _DECAY * matrix)
        self._steps += 1
        return error
