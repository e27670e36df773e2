"""What every game must keep to, whatever is played."""

import functools
import operator
from collections import defaultdict

import msgspec
import pytest

from service.games.chance import Chance
from service.games.contract import Finished, IllegalAction, Waiting, Whisper
from service.games.sealed import encode
from service.games.shapes import Resigned
from tests.rules.random_moves import make, random_moves
from tests.rules.subjects import ALL_GAMES, SUBJECTS
from tests.support.engine import DEADLINE, Table, plain, stored

SEEDS_A_SETUP = 12


@pytest.mark.parametrize("game", ALL_GAMES.values(), ids=ALL_GAMES)
def test_random_play_keeps_to_the_contract(game):
    subject, taken, told = SUBJECTS[game.id], set(), set()
    for number, setup in enumerate(subject.setups * SEEDS_A_SETUP):
        table, moves, listed = Table(game, **setup, seed=str(number)), [], []
        for move in random_moves(table, number):
            check_nobody_is_stuck(table)
            listed = check_listed_actions(table, subject, listed)
            make(table, move)
            moves.append(move)
            subject.check_pieces(table)
            check_secrets(table, subject)
        check_ending(table)
        told |= check_events(table)
        taken |= {move[2]["type"] for move in moves if move[0] == "act"}

        replay = Table(game, **setup, seed=str(number))
        for move in moves:
            make(replay, move)
        assert (replay.state, replay.events) == (table.state, table.events)
    assert taken >= {action.__struct_config__.tag for action in game.shapes.actions}
    assert told >= set(game.shapes.events)


def check_nobody_is_stuck(table):
    if isinstance(table.status, Waiting):
        assert table.waiting_for or table.status.referrals
        assert all(table.legal(seat) for seat in table.waiting_for)
        assert len({question.name for question in table.questions}) == len(table.questions)


def check_listed_actions(table, subject, earlier):
    """Each is accepted. One listed for another seat, or a move ago, and not now, is refused."""
    game, state = table.game, table.state
    before = msgspec.msgpack.encode(state)
    listed = [game.legal_actions(state, seat) for seat in range(table.seats)]
    everybodys = [action for actions in listed for action in actions]
    for seat, actions in enumerate(listed):
        for action in actions:
            game.apply(state, seat, action, Chance("trial"))
        for action in {*everybodys, *earlier} - {*actions}:
            if action.__struct_config__.tag not in subject.templates:
                with pytest.raises(IllegalAction):
                    game.apply(state, seat, action, Chance("trial"))
    assert msgspec.msgpack.encode(state) == before
    return everybodys


def check_secrets(table, subject):
    game, deadlines = table.game, defaultdict(lambda: DEADLINE)
    for seat in (*range(table.seats), None):
        disguised = subject.disguise(table.state, seat)
        assert disguised != table.state
        view = game.view(table.state, seat, deadlines)
        assert game.view(disguised, seat, deadlines) == view
        assert game.status(disguised) == table.status
        if seat is not None:
            assert game.legal_actions(disguised, seat) == game.legal_actions(table.state, seat)
    assert plain(msgspec.json.decode(encode(view), type=game.shapes.view)) == plain(view)


def check_ending(table):
    assert not any(table.legal(seat) for seat in range(table.seats))
    if isinstance(table.status, Finished):
        result = table.status.result
        assert stored(result, table.game.shapes.result) == result
        gone = {event["seat"] for event in table.told(type="resigned")}
        assert result.winners
        assert set(result.winners) <= set(range(table.seats)) - gone


def check_events(table):
    """Each has a declared shape, and so has each cover. Returns the shapes that were used."""
    shape = functools.reduce(operator.or_, table.game.shapes.events, Resigned)
    events = []
    for each in table.events:
        if isinstance(each, Whisper):
            assert plain(each.event) != plain(each.cover)
        events += each[1:] if isinstance(each, Whisper) else [each]
    assert stored(events, list[shape]) == events
    return set(map(type, events))
