"""Macaryoshka, as its host sees it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from service.games import contract
from service.games.chance import Chance
from service.games.contract import EndingAction, Happening, IllegalAction, Mode, Question, Step
from service.games.macaryoshka import events, legality, placement, turns
from service.games.macaryoshka.actions import Draw, Nest, Place
from service.games.macaryoshka.board import SEATS, Position
from service.games.macaryoshka.ending import MacaryoshkaResult, explained
from service.games.macaryoshka.ladder import RATINGS
from service.games.macaryoshka.options import (
    MacaryoshkaOptions,
    MacaryoshkaSandbox,
    MacaryoshkaSetup,
    settle,
)
from service.games.macaryoshka.pictures import drawing, story, text
from service.games.macaryoshka.turns import State
from service.games.pictures.svg import Panel
from service.games.seating import first_among
from service.games.shapes import Action, Resign

_RATED_TURN_SECONDS = 300


class Macaryoshka(contract.Game[MacaryoshkaOptions, MacaryoshkaSandbox, State]):
    id = "macaryoshka"
    title = "Macaryoshka"
    modes = (
        Mode("duo", "As yami, with a neutral third colour.", 2, 2),
        Mode("yume", "Draw three pieces a turn, then two, then one, and place them all.", 3, 3),
        Mode("yami", "Place one piece a turn, from the bag or from a hand of three.", 3, 3),
    )
    shapes = contract.Shapes(
        name="Macaryoshka",
        options=MacaryoshkaOptions,
        sandbox=MacaryoshkaSandbox,
        state=State,
        view=Position,
        result=MacaryoshkaResult,
        actions=(Draw, Place, Nest),
        events=(
            events.Drew,
            events.Placed,
            events.Nested,
            events.MediumGrew,
            events.LargeGrew,
            events.TimedOut,
        ),
    )
    pictured_events = 50
    ladder = RATINGS
    has_reviews = True

    def gives_hints(self, options: MacaryoshkaOptions) -> bool:
        return bool(options.hints)

    @property
    def pools(self) -> tuple[str, ...]:
        return tuple(f"{self.id}-{mode.id}" for mode in self.modes)

    def pool(self, options: MacaryoshkaOptions) -> str:
        return f"{self.id}-{options.mode}"

    def for_rated_match(self, options: MacaryoshkaOptions) -> MacaryoshkaOptions:
        seconds = options.turn_seconds or _RATED_TURN_SECONDS
        return replace(options, turn_seconds=seconds, on_timeout="forfeit", hints=False)

    def for_paired_match(self, options: MacaryoshkaOptions) -> MacaryoshkaOptions:
        return replace(self.for_rated_match(options), hints=options.hints)

    def settle(self, setup: MacaryoshkaSetup) -> MacaryoshkaOptions:
        return settle(setup)

    def reseat(self, options: MacaryoshkaOptions, kept: Sequence[int]) -> MacaryoshkaOptions:
        colours = options.colours and tuple(options.colours[seat] for seat in kept)
        first = options.first and first_among(options.first, kept)
        mode = options.mode if options.mode and SEATS[options.mode] == len(kept) else None
        return replace(options, mode=mode, colours=colours, first=first)

    def rotate(self, options: MacaryoshkaOptions, state: State) -> MacaryoshkaOptions:
        return replace(options, first=(state.position.first + 1) % state.position.seats)

    def start(self, setup: MacaryoshkaSetup, chance: Chance) -> Step[State]:
        told: list[Happening] = []
        return Step(turns.set_up(setup, chance, told), told)

    def apply(self, state: State, seat: int, action: Action, chance: Chance) -> Step[State]:
        told: list[Happening] = []
        position = state.position
        if state.ending:
            raise IllegalAction("Play has ended. See the match's `result`.", "stale_action")
        if isinstance(action, Resign):
            return Step(turns.leave(state, seat, "resignation", told), told)
        if seat != position.turn:
            raise IllegalAction(
                f"It is seat {position.turn}'s turn. Wait for yours.", "not_your_turn"
            )
        if isinstance(action, Draw):
            legality.check_draw(position)
            return Step(turns.draw(state, chance, told), told)
        if isinstance(action, Place):
            legality.check_place(position, action, state.resigned)
            position, ending = placement.place(position, action, told)
            if ending:
                return Step(turns.end(state, position, ending), told)
        else:
            assert isinstance(action, Nest)
            legality.check_nest(position, action)
            told.append(events.Nested(seat))
            position = placement.nest(position, action, told)
        return Step(turns.carry_on(state, position, chance, told), told)

    def expire(self, state: State, question: str, chance: Chance) -> Step[State]:
        seat = state.position.turn
        told: list[Happening] = [events.TimedOut(seat, state.on_timeout)]
        if state.on_timeout == "bot":
            return Step(replace(state, timed_out=True), told)
        return Step(turns.leave(state, seat, "timeout", told), told)

    def resolve(self, state: State, chance: Chance) -> Step[State]:
        return Step(turns.rank(state), [])

    def status(self, state: State) -> contract.Status:
        if state.ending:
            return contract.Finished(state.result) if state.result else contract.Resolving()
        seat, name = state.position.turn, f"turn {state.turn_number}"
        if state.timed_out or seat in state.resigned:
            question = Question(f"{name}, by a bot", "move", (seat,), None)
            return contract.Waiting((question,), stand_ins=(seat,))
        seconds = None if seat in state.bots else state.turn_seconds
        return contract.Waiting((Question(name, "move", (seat,), seconds),))

    def view(self, state: State, seat: int | None, deadlines: Mapping[str, str]) -> Position:
        return state.position

    def legal_actions(self, state: State, seat: int) -> Sequence[Action]:
        if seat != state.position.turn:
            return ()
        return legality.legal_actions(state.position, state.resigned)

    def ending_actions(self, state: State, legal: Sequence[Action]) -> Sequence[EndingAction]:
        return legality.ending_actions(state.position, legal, state.resigned)

    def explained(self, state: State, result: MacaryoshkaResult) -> MacaryoshkaResult:
        assert state.ending
        return explained(result, state.position, state.ending, state.resigned)

    def ranks(self, result: MacaryoshkaResult, seats: int) -> tuple[int, ...]:
        order = [standing.seat for standing in result.standings]
        return tuple(order.index(seat) + 1 for seat in range(seats))

    def with_bots(self, state: State, bots: tuple[int, ...]) -> State:
        return replace(state, bots=bots)

    def caption(self, scene: story.MacaryoshkaScene) -> str:
        return story.caption(scene)

    def text(self, scene: story.MacaryoshkaScene) -> Sequence[str]:
        return text.text(scene)

    def panels(self, scene: story.MacaryoshkaScene) -> Iterable[Panel]:
        return drawing.panels(scene)
