"""What a command does to a table. Pure, so that live play, replay and `verify` all agree."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from service.decoding import convert
from service.errors import MatchOver, Refusal, invalid
from service.games import contract
from service.games.chance import Chance, seed_hash
from service.games.contract import AnyGame, AnySetup, BadSetup, IllegalAction, Step
from service.games.shapes import MAX_SEATS, Resign, Resigned, Result
from service.matches.engine import commands, events, seating
from service.matches.engine.record import (
    AbortReason,
    AnyOrigin,
    AnyTable,
    OpenQuestion,
    OutReason,
    Table,
)

MAX_ADMIN_COMMANDS = 5000
_FEWEST_FOR_A_DISMISSAL = 3
_ADMIN_COMMANDS = (
    commands.Join,
    commands.TakeOver,
    commands.Advance,
    commands.AskHint,
    commands.Reissue,
)

TableStep = Step[AnyTable]


class Referee(NamedTuple):
    """Applies commands to a table by its game's rules."""

    game: AnyGame
    seed: str
    origin: Callable[[], AnyOrigin]
    """Called only to open or start the match, or to change its options."""

    def open(self, at: int) -> TableStep:
        """Return a new match's table, started if its seats are full. Raises BadSetup."""
        origin = self.origin()
        table: AnyTable = Table(0, at, "waiting", self.game.settle(origin.setup), origin.seats)
        first_guest = max([MAX_SEATS, *((seat.guest or 0) + 1 for seat in origin.seats)])
        table = replace(table, first_guest=first_guest, bot_played_for=())
        created = events.MatchCreated(len(origin.seats), seed_hash(self.seed))
        return _with_new_version(self._start_if_full(Step(table, [created])))

    def apply(self, table: AnyTable, command: commands.Command, at: int) -> TableStep:
        """Return the table after a command, and the events that it caused. Raises Refusal."""
        count = table.admin_commands + isinstance(command, _ADMIN_COMMANDS)
        if count > MAX_ADMIN_COMMANDS:
            what = "joins, hints, new tokens and moves of its clock"
            raise Refusal("limit_reached", f"A match allows {MAX_ADMIN_COMMANDS:,} {what}.")
        try:
            return _with_new_version(self._do(replace(table, at=at, admin_commands=count), command))
        except IllegalAction as illegal:
            raise Refusal(illegal.code, str(illegal)) from None
        except BadSetup as bad:
            if isinstance(command, commands.SetOptions):
                raise invalid(bad.field, str(bad)) from None
            raise Refusal("cannot_start", str(bad)) from None

    def _do(self, table: AnyTable, command: commands.Command) -> TableStep:
        match command:
            case commands.Act():
                return self._act(table, command)
            case commands.Expire(name):
                return self._expire(table, name)
            case commands.Resolve():
                if table.status != "resolving":
                    raise Refusal("stale_action", "There is nothing to resolve.")
                chance = Chance(self.seed, table.rolls)
                return self._after(table, self.game.resolve(table.state, chance), chance)
            case commands.Join():
                return self._start_if_full(seating.join(table))
            case commands.Vacate():
                return seating.vacate(table, command)
            case commands.Start():
                return self._start(seating.fill(table, command))
            case commands.Abort(by_host, idle):
                if table.over:
                    raise MatchOver
                if by_host and not self.game.gives_host_controls(table.options):
                    raise Refusal("forbidden", "Without `host_controls`, only the app may abort.")
                by: AbortReason = "by_host" if by_host else "by_app"
                return _abort(Step(table, []), "abandoned" if idle else by)
            case commands.Dismiss(seat, no_show):
                return self._dismiss(table, seat, no_show)
            case commands.Rule(ruling):
                self._check_under_way(table, resigning=False)
                step = self.game.rule(table.state, ruling)
                return self._after(table, step, Chance(self.seed, table.rolls))
            case commands.Advance(milliseconds):
                table = replace(table, advanced=table.advanced + milliseconds)
                return Step(table, [events.ClockAdvanced(milliseconds / 1000)])
            case commands.Extend(start, end):
                return _extend(table, start, end)
            case commands.AskHint(seat):
                return self._hint(table, seat)
            case commands.Reissue(seat):
                return Step(table, [events.TokenReissued(seat)])
            case commands.Erase(seat):
                return Step(table, [events.PlayerErased(seat)])
            case commands.Rematch(match_id):
                return Step(replace(table, rematch=match_id), [events.RematchCreated(match_id)])
            case commands.Accept(seat):
                return self._start_if_full(seating.accept(table, seat))
            case commands.TakeOver(seat):
                return self._reseat(seating.take_over(table, seat))
            case commands.HandBack():
                return self._reseat(seating.hand_back(table, command))
            case commands.SetOptions():
                return self._set_options(table, command)
            case commands.Rename(seat):
                return seating.rename(table, seat)
            case commands.Hide(seat, hidden):
                return Step(table, [events.SeatHidden(seat, hidden)])
            case commands.NewCode():
                return Step(table, [events.CodeChanged()])
            case commands.SetMetadata():
                return Step(table, [events.MetadataChanged()])

    def setup(self, table: AnyTable) -> AnySetup:
        """Return the origin's setup, with the options and the deck that are now asked for."""
        origin = self.origin()
        if table.asked is None:
            return origin.setup
        setup: AnySetup = replace(origin.setup, options=table.asked)
        deck_id = self.game.deck_id(table.asked)
        if deck_id == self.game.deck_id(origin.setup.options):
            return setup
        if not (later := origin.later_decks.get(deck_id or "")) or later.cards is None:
            raise BadSetup("options.deck", "The match does not hold this deck.")
        return replace(setup, deck=later.cards, has_bank=later.has_bank)

    def _set_options(self, table: AnyTable, command: commands.SetOptions) -> TableStep:
        table, told = seating.invite_again(table, but=command.by)
        table = replace(table, asked=convert(command.options, self.game.shapes.options, "options"))
        options = self.game.settle(seating.with_seats(self.setup(table), table.seats))
        return Step(replace(table, options=options), told)

    def _reseat(self, step: TableStep) -> TableStep:
        """Tell the game who its bots now are. A turn that gains or loses a clock starts afresh."""
        table = step.state
        state = self.game.with_bots(table.state, seating.bots_of(table.seats))
        if isinstance(status := self.game.status(state), contract.Waiting):
            timed = {each.name for each in status.questions if each.seconds}
            kept = tuple(q for q in table.questions if (q.name in timed) == (q.due is not None))
            table = replace(table, questions=kept)
        return self._after(table, Step(state, step.events), Chance(self.seed, table.rolls))

    def _start_if_full(self, step: TableStep) -> TableStep:
        awaited = any(seat.open or seat.invited for seat in step.state.seats)
        return step if awaited else self._start(step)

    def _start(self, step: TableStep) -> TableStep:
        table = step.state
        kept = tuple(number for number, seat in enumerate(table.seats) if not seat.open)
        if not kept:
            raise Refusal("cannot_start", "Every seat is open. Wait for players, or add bots.")
        seats = tuple(table.seats[number] for number in kept)
        setup = self.setup(table)
        if len(kept) < len(table.seats):
            setup = replace(setup, options=self.game.reseat(setup.options, kept))
        setup = seating.with_seats(setup, seats)
        setup = replace(setup, options=self.game.settle(setup))
        chance = Chance(self.seed)
        state, happened = self.game.start(setup, chance)
        started = Step(state, [*step.events, events.MatchStarted(kept), *happened])
        return self._after(replace(table, options=setup.options, seats=seats), started, chance)

    def _act(self, table: AnyTable, act: commands.Act) -> TableStep:
        resigning = isinstance(act.action, Resign)
        self._check_in_play(table, act.seat, act.bot, resigning)
        chance = Chance(self.seed, table.rolls)
        step = self.game.apply(table.state, act.seat, act.action, chance)
        if act.bot:
            table = seating.with_bot_played_for(table, act.seat)
        return self._after(table, step, chance, "resigned" if resigning else "timeout")

    def _dismiss(self, table: AnyTable, seat: int, no_show: bool) -> TableStep:
        self._check_under_way(table, resigning=True)
        if not (no_show or self.game.gives_host_controls(table.options)):
            raise Refusal("match_started", "Without `host_controls`, a player can only resign.")
        if not no_show and sum(not each.resigned for each in table.seats) < _FEWEST_FOR_A_DISMISSAL:
            detail = "A seat is removed only while three or more are playing. Abort instead."
            raise Refusal("illegal_action", detail)
        chance = Chance(self.seed, table.rolls)
        state, happened = self.game.apply(table.state, seat, Resign(), chance)
        step = Step(state, [events.SeatDismissed(seat), *happened])
        return self._after(table, step, chance, "timeout" if no_show else "removed")

    def _hint(self, table: AnyTable, seat: int) -> TableStep:
        if not self.game.gives_hints(table.options):
            raise Refusal("hints_off", "This match gives no hints. See the game's `hints` option.")
        self._check_in_play(table, seat, by_bot=False, resigning=False)
        if seat not in table.waiting_for:
            raise Refusal("not_your_turn", "Ask for a hint on your own turn.")
        return Step(table, [events.HintRequested(seat)])

    def _check_under_way(self, table: AnyTable, resigning: bool) -> None:
        if table.status == "waiting":
            raise Refusal("match_not_started", "It still waits for players. Wait, or start it.")
        if table.status == "resolving":
            if self.game.status(table.state) == contract.Resolving(for_good=True):
                raise MatchOver
            if not resigning:
                raise Refusal("stale_action", "That is over, and a tie is being settled. Wait.")
        if table.over:
            raise MatchOver

    def _check_in_play(self, table: AnyTable, seat: int, by_bot: bool, resigning: bool) -> None:
        self._check_under_way(table, resigning)
        if by_bot:
            if seat not in table.bots_to_play:
                raise Refusal("not_your_turn", "No bot is to play for this seat.")
        elif table.seats[seat].guest is None:
            raise Refusal("forbidden", "This seat is a bot's.")
        elif table.seats[seat].resigned:
            raise Refusal("illegal_action", "You have left this match, and can only watch it.")
        elif seat in table.stand_ins and not resigning:
            raise Refusal("not_your_turn", "Your time ran out, and a bot is playing this turn.")

    def _expire(self, table: AnyTable, name: str) -> TableStep:
        asked = next((each for each in table.questions if each.name == name), None)
        if asked is None or asked.due is None or asked.due > table.at:
            raise Refusal("stale_action", "No such deadline has passed.")
        chance = Chance(self.seed, table.rolls)
        state, happened = self.game.expire(table.state, name, chance)
        passed = events.DeadlinePassed(asked.wanted, asked.seats)
        return self._after(table, Step(state, [passed, *happened]), chance)

    def _after(
        self, table: AnyTable, step: Step[object], chance: Chance, out: OutReason = "timeout"
    ) -> TableStep:
        """Bring the table's status, seats and questions in line with a step of the game.

        `out` is the reason for any seat that leaves in this step.
        """
        status, happened = self.game.status(step.state), step.events
        for event in happened:
            if isinstance(event, Resigned):
                gone = replace(table.seats[event.seat], resigned=True, out=out)
                table = seating.seated(table, event.seat, gone)
        was, asked = table.status, table.questions
        table = _with_nothing_asked(table, state=step.state, rolls=chance.rolls)
        if isinstance(status, contract.Waiting):
            questions = tuple([_with_deadline(each, asked, table.at) for each in status.questions])
            awaited = {"stand_ins": status.stand_ins, "referrals": status.referrals}
            return Step(replace(table, status="active", questions=questions, **awaited), happened)
        if isinstance(status, contract.Resolving):
            began = [] if was == "resolving" else [events.ResolvingBegan()]
            return Step(replace(table, status="resolving"), [*happened, *began])
        if isinstance(status, contract.Finished):
            finished = events.MatchFinished(whole_result(self.game, table, status.result))
            return Step(replace(table, status="finished"), [*happened, finished])
        return _abort(Step(table, happened), "abandoned")


