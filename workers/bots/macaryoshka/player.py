"""The Macaryoshka bot, as a worker sees it."""

from service.games.macaryoshka.board import Position
from service.games.macaryoshka.options import MacaryoshkaOptions
from service.games.shapes import Action
from workers.bots.contract import Bot, Effort, Sight
from workers.bots.macaryoshka import glance

MacaryoshkaSight = Sight[MacaryoshkaOptions, Position]


class MacaryoshkaBot(Bot[MacaryoshkaOptions, Position]):
    def choose(self, sight: MacaryoshkaSight, effort: Effort) -> Action:
        return self.rank(sight, effort)[0][0]

    def rank(self, sight: MacaryoshkaSight, effort: Effort) -> list[tuple[Action, float]]:
        chances = [
            (action, glance.win_chance(sight.state, action, sight.resigned))
            for action in sight.legal_actions
        ]
        return sorted(chances, key=lambda pair: -pair[1])


BOT = MacaryoshkaBot()
