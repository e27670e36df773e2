"""Training the value network."""

import numpy as np
import pytest
from click.testing import CliRunner

from workers.bots.macaryoshka.kernel import branches, network
from workers.bots.macaryoshka.kernel.table import MOST_MOVES
from workers.bots.macaryoshka.training.__main__ import openings, train
from workers.bots.macaryoshka.training.gradients import gradients, random_weights
from workers.bots.macaryoshka.training.self_play import LESSON, play_games


def shipped(mode):
    weights = network.read_weights(network.weights_path(mode))
    return {name: matrix.astype(np.float32) for name, matrix in weights.items()}


@pytest.fixture(scope="module")
def lessons():
    player, lessons = network.load_network(network.weights_path("duo")), np.zeros(8000, LESSON)
    room = np.zeros(MOST_MOVES, branches.BRANCH)
    rolls = np.random.default_rng(0).random(len(lessons))
    count = play_games(player, openings("duo"), rolls, lessons, room, branches.room_for_lists())
    return lessons[:count][lessons["usable"][:count] == 1]


def test_the_trainer_and_the_compiled_network_judge_alike(lessons):
    # A lesson's `followed` is the compiled judgement of the next lesson's position.
    judged = lessons[1:].copy()
    for seat in range(3):
        sides = network.SIDES[judged["side"], seat]
        judged["target"][np.arange(len(judged)), sides] = lessons["followed"][:-1, seat]
    # After a draw, no nest and no new game can come in between.
    drawn = network.STACK_OF[judged["rows"][:, network.PIECE_PLACE]] > 0
    assert drawn.sum() > 1000
    assert gradients(shipped("duo"), judged[drawn])[1] < 1e-6


def test_training_from_nothing_brings_the_network_closer_to_a_good_one(lessons, tmp_path):
    out = tmp_path / "duo.npz"
    result = CliRunner().invoke(train, ["duo", "--lessons", "0.6", "--rate", "0.03", "--out", out])
    assert result.exit_code == 0
    errors = [
        gradients({name: matrix.astype(np.float32) for name, matrix in weights.items()}, lessons)[1]
        for weights in (random_weights(np.random.default_rng(0)), network.read_weights(out))
    ]
    assert errors[1] < 0.8 * errors[0]
