"""Whole-search simulations a second, over the positions of whole games."""

import numpy as np
import pyspiel

from benchmarks.arena.games import CLOCK, level, sights
from workers.bots.macaryoshka.kernel.table import table_of
from workers.bots.macaryoshka.kernel.tree import Tree
from workers.bots.macaryoshka.search import NETWORKS

SIMULATIONS = 3_000


def our_rate(mode, seed):
    tables = [table_of(sight.state) for sight in sights(mode, level("medium", None), str(seed))]
    started = CLOCK()
    made = sum(Tree(NETWORKS[mode], table, SIMULATIONS).grow(SIMULATIONS) for table in tables)
    return made / (CLOCK() - started)


def hex_rate(seed):
    game = pyspiel.load_game("hex(board_size=8)")
    playouts, state = pyspiel.RandomRolloutEvaluator(1, seed), game.new_initial_state()
    bot = pyspiel.MCTSBot(game, playouts, np.sqrt(2), SIMULATIONS, 1000, True, seed, False)
    made, started = 0, CLOCK()
    while not state.is_terminal():
        root = bot.mcts_search(state)
        made += root.explore_count
        state.apply_action(root.best_child().action)
    return made / (CLOCK() - started)
