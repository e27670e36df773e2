"""Mamie Moule Maki, as its host sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from service.games import contract
from service.games.chance import Chance
from service.games.contract import Happening, IllegalAction, Mode, Ruling, Step, Withheld
from service.games.mamie import (
    actions,
    deliberation,
    ending,
    events,
    inspiration,
    rounds,
    umpire,
    withholding,
)
from service.games.mamie.answers.word_lists import LATEST
from service.games.mamie.known_categories import known_as
from service.games.mamie.options import MamieOptions, MamieSandbox, MamieSetup, settle
from service.games.mamie.pictures import drawing, offers, story, text
from service.games.mamie.questions import DEFENCE, legal_actions, objections_name, questions
from service.games.mamie.state import MamieResult, Phase, State
from service.games.mamie.view import MamieView, view
from service.games.pictures.offers import Offer
from service.games.pictures.svg import Panel
from service.games.seating import first_among
from service.games.shapes import MAX_SEATS, Action, Resign

_PHASES: tuple[Phase, ...] = ("ready", "inspiration", "deliberation", "creativity")
_RATED_FORFEIT_AFTER = 2


class MamieMouleMaki(contract.Game[MamieOptions, MamieSandbox, State]):
    id = "mamie-moule-maki"
    title = "Mamie Moule Maki"
    modes = (
        Mode("by_category", "`deliberation` opens one category at a time.", 2, MAX_SEATS),
        Mode("all_at_once", "`deliberation` opens all eight together.", 2, MAX_SEATS),
    )
    shapes = contract.Shapes(
        name="Mamie",
        options=MamieOptions,
        sandbox=MamieSandbox,
        state=State,
        view=MamieView,
        result=MamieResult,
        actions=(
            actions.StartRound,
            actions.Write,
            actions.Lock,
            actions.Challenge,
            actions.Defend,
            actions.Appeal,
            actions.Merge,
            actions.CastVote,
            actions.Pass,
            actions.VoteCreative,
            actions.Split,
        ),
        events=events.ALL,
    )

    def deck_id(self, options: MamieOptions) -> str:
        return options.deck

    def gives_host_controls(self, options: MamieOptions) -> bool:
        return bool(options.host_controls)

    def has_answers_to(self, category: str, language: str) -> bool:
        return known_as(category, language) is not None

    def needs_bank(self, options: MamieOptions) -> bool:
        return options.umpire == "server"

    def for_rated_match(self, options: MamieOptions) -> MamieOptions:
        return replace(
            options,
            umpire="app" if options.umpire == "app" else "server",
            forfeit_after=options.forfeit_after or _RATED_FORFEIT_AFTER,
            host_controls=False,
        )

    def for_paired_match(self, options: MamieOptions) -> MamieOptions:
        return replace(self.for_rated_match(options), umpire=options.umpire or "server")

    def for_new_match(self, options: MamieOptions) -> MamieOptions:
        return replace(options, rules_revision=options.rules_revision or LATEST)

    def stored_format(self, options: MamieOptions) -> int:
        return 1 if options.suit_first_release else 2

    def settle(self, setup: MamieSetup) -> MamieOptions:
        return settle(setup)

    def reseat(self, options: MamieOptions, kept: Sequence[int]) -> MamieOptions:
        return replace(options, first=first_among(options.first, kept))

    def rotate(self, options: MamieOptions, state: State) -> MamieOptions:
        return replace(options, first=(state.first + 1) % state.seats)

    def start(self, setup: MamieSetup, chance: Chance) -> Step[State]:
        told: list[Happening] = []
        return Step(rounds.set_up(setup, chance, told), told)

    def apply(self, state: State, seat: int, action: Action, chance: Chance) -> Step[State]:
        told: list[Happening] = []
        _check_seated(state, seat)
        state = _act(_attended(state, seat), seat, action, chance, told)
        return Step(_move_on(state, told), told)

    def rule(self, state: State, ruling: Ruling) -> Step[State]:
        told: list[Happening] = []
        return Step(_move_on(deliberation.rule(state, ruling, told), told), told)

    def expire(self, state: State, question: str, chance: Chance) -> Step[State]:
        told: list[Happening] = []
        if state.phase == "ready":
            state = inspiration.start_round(state, None, chance, told)
        elif state.phase == "inspiration":
            state = deliberation.begin(state, told)
        elif state.phase == "creativity":
            state = replace(state, resolving=True)
        elif question == objections_name(state):
            state = deliberation.end_objections(state, told)
        else:
            state = deliberation.end_vote(state, question.removesuffix(DEFENCE), told)
        return Step(_move_on(state, told), told)

    def resolve(self, state: State, chance: Chance) -> Step[State]:
        told: list[Happening] = []
        return Step(ending.resolve(state, told), told)

    def status(self, state: State) -> contract.Status:
        if state.phase == "over":
            return contract.Finished(state.result) if state.result else contract.Abandoned()
        if state.resolving:
            return contract.Resolving(for_good=state.final)
        return contract.Waiting(tuple(questions(state)), (), tuple(umpire.referrals(state)))

    def view(self, state: State, seat: int | None, deadlines: Mapping[str, str]) -> MamieView:
        return view(state, seat, deadlines)

    def legal_actions(self, state: State, seat: int) -> Sequence[Action]:
        return list(legal_actions(state, seat))

    def ranks(self, result: MamieResult, seats: int) -> tuple[int, ...]:
        return ending.ranks(result)

    def with_bots(self, state: State, bots: tuple[int, ...]) -> State:
        return replace(state, people=tuple(s for s in range(state.seats) if s not in bots))

    def stage(self, state: State) -> int:
        return state.round.number

    def withheld_view(self, state: State, view: MamieView, withheld: Withheld) -> MamieView:
        return withholding.of_view(state, view, withheld)

    def withheld_event(
        self, state: State | None, event: dict[str, Any], withheld: Withheld
    ) -> dict[str, Any]:
        return withholding.of_event(state, event, withheld)

    def caption(self, scene: story.MamieScene) -> str:
        return story.caption(scene)

    def text(self, scene: story.MamieScene) -> Sequence[str]:
        return text.text(scene)

    def offers(self, scene: story.MamieScene) -> Iterable[Offer]:
        return offers.offers(scene)

    def panels(self, scene: story.MamieScene) -> Iterable[Panel]:
        return drawing.panels(scene)


def _act(state: State, seat: int, action: Action, chance: Chance, told: list[Happening]) -> State:
    match action:
        case Resign():
            return ending.resign(state, seat, told)
        case actions.StartRound():
            _check_moment(state, action.round, "ready")
            return inspiration.start_round(state, seat, chance, told)
        case actions.Write():
            _check_moment(state, action.round, "inspiration")
            return inspiration.write(state, seat, action, told)
        case actions.Lock():
            _check_moment(state, action.round, "inspiration")
            return inspiration.lock(state, seat, told)
        case actions.Pass():
            _check_moment(state, action.round, "deliberation")
            return deliberation.pass_(state, seat, action, told)
        case actions.VoteCreative():
            return ending.vote_creative(state, seat, action.seat, told)
        case _:
            assert isinstance(action, actions.Objection | actions.Defend | actions.CastVote)
            return deliberation.act(state, seat, action, told)


def _attended(state: State, seat: int) -> State:
    """Note that a person has acted in this round (R14, R19)."""
    current = state.round
    if seat not in state.people:
        return state
    if state.options.forfeit_after and seat not in current.acted:
        current = replace(current, acted=(*current.acted, seat))
    elif current.attended:
        return state
    return replace(state, round=replace(current, attended=True))


def _check_seated(state: State, seat: int) -> None:
    if state.phase == "over" or (state.resolving and state.final):
        raise IllegalAction("Play has ended. See the match's `result`.", "stale_action")
    if seat in state.resigned:
        raise IllegalAction("You have left this match, and can only watch it (R13).")


def _check_moment(state: State, named_round: int | None, phase: Phase) -> None:
    now = state.round.number, _PHASES.index(state.phase)
    meant = named_round or state.round.number, _PHASES.index(phase)
    table = f"The table is in round {state.round.number}, phase `{state.phase}`."
    if meant < now:
        raise IllegalAction(
            f"Too late: `{phase}` of round {meant[0]} is over. {table}", "stale_action"
        )
    if meant > now:
        raise IllegalAction(f"Too early: `{phase}` of round {meant[0]} has not begun. {table}")


def _move_on(state: State, told: list[Happening]) -> State:
    """Take every step that waits for nobody."""
    if state.phase == "inspiration" and not inspiration.still_writing(state):  # R4
        state = deliberation.begin(state, told)
    if state.phase == "deliberation" and not state.resolving:
        state = deliberation.move_on(state, told)
        if not state.round.hearings:
            state = ending.after_round(rounds.close(state, told), told)
    if state.phase == "creativity" and not ending.yet_to_vote(state):
        state = replace(state, resolving=True)
    return state
