"""Train one mode's network: `python -m workers.bots.macaryoshka.training duo --lessons 100`."""

from pathlib import Path

import click
import numpy as np

from service.games.chance import Chance
from service.games.contract import Setup
from service.games.macaryoshka.board import SEATS, ModeName
from service.games.macaryoshka.game import Macaryoshka
from service.games.macaryoshka.options import MacaryoshkaOptions, MacaryoshkaSetup
from workers.bots.macaryoshka.kernel import network
from workers.bots.macaryoshka.kernel.table import EVERY_SEAT, TABLE, Tables, table_of
from workers.bots.macaryoshka.training.gradients import random_weights
from workers.bots.macaryoshka.training.learner import Learner
from workers.bots.macaryoshka.training.self_play import play_games

_ROUND, _BATCH = 131_072, 4096
_WEIGHTS = click.Path(exists=True, dir_okay=False, path_type=Path)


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


def careless_openings(mode: ModeName, careful_seats: int) -> Tables:
    """Starting tables at which one seat plays well, or none."""
    tables = openings(mode)
    tables["resigned"] = 0
    tables["careless"] = EVERY_SEAT - (careful_seats << np.arange(len(tables)) % 3)
    return tables


@click.command()
@click.argument("mode", type=click.Choice(list(SEATS)))
@click.option("--lessons", "millions", default=100.0, help="Positions to learn from, in millions.")
@click.option("--rate", default=0.003, help="The learning rate, which falls evenly to zero.")
@click.option("--start", type=_WEIGHTS, help="Weights to go on from.")
@click.option("--out", type=click.Path(path_type=Path), help="By default, the bot's own weights.")
@click.option("--seed", default=0)
@click.option("--at-random", is_flag=True, help="Learn the chances of random play. Needs --out.")
@click.option("--against", type=_WEIGHTS, help="Learn a response to two rivals with these weights.")
def train(
    mode: ModeName,
    millions: float,
    rate: float,
    start: Path | None,
    out: Path | None,
    seed: int,
    at_random: bool,
    against: Path | None,
) -> None:
    """Train a mode's value network by self-play, or its response network."""
    if at_random and (against or not out):
        raise click.UsageError("--at-random needs --out, and does not go with --against.")
    if (at_random or against) and SEATS[mode] != 3:
        raise click.UsageError("Only the modes for three players have a response network.")
    dice = np.random.default_rng(seed)
    learner = Learner(network.read_weights(start) if start else random_weights(dice))
    player = network.blank_network()
    model = network.load_network(against) if against else player
    tables = (
        careless_openings(mode, 1 if against else 0) if at_random or against else openings(mode)
    )
    rounds = max(1, round(millions * 1e6 / _ROUND))
    for done in range(rounds):
        network.fill(player, learner.weights)
        shuffled = tables.take(dice.permutation(len(tables)))
        lessons = play_games(player, model, shuffled, dice, _ROUND)
        order = dice.permutation(np.flatnonzero(lessons["usable"]))
        errors = [
            learner.learn(lessons.take(batch), rate * (1 - done / rounds))
            for batch in np.array_split(order, len(order) // _BATCH)
        ]
        if done % 50 == 0:
            click.echo(f"{done / rounds:4.0%}  error {np.mean(errors) ** 0.5:.4f}", err=True)
    own = network.response_path(mode) if against else network.weights_path(mode)
    network.write_weights(out or own, learner.weights)


if __name__ == "__main__":
    train()
