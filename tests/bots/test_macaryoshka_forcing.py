"""The kernel's forced wins are the readable rules' own, with none lost to its short cuts."""

from random import Random

import pytest

from service.games.macaryoshka.legality import legal_actions
from service.puzzles import forcing
from tests.rules.boards import GAME
from tests.support.engine import Table
from workers.bots.macaryoshka.kernel.forcing import winning_moves
from workers.bots.macaryoshka.kernel.moves import likeness
from workers.bots.macaryoshka.kernel.table import move_of, table_of


def last_positions(options, seed, count):
    seats = 2 if options["mode"] == "duo" else 3
    table, dice, positions = Table(GAME, seats, options, seed=str(seed)), Random(seed), []
    state = table.state
    while not state.ending:
        positions.append(position := state.position)
        action = dice.choice(GAME.legal_actions(state, position.turn))
        state = GAME.apply(state, position.turn, action, table.chance).state
    return positions[-count:]


@pytest.mark.parametrize(
    "options", [{"mode": "duo"}, {"mode": "duo", "mediums": 5}, {"mode": "yami"}]
)
def test_the_same_actions_win_within_three_turns(options):
    wins = 0
    for position in (each for seed in range(20) for each in last_positions(options, seed, 6)):
        table, legal = table_of(position), legal_actions(position)
        for seat in range(position.seats):
            kinds = {likeness(table, move) for move in winning_moves(table, seat, 3)}
            found = [a for a in legal if likeness(table, move_of(position, a)) in kinds]
            assert found == [a for a in legal if forcing.wins_with(position, a, seat, 3)]
            wins += bool(found)
    assert wins >= 20
