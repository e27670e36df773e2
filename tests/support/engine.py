"""A game played on its rules alone, in the JSON that clients speak."""

import functools
import operator
from collections import defaultdict

import msgspec
import pytest

from service.games.chance import Chance
from service.games.contract import BadSetup, IllegalAction, Resolving, Ruling, Setup, Whisper
from service.games.decks.built_in import built_in_decks
from service.games.sealed import encode
from service.games.shapes import Resign

DEADLINE = "2026-01-01T00:00:00.000Z"


def plain(value):
    return msgspec.json.decode(encode(value))


def stored(value, shape):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=shape)


@functools.cache
def _any_action(game):
    return functools.reduce(operator.or_, game.shapes.actions, Resign)


def bad_setup(make_table, *args, **kwargs):
    with pytest.raises(BadSetup) as refused:
        make_table(*args, **kwargs)
    return refused.value


class Table:
    """`deck` stands for the one that the options name. Every step goes through storage."""

    def __init__(self, game, seats, options=None, sandbox=None, bots=(), seed="seed", deck=None):
        self.game, self.seats, self.chance = game, seats, Chance(seed)
        options = game.for_new_match(msgspec.convert(options or {}, game.shapes.options))
        sandbox = msgspec.convert(sandbox, game.shapes.sandbox | None)
        if deck is None and (deck_id := game.deck_id(options)):
            deck = built_in_decks()[deck_id]
        setup = Setup(options, seats, bots, sandbox, deck, has_bank=bool(deck and deck.has_bank))
        self.setup = msgspec.structs.replace(setup, options=game.settle(setup))
        self.events = []
        self._take(game.start(self.setup, self.chance))

    def _take(self, step):
        self.state = stored(step.state, self.game.shapes.state)
        assert self.state == step.state
        self.events += step.events

    def act(self, seat, /, type, **fields):
        action = msgspec.convert({"type": type, **fields}, _any_action(self.game))
        self._take(self.game.apply(self.state, seat, action, self.chance))

    def refusal(self, seat, /, type, **fields):
        with pytest.raises(IllegalAction) as refused:
            self.act(seat, type, **fields)
        return refused.value

    def rule(self, entry, accept, umpire=None, **more):
        ruling = Ruling(umpire or self.setup.options.umpire, entry, accept, **more)
        self._take(self.game.rule(self.state, ruling))

    def expire(self, words=""):
        """Run out the time of the first timed question whose name holds these words."""
        name = next(name for name in self.timers if words in name)
        self._take(self.game.expire(self.state, name, self.chance))
        assert name not in self.timers

    def resolve(self):
        assert isinstance(self.status, Resolving)
        self._take(self.game.resolve(self.state, self.chance))

    @property
    def status(self):
        return self.game.status(self.state)

    @property
    def questions(self):
        return getattr(self.status, "questions", ())

    @property
    def timers(self):
        return {question.name: question.seconds for question in self.questions if question.seconds}

    @property
    def waiting_for(self):
        return sorted({seat for question in self.questions for seat in question.seats})

    @property
    def result(self):
        return plain(self.status.result)

    def view(self, seat=None):
        return plain(self.game.view(self.state, seat, defaultdict(lambda: DEADLINE)))

    def legal(self, seat):
        return plain(self.game.legal_actions(self.state, seat))

    def told(self, seat=None, type=None):
        """The events so far, or those of one type, as a seat or a spectator sees them."""
        seen = plain(
            [
                (each.event if each.seat == seat else each.cover)
                if isinstance(each, Whisper)
                else each
                for each in self.events
            ]
        )
        return [event for event in seen if type in (None, event["type"])]
