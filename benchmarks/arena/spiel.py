"""OpenSpiel's C++ `MCTSBot`, playing Macaryoshka through a Python game.

The game wraps the compiled rules and lists alike moves once, which is as quick and as narrow as a
Python game can be made.
"""

import numpy as np
import pyspiel

from benchmarks.arena.flat import action_for, distinct_moves
from benchmarks.arena.games import CLOCK
from workers.bots.macaryoshka.kernel.branches import advance
from workers.bots.macaryoshka.kernel.moves import ways_to_draw
from workers.bots.macaryoshka.kernel.table import COVER, DRAWING, LONGEST_GAME, OVER, table_of

_KIND = pyspiel.GameType(
    short_name="macaryoshka",
    long_name="Macaryoshka",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.CONSTANT_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=3,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)


class _Game(pyspiel.Game):
    def __init__(self, seats):
        facts = pyspiel.GameInfo(
            num_distinct_actions=COVER,
            max_chance_outcomes=COVER,
            num_players=seats,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=LONGEST_GAME,
        )
        super().__init__(_KIND, facts, {})

    def new_initial_state(self):
        return _State(self)


class _State(pyspiel.State):
    """A clone starts as a new state, and then gets a deep copy of every attribute."""

    def set_table(self, table):
        self._table = table
        phase = int(table["phase"])
        self._player = _NOT_SEATS.get(phase) or int(table["turn"])

    def current_player(self):
        return self._player

    def is_terminal(self):
        return self._player == _NOT_SEATS[OVER]

    def _legal_actions(self, player):
        return sorted(distinct_moves(self._table).tolist())

    def chance_outcomes(self):
        heaps = self._legal_actions(None)
        ways = [ways_to_draw(self._table, heap) for heap in heaps]
        total = sum(ways)
        return [(heap, count / total) for heap, count in zip(heaps, ways, strict=True)]

    def _apply_action(self, move):
        advance(self._table, move)
        self.set_table(self._table)

    def returns(self):
        winner = self._table["winner"] if self.is_terminal() else None
        return [float(seat == winner) for seat in range(self._table["seats"])]


_NOT_SEATS = {DRAWING: int(pyspiel.PlayerId.CHANCE), OVER: int(pyspiel.PlayerId.TERMINAL)}


def mcts_bot(game, simulations, seed):
    """One random playout a simulation, with the solver on."""
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, playouts, np.sqrt(2), simulations, 1000, True, seed, False)


class OpenSpiel:
    """Its own time limit is by the wall clock, so it gets the simulations that fill the budget."""

    def __init__(self, seconds):
        self._games = {seats: _Game(seats) for seats in (2, 3)}
        self._seconds, self._unspent, self._cost = seconds, 0.0, 0.001
        self._simulations = self._searches = 0

    def __call__(self, sight, dice):
        started, table = CLOCK(), table_of(sight.state)
        if len(moves := distinct_moves(table)) == 1:
            return action_for(sight, moves[0])
        game = self._games[sight.state.seats]
        state = game.new_initial_state()
        state.set_table(table)
        # A game's first search follows the last game's cheapest, hence the floor on the cost.
        early = not sight.state.mediums and not sight.state.larges
        cost = max(self._cost, 0.0003) if early else self._cost
        wanted = max(2, round((self._seconds + self._unspent / 20) / cost))
        root = mcts_bot(game, wanted, (dice + self._searches) % 2**31).mcts_search(state)
        spent = CLOCK() - started
        self._cost = spent / root.explore_count
        if not root.outcome:
            self._unspent += self._seconds - spent
        self._simulations += root.explore_count
        self._searches += 1
        return action_for(sight, root.best_child().action)

    def __str__(self):
        return f"OpenSpiel `MCTSBot` ({self._simulations / self._searches:,.0f} simulations)"
