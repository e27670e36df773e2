"""A game played on its rules alone, in the JSON that clients speak."""

import functools
import operator

import msgspec
import pytest

from service.games.chance import Chance
from service.games.contract import IllegalAction, Resolving, Setup
from service.games.decks.built_in import built_in_decks
from service.games.shapes import Resign


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Table:
    def __init__(self, game, seats, options=None, sandbox=None, bots=(), seed="seed"):
        self.game, self.seats, self.chance = game, seats, Chance(seed)
        options = msgspec.convert(options or {}, game.shapes.options)
        sandbox = sandbox and msgspec.convert(sandbox, game.shapes.sandbox)
        deck_id = game.deck_id(options)
        deck = deck_id and built_in_decks()[deck_id]
        setup = Setup(options, seats, bots, sandbox, deck, has_bank=bool(deck))
        self.setup = msgspec.structs.replace(setup, options=game.settle(setup))
        self.events = []
        self._take(game.start(self.setup, self.chance))

    def _take(self, step):
        self.state = step.state
        self.events += step.events

    def act(self, seat, type, **fields):
        shape = functools.reduce(operator.or_, self.game.shapes.actions, Resign)
        action = msgspec.convert({"type": type, **fields}, shape)
        self._take(self.game.apply(self.state, seat, action, self.chance))

    def refusal(self, seat, type, **fields):
        with pytest.raises(IllegalAction) as refused:
            self.act(seat, type, **fields)
        return refused.value

    def expire(self, words=""):
        """Run out the time of the first question whose name holds these words."""
        name = next(question.name for question in self.status.questions if words in question.name)
        self._take(self.game.expire(self.state, name, self.chance))

    def resolve(self):
        assert isinstance(self.status, Resolving)
        self._take(self.game.resolve(self.state, self.chance))

    @property
    def status(self):
        return self.game.status(self.state)

    @property
    def waiting_for(self):
        return sorted({seat for question in self.status.questions for seat in question.seats})

    @property
    def result(self):
        return plain(self.status.result)

    def view(self, seat=None):
        questions = getattr(self.status, "questions", ())
        deadlines = {question.name: "2026-01-01T00:00:00.000Z" for question in questions}
        return plain(self.game.view(self.state, seat, deadlines))

    def legal(self, seat):
        return plain(self.game.legal_actions(self.state, seat))
