"""The search's assessments, on the rules alone."""

from random import Random

import pytest
from msgspec.structs import replace

from service.games.chance import Chance
from service.games.macaryoshka.actions import Draw, Place
from service.games.macaryoshka.board import SEATS
from service.games.macaryoshka.turns import State
from service.puzzles import repository
from service.reviews.arithmetic import Move, review_of
from tests.rules.boards import GAME, table_at
from tests.support.engine import Table
from workers.bots.macaryoshka.analysis import Analysis

MIDDLE_GAME = "A pm.. P(pm) l... ....\nB M(mm) ll.. mp.. p...\nC m... pp.. .... ...."


def step_of(analysis, before, action, chance=None):
    seat = before.position.turn
    after = GAME.apply(before, seat, action, chance or Chance("seed")).state
    return Move(0, seat, action, analysis.assess(before, seat, action, after)), after


@pytest.mark.parametrize("mode", SEATS)
def test_a_random_game_adds_up_to_its_outcome(mode):
    table, dice = Table(GAME, SEATS[mode], {"mode": mode}), Random(mode)
    analysis, state, moves = Analysis(mode), table.state, []
    while not state.ending:
        legal = GAME.legal_actions(state, state.position.turn)
        move, state = step_of(analysis, state, dice.choice(legal), table.chance)
        assert move.assessment.best in legal
        assert move.loss >= 0
        assert sum(move.assessment.after_draw) == pytest.approx(1, abs=1e-4)
        moves.append(move)
    review = review_of(analysis.chances(table.state), moves)
    winners = GAME.resolve(state, table.chance).state.result.winners
    for seat, start in zip(review.seats, review.win_chances_at_start, strict=True):
        total = start + seat.luck - seat.loss + seat.gifts + seat.drift
        assert total == pytest.approx(int(seat.seat in winners), abs=1e-3)
        assert abs(seat.drift) < seat.loss


def test_luck_is_zero_over_all_that_the_bag_might_give():
    before, analysis = table_at(MIDDLE_GAME, mode="duo", in_hand=1).state, Analysis("duo")
    lucks = {}
    for colour in before.position.bag:
        found = step_of(analysis, replace(before, scripted=(colour,)), Draw())[0].assessment
        lucks[colour] = found.after_draw[0] - found.after_action[0]
    assert lucks["pink"] > 0.01
    mean = sum(lucks[colour] * count for colour, count in before.position.bag.items())
    assert mean == pytest.approx(0, abs=1e-9)


def test_in_every_puzzle_the_win_is_best_and_throwing_it_away_is_marked():
    """A move that is no solution may still win by force later on, and then nothing is lost."""
    dice, marked = Random(1), 0
    puzzles = dice.sample(list(repository.by_id().values()), 150)
    for solved in puzzles:
        before, analysis = State(solved.puzzle.position), Analysis("duo")
        right, _ = step_of(analysis, before, solved.solution[0])
        assert (right.loss, right.assessment.missed_win) == (0, False)
        others = [a for a in GAME.legal_actions(before, 0) if a not in solved.solution]
        wrong, _ = step_of(analysis, before, dice.choice(others))
        (step,) = review_of((1, 0), [wrong]).steps
        if wrong.assessment.after_action[0] < 1 and step.loss:
            assert step.missed_win
            assert step.verdict in ("mistake", "blunder")
            marked += 1
    assert marked > 0.9 * len(puzzles)


def test_a_placement_that_is_like_every_other_is_forced():
    move, _ = step_of(Analysis("yami"), table_at(drawn="m").state, Place("mint", "C2", 3))
    assert (move.assessment.forced, move.assessment.best) == (True, Place("mint", "C2", 3))
