"""Games between players, refereed by the service's own rules."""

import time
from random import Random

from service.games.chance import Chance
from service.games.contract import Setup
from service.games.macaryoshka import turns
from service.games.macaryoshka.board import SEATS
from service.games.macaryoshka.game import Macaryoshka
from service.games.macaryoshka.options import MacaryoshkaOptions
from workers.bots.contract import Effort, Sight
from workers.bots.macaryoshka.player import MacaryoshkaBot

GAME = Macaryoshka()
# Processor time, so that a busy machine takes nothing from either side.
CLOCK = time.thread_time


def level(name, seconds):
    """A player is a function of a sight and a seed, which gives an action."""
    bot = MacaryoshkaBot(CLOCK)
    bot.warm()
    return lambda sight, dice: bot.choose(sight, Effort(name, dice, seconds))


def at_random(sight, dice):
    return Random(f"{dice} {sight.state}").choice(sight.legal_actions)


class Timed:
    """A player, with the time that it has spent."""

    def __init__(self, player):
        self._player, self._seconds, self._decisions = player, 0.0, 0

    def __call__(self, sight, dice):
        started = CLOCK()
        action = self._player(sight, dice)
        self._seconds += CLOCK() - started
        self._decisions += 1
        return action

    @property
    def milliseconds(self):
        return 1000 * self._seconds / self._decisions


def steps(mode, players, seed):
    """Yield each action of a game, with the states before and after it."""
    chance, seats = Chance(seed), SEATS[mode]
    options = GAME.settle(Setup(MacaryoshkaOptions(mode), seats))
    state = GAME.start(Setup(options, seats), chance).state
    dice = Chance(f"{seed} dice")
    rolls = [dice.below(2**63) for _ in players]
    while not state.ending:
        before, seat = state, state.position.turn
        legal = GAME.legal_actions(state, seat)
        sight = Sight(seat, options, GAME.view(state, seat, {}), legal)
        action = legal[0] if len(legal) == 1 else players[seat](sight, rolls[seat])
        state = GAME.apply(state, seat, action, chance).state
        yield before, action, state


def winner(mode, players, seed):
    *_, (_, _, last) = steps(mode, players, seed)
    return turns.rank(last).result.winners[0]


def wins(mode, player, rival, game, seed):
    """Whether the player wins this game of a series. Its seat rotates from game to game."""
    seat = game % SEATS[mode]
    players = [player if each == seat else rival for each in range(SEATS[mode])]
    return winner(mode, players, f"{seed} {mode} {game}") == seat


def sights(mode, player, seed):
    """Every decision of one game that the player plays against itself."""
    seen = []

    def watched(sight, dice):
        seen.append(sight)
        return player(sight, dice)

    winner(mode, [watched] * SEATS[mode], seed)
    return seen
