"""The Macaryoshka bot, as a worker sees it."""

import threading
import time
from collections.abc import Callable
from random import Random

import msgspec

from service.games.macaryoshka.board import Position
from service.games.macaryoshka.options import MacaryoshkaOptions
from service.games.shapes import Action
from workers.bots.contract import Bot, Effort, Sight
from workers.bots.macaryoshka import glance
from workers.bots.macaryoshka.prospect import Prospect, best_first, blended, fairest_first
from workers.bots.macaryoshka.skills import SKILLS

MacaryoshkaSight = Sight[MacaryoshkaOptions, Position]

# How far `hard` goes by the response network. Under half, since its rivals may play well.
_RESPONSE_SHARES = {"yami": 0.45, "yume": 0.3}


class MacaryoshkaBot(Bot[MacaryoshkaOptions, Position]):
    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._warming = self._warm = False

    def warm(self) -> None:
        self._warming = True
        # The import lock makes every other caller wait for the one that is compiling.
        import workers.bots.macaryoshka.search  # noqa: F401

        self._warm = True

    def choose(self, sight: MacaryoshkaSight, effort: Effort) -> Action:
        if len(sight.legal_actions) == 1:
            return sight.legal_actions[0]
        prospects, seat = self._prospects(sight, effort, responding=True), sight.seat
        if seat in sight.resigned:
            return fairest_first(prospects)[0].action
        ranked = best_first(prospects, seat, SKILLS[effort.level].blur, _dice(sight, effort))
        is_lost = ranked[0].proven and not ranked[0].chances[seat]
        if is_lost and effort.level == "hard" and sight.state.seats == 2 and self._warm:
            from workers.bots.macaryoshka.search import longest_defence

            return longest_defence(sight.state, [prospect.action for prospect in ranked])
        return ranked[0].action

    def rank(self, sight: MacaryoshkaSight, effort: Effort) -> list[tuple[Action, float]]:
        if not sight.legal_actions:
            return []
        ranked = best_first(self._prospects(sight, effort), sight.seat, 0.0, _dice(sight, effort))
        return [(prospect.action, prospect.chances[sight.seat]) for prospect in ranked]

    def _prospects(
        self, sight: MacaryoshkaSight, effort: Effort, responding: bool = False
    ) -> list[Prospect]:
        started, position, actions = self._clock(), sight.state, sight.legal_actions
        skill = SKILLS[effort.level]

        def counted() -> list[Prospect]:
            return [glance.prospect(position, a, sight.resigned, skill.worth) for a in actions]

        if skill.counting == 1:
            return counted()
        if effort.seconds is not None and not self._warm:
            if not self._warming:
                self._warming = True
                threading.Thread(target=self.warm, name="warm-macaryoshka", daemon=True).start()
            return counted()
        self.warm()
        from workers.bots.macaryoshka.search import Deadline, prospects, responses

        work: int | Deadline = skill.simulations
        if effort.seconds is not None and effort.level == "hard":
            work = Deadline(self._clock, started + effort.seconds)
        # The second view is taken first, so that the search's deadline allows for it.
        second, share = [], 0.0
        if skill.counting:
            second, share = counted(), skill.counting
        elif responding and effort.level == "hard" and position.seats == 3 and not sight.resigned:
            second, share = responses(position, actions), _RESPONSE_SHARES[position.mode]
        searched = prospects(position, actions, sight.resigned, work)
        return blended(searched, second, share, sight.seat) if share else searched


def _dice(sight: MacaryoshkaSight, effort: Effort) -> Random:
    """Fresh for each position. Of `Random`, only `random()` is the same on every Python."""
    return Random(msgspec.json.encode((str(effort.dice), sight.state), order="sorted"))


BOT = MacaryoshkaBot()