def whole_result(game: AnyGame, table: AnyTable, result: Result) -> Result:
    """Add to a game's result what every game's has."""
    played = table.bot_played_for
    people = UNSET if played is None else tuple(s for s in sorted(played) if not table.seats[s].bot)
    ranks = game.ranks(result, len(table.seats))
    return replace(game.explained(table.state, result), ranks=ranks, bot_played_for=people)


def _with_new_version(step: TableStep) -> TableStep:
    return Step(replace(step.state, version=step.state.version + len(step.events)), step.events)


def _with_deadline(
    question: contract.Question, earlier: tuple[OpenQuestion, ...], at: int
) -> OpenQuestion:
    name, wanted, seats, seconds = question
    for asked in earlier:
        if asked.name == name:
            return OpenQuestion(name, wanted, seats, asked.since, asked.due)
    return OpenQuestion(name, wanted, seats, at, None if seconds is None else at + seconds * 1000)


def _with_nothing_asked(table: AnyTable, **changes: object) -> AnyTable:
    return replace(table, questions=(), stand_ins=(), referrals=(), **changes)


def _abort(step: TableStep, reason: AbortReason) -> TableStep:
    table = _with_nothing_asked(step.state, status="aborted", abort_reason=reason)
    return Step(table, [*step.events, events.MatchAborted(reason)])


def _extend(table: AnyTable, start: int, end: int) -> TableStep:
    questions = tuple(
        replace(each, due=each.due + max(0, end - max(start, each.since))) if each.due else each
        for each in table.questions
    )
    table = replace(table, questions=questions, credited=end)
    return Step(table, [events.DeadlinesExtended((end - start) / 1000)])
