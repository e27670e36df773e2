"""Training the value network."""

import numpy as np
import pytest
from click.testing import CliRunner

from workers.bots.macaryoshka.kernel import network
from workers.bots.macaryoshka.training.__main__ import careless_openings, openings, train
from workers.bots.macaryoshka.training.gradients import gradients, random_weights
from workers.bots.macaryoshka.training.self_play import play_games


def shipped(mode):
    weights = network.read_weights(network.weights_path(mode))
    return {name: matrix.astype(np.float32) for name, matrix in weights.items()}


@pytest.fixture(scope="module")
def lessons():
    player = network.load_network(network.weights_path("duo"))
    lessons = play_games(player, player, openings("duo"), np.random.default_rng(0), 8000)
    return lessons[lessons["usable"] == 1]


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


def share_of_the_mover(lessons, careful):
    """The mean target of the seat to move, where it is the careful one, or where it is not."""
    usable = lessons[lessons["usable"] == 1]
    is_careful = (usable["rows"] == network.ODD_SEAT_ROWS + 1).any(axis=1)
    return usable["target"][is_careful == careful, 0].mean()


def test_a_response_is_learned_from_games_that_the_careful_seat_mostly_wins(tmp_path):
    model, start = tmp_path / "random.npz", network.weights_path("yami")
    asked = ["yami", "--lessons", "0.1", "--start", start, "--at-random", "--out", model]
    assert CliRunner().invoke(train, asked).exit_code == 0
    player, rivals = map(network.load_network, (network.response_path("yami"), model))
    tables, dice = careless_openings("yami", careful_seats=1), np.random.default_rng(0)
    lessons = play_games(player, rivals, tables, dice, 20_000)
    assert share_of_the_mover(lessons, True) > 0.5 > 0.25 > share_of_the_mover(lessons, False)


@pytest.mark.parametrize(
    ("asked", "told"),
    [(["yami", "--at-random"], "needs --out"), (["duo", "--against", __file__], "three players")],
)
def test_training_refuses_what_would_spoil_the_bots_own_weights(asked, told):
    result = CliRunner().invoke(train, asked)
    assert (result.exit_code, told in result.output) == (2, True)
