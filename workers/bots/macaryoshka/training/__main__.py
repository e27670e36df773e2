"""Train one mode's network: `python -m workers.bots.macaryoshka.training duo --lessons 100`."""

from pathlib import Path

import click
import numpy as np

from service.games.chance import Chance
from service.games.contract import Setup
from service.games.macaryoshka.board import SEATS, ModeName
from service.games.macaryoshka.game import Macaryoshka
from service.games.macaryoshka.options import MacaryoshkaOptions, MacaryoshkaSetup
from workers.bots.macaryoshka.kernel import branches, network
from workers.bots.macaryoshka.kernel.table import MOST_MOVES, TABLE, Tables, table_of
from workers.bots.macaryoshka.training.gradients import random_weights
from workers.bots.macaryoshka.training.learner import Learner
from workers.bots.macaryoshka.training.self_play import LESSON, play_games

_ROUND, _BATCH = 131_072, 4096


def openings(mode: ModeName) -> Tables:
    """Starting tables, some with five mediums or a resigned seat."""
    game, seats, tables = Macaryoshka(), SEATS[mode], np.zeros(4096, TABLE)
    for number in range(len(tables)):
        mediums = 5 if mode == "duo" and number % 4 == 0 else 6
        setup: MacaryoshkaSetup = Setup(MacaryoshkaOptions(mode, mediums=mediums), seats)
        state = game.start(Setup(game.settle(setup), seats), Chance(str(number))).state
        resigned = (number % 3,) if seats == 3 and number % 16 == 0 else ()
        tables[number] = table_of(state.position, resigned)
    return tables


@click.command()
@click.argument("mode", type=click.Choice(list(SEATS)))
@click.option("--lessons", "millions", default=100.0, help="Positions to learn from, in millions.")
@click.option("--rate", default=0.003, help="The learning rate, which falls evenly to zero.")
@click.option(
    "--start", type=click.Path(exists=True, path_type=Path), help="Weights to go on from."
)
@click.option("--out", type=click.Path(path_type=Path), help="By default, the bot's own weights.")
@click.option("--seed", default=0)
def train(
    mode: ModeName, millions: float, rate: float, start: Path | None, out: Path | None, seed: int
) -> None:
    """Train a mode's value network by self-play."""
    dice = np.random.default_rng(seed)
    learner = Learner(network.read_weights(start) if start else random_weights(dice))
    player, tables, lessons = network.blank_network(), openings(mode), np.zeros(_ROUND, LESSON)
    room, lists = np.zeros(MOST_MOVES, branches.BRANCH), branches.room_for_lists()
    rounds = max(1, round(millions * 1e6 / _ROUND))
    for done in range(rounds):
        network.fill(player, learner.weights)
        shuffled = tables.take(dice.permutation(len(tables)))
        count = play_games(player, shuffled, dice.random(_ROUND), lessons, room, lists)
        order = dice.permutation(np.flatnonzero(lessons["usable"][:count]))
        errors = [
            learner.learn(lessons.take(batch), rate * (1 - done / rounds))
            for batch in np.array_split(order, len(order) // _BATCH)
        ]
        if done % 50 == 0:
            click.echo(f"{done / rounds:4.0%}  error {np.mean(errors) ** 0.5:.4f}", err=True)
    network.write_weights(out or network.weights_path(mode), learner.weights)


if __name__ == "__main__":
    train()
