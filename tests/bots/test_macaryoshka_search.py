"""The search's figures, against exact ones worked out on the readable rules."""

import random
from fractions import Fraction

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from service.games.macaryoshka import legality, placement
from service.games.macaryoshka.actions import Nest, Place
from service.games.macaryoshka.board import SEATS, Position
from service.games.macaryoshka.ending import ending_of, result_of
from tests.rules.boards import GAME, position
from tests.support.engine import Table
from workers.bots.macaryoshka import search
from workers.bots.macaryoshka.kernel import tree
from workers.bots.macaryoshka.kernel.table import table_of


class TooLong(Exception):
    pass


class Solver:
    """Seat 0's exact chance in `duo`, by trying everything."""

    def __init__(self, most_positions):
        self._known, self._most = {}, most_positions

    def chance(self, at):
        key = table_of(at).tobytes()
        if key not in self._known:
            if len(self._known) > self._most:
                raise TooLong
            chances = [self.chance_after(at, action) for action in legality.legal_actions(at)]
            self._known[key] = min(chances) if at.turn else max(chances)
        return self._known[key]

    def chance_after(self, at, action):
        if isinstance(action, Place):
            after, ending = placement.place(at, action, [])
            if ending:
                return Fraction(result_of(after, ending, ()).winners == (0,))
        elif isinstance(action, Nest):
            after = placement.nest(at, action, [])
        else:
            return sum(
                Fraction(count, sum(at.bag.values()))
                * self.chance(replace(at, drawn=(colour,), bag={**at.bag, colour: count - 1}))
                for colour, count in at.bag.items()
                if count
            )
        return self.chance(after if after.growing else replace(after, turn=after.next_seat))


def long_game(mode, seed):
    """The positions of a random game whose end is put off."""
    dice, table = random.Random(seed), Table(GAME, SEATS[mode], {"mode": mode}, seed=str(seed))
    while not table.state.ending:
        at = table.state.position
        yield at
        legal = legality.legal_actions(at)
        quiet = [a for a in legal if not (isinstance(a, Place) and ending_of(at, a.colour, a.area))]
        action = dice.choice(quiet or legal)
        table.state = GAME.apply(table.state, at.turn, action, table.chance).state


def test_a_proven_chance_is_the_exact_one():
    exact_chances = []
    for seed in range(25):
        solver = Solver(most_positions=400)
        for at in reversed([*long_game("duo", seed)]):
            try:
                solver.chance(at)
            except TooLong:
                break
            prospects = search.prospects(at, legality.legal_actions(at), (), 5000)
            best = max(prospects, key=lambda each: (each.chances[at.turn], each.proven))
            if best.proven:
                assert best.chances[0] == pytest.approx(solver.chance(at), abs=1e-6)
            for prospect in (each for each in prospects if each.proven):
                exact_chances.append(solver.chance_after(at, prospect.action))
                assert prospect.chances[0] == pytest.approx(exact_chances[-1], abs=1e-6)
    assert {0, 1} < set(exact_chances)
    assert len(set(exact_chances)) > 50


@pytest.mark.parametrize("mode", SEATS)
def test_the_seats_chances_add_up_to_one_and_a_resigned_seat_has_none(mode):
    resigned = (1,) if SEATS[mode] == 3 else ()
    for at in long_game(mode, 1):
        for prospect in search.prospects(at, legality.legal_actions(at, resigned), resigned, 200):
            assert sum(prospect.chances) == pytest.approx(1, abs=1e-5)
            assert prospect.chances[1 if resigned else 2] == 0


def key_at(text, **fields):
    return tree.key_of(table_of(msgspec.convert(position(text, **fields), Position)))


def test_positions_share_a_node_whatever_their_areas_are_called():
    assert key_at("A pm.. l... .... ....\nB P(pm) .... .... ....") == key_at(
        "C .... .... P(pm) ....\nD .... l... .... .mp."
    )


def test_positions_that_differ_do_not_share_a_node():
    text = "A pm.. l... .... ....\nB P(pm) .... .... ...."
    keys = [
        key_at(text),
        key_at(text, turn=1),
        key_at(text, drawn="p"),
        key_at(text, in_hand=1),
        key_at(text, used=["A"]),
        key_at(text, used=["B"]),
        key_at(text.replace("P(pm)", "M(pm)")),
        key_at("A pm.. .... .... ....\nB P(pm) l... .... ...."),
        key_at("A pl.. m... .... ....\nB P(pm) .... .... ...."),
    ]
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize("mode", SEATS)
def test_a_search_stops_when_its_room_is_used_up(mode):
    for at in [*long_game(mode, 2)][:30:3]:
        growing = tree.Tree(search.NETWORKS[mode], table_of(at), room=50)
        assert 0 < growing.grow(10_000) < 10_000
        assert growing.grow(10_000) == 0
        assert np.allclose(growing.branches["chances"].sum(axis=1), 1)
