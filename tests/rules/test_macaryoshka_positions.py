"""The sandbox's position reader."""

import copy
import random

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from service.games.contract import BadSetup, Waiting
from tests.rules.boards import COLOURS, GAME, board, position, table_from
from tests.support.engine import Table, bad_setup

FULL = "pml. pml. pml. pml."
HAND = {"small": 0, "medium": 6, "large": 2}
HANDS = dict.fromkeys(COLOURS, HAND)
VARIANTS = [{"mode": "yume"}, {"mode": "yami"}, {"mode": "duo"}, {"mode": "duo", "mediums": 5}]
seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (position(phase="over"), "phase `place`"),
        (position(growing={"area": "A1", "colour": "pink"}), "nothing growing"),
        (position(colours=["pink", "pink", "mint"]), "must each name pink, mint and lemon"),
        (position(bag={"pink": 15}), "must each name pink, mint and lemon"),
        (position(mode="duo", turn=2), "seats from 0 to 1"),
        (position(mode="duo", first=2), "seats from 0 to 1"),
        (position("A PINK P(pp) P(pp)\nA m..."), "A1 is under a large"),
        (position("A P(pp)\nA m..."), "A1 is under a medium"),
        (position(smalls={"A1": [None] * 4}), "Leave empty areas out"),
        (position("A p.pp"), "A1 would already have grown"),
        (position("A pmlp"), "A1 would already have grown"),
        (position("A P(pp) P(pp) P(pp)"), "A would already have grown"),
        (position("A P(mm)"), "pink piece cannot hold two mint"),
        (position("A PINK M(mm) M(mm)"), "pink piece cannot hold two mint"),
        (position("A PINK P(pp) P(pp)\nB PINK P(pp) P(pp)"), "two pink larges"),
        (position(in_hand=4), "starts with 3 smalls"),
        (position() | board("A p..."), "16 pink smalls in all, and there must be 15"),
        (position(hands=HANDS | {"mint": HAND | {"medium": 5}}), "5 mint mediums"),
        (position(hands=HANDS | {"mint": HAND | {"large": 1}}), "1 mint larges"),
        (position(drawn="pm"), "at most one `drawn`"),
        (position("A p...", used=["A"]), "no `used`"),
        (position(f"A {FULL}\nB {FULL}\nC {FULL}\nD pml. pml. pml."), "no small to place"),
        (position(mode="yume"), "`drawn` cannot be empty"),
        (position("A P(pp)", "yume", "pml"), "at most 2 piece"),
        (position("A PINK P(pp) P(pp)", "yume", "pm"), "at most 1 piece"),
        (position("A p...", "yume", "p", used=["A", "A"]), "different middle area"),
        (position("A p...", "yume", "p", used=["B"]), "B is in `used`, so it cannot be empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_position_is_refused_with_its_fault(start, message):
    refusal = bad_setup(table_from, start)
    assert refusal.field == "sandbox.position"
    assert message in str(refusal)


@pytest.mark.parametrize(
    ("seats", "options"),
    [(2, {}), (3, {"mode": "yume"}), (3, {"first": 1}), (3, {"colours": COLOURS[::-1]})],
)
def test_a_position_must_agree_with_the_seats_and_the_options(seats, options):
    refusal = bad_setup(Table, GAME, seats, options, {"position": position()})
    assert refusal.field == "sandbox.position"


def reachable(variant, seed):
    """Every position in phase `place` of one random game."""
    dice = random.Random(seed)
    table = Table(GAME, 2 if variant["mode"] == "duo" else 3, variant, seed=str(seed))
    while isinstance(table.status, Waiting):
        (seat,) = table.waiting_for
        if table.view()["phase"] == "place":
            yield table.view()
        legal = table.legal(seat)
        table.act(seat, **(legal[0] if dice.random() < 0.3 else dice.choice(legal)))


@settings(seeded, max_examples=40)
@given(st.sampled_from(VARIANTS), st.integers(0, 10**6))
def test_every_reachable_position_is_accepted_as_it_stands(variant, seed):
    for start in reachable(variant, seed):
        assert table_from(start, variant).view() == start


def _places(node):
    """Every container in a JSON value, with each of its keys."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


@pytest.fixture(scope="module")
def positions():
    return [(variant, start) for variant in VARIANTS for start in reachable(variant, 0)]


WORDS = st.sampled_from([*COLOURS, "A", "D", "A1", "D4", "yume", "yami", "duo", "nest"])
LEAVES = st.none() | st.integers(-1, 17) | WORDS
JUNK = LEAVES | st.floats() | st.text(max_size=3) | st.lists(LEAVES, max_size=5)


@settings(seeded, max_examples=500)
@given(st.data())
def test_a_changed_position_is_refused_or_can_be_played_on(positions, data):
    variant, start = copy.deepcopy(positions[data.draw(st.integers(0, len(positions) - 1))])
    for _ in range(data.draw(st.integers(1, 3))):
        places = list(_places(start))
        node, key = places[data.draw(st.integers(0, len(places) - 1))]
        # Swapping like for like keeps the shape, and so gets past the decoder to the rules.
        alike = [(other, at) for other, at in places if type(other[at]) is type(node[key])]
        other, at = alike[data.draw(st.integers(0, len(alike) - 1))]
        match data.draw(st.sampled_from(["swap", "swap", "swap", "junk", "drop"])):
            case "swap":
                node[key], other[at] = copy.deepcopy((other[at], node[key]))
            case "junk":
                node[key] = data.draw(JUNK)
            case "drop":
                del node[key]
    try:
        table = Table(GAME, 2 if variant["mode"] == "duo" else 3, variant, {"position": start})
    except (msgspec.ValidationError, BadSetup):
        return
    while isinstance(table.status, Waiting):
        (seat,) = table.waiting_for
        assert table.legal(seat)
        table.act(seat, **table.legal(seat)[-1])
