"""What a command does to a table. Pure, so that live play, replay and `verify` all agree."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from service.games import contract
from service.games.chance import Chance, seed_hash
from service.games.contract import AnyGame, AnySetup, BadSetup, IllegalAction, Step
from service.games.shapes import Resign, Resigned
from service.matches import commands, events, seating
from service.matches.record import AbortReason, AnyOrigin, AnyTable, Asked, Table
from service.refusals import MatchOver, Refusal

MAX_CHORES = 5000
_CHORES = (commands.Join, commands.Advance, commands.AskHint, commands.Reissue)

Turn = Step[AnyTable]


class Host(NamedTuple):
    game: AnyGame
    seed: str
    origin: Callable[[], AnyOrigin]
    """Called only to open or start the match."""

    def open(self, at: int) -> Turn:
        """Raises BadSetup."""
        origin = self.origin()
        table: AnyTable = Table(0, at, "waiting", self.game.settle(origin.setup), origin.seats)
        created = events.MatchCreated(len(origin.seats), seed_hash(self.seed))
        return _numbered(self._start_if_full(Step(table, [created])))

    def advance(self, table: AnyTable, command: commands.Command, at: int) -> Turn:
        """Raises Refusal."""
        chore = isinstance(command, _CHORES)
        if chore and table.chores >= MAX_CHORES:
            raise Refusal(
                "limit_reached",
                f"A match allows {MAX_CHORES:,} joins, hints, new tokens and moves of its clock.",
            )
        try:
            return _numbered(self._do(replace(table, at=at, chores=table.chores + chore), command))
        except IllegalAction as illegal:
            raise Refusal(illegal.code, str(illegal)) from None
        except BadSetup as bad:
            raise Refusal("cannot_start", str(bad)) from None

    def _do(self, table: AnyTable, command: commands.Command) -> Turn:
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
            case commands.Abort():
                if table.over:
                    raise MatchOver
                return _abort(Step(table, []), "by_app")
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

    def _start_if_full(self, turn: Turn) -> Turn:
        return turn if any(seat.open for seat in turn.state.seats) else self._start(turn)

    def _start(self, turn: Turn) -> Turn:
        table = turn.state
        kept = tuple(number for number, seat in enumerate(table.seats) if not seat.open)
        if not kept:
            raise Refusal("cannot_start", "Every seat is open. Wait for players, or add bots.")
        seats = tuple(table.seats[number] for number in kept)
        setup: AnySetup = self.origin().setup
        if len(kept) < len(table.seats):
            setup = replace(setup, options=self.game.reseat(setup.options, kept))
        setup = seating.with_seats(setup, seats)
        setup = replace(setup, options=self.game.settle(setup))
        chance = Chance(self.seed)
        state, told = self.game.start(setup, chance)
        step = Step(state, [*turn.events, events.MatchStarted(kept), *told])
        return self._after(replace(table, options=setup.options, seats=seats), step, chance)

    def _act(self, table: AnyTable, act: commands.Act) -> Turn:
        self._check_in_play(table, act.seat, act.bot, isinstance(act.action, Resign))
        chance = Chance(self.seed, table.rolls)
        step = self.game.apply(table.state, act.seat, act.action, chance)
        return self._after(table, step, chance)

    def _hint(self, table: AnyTable, seat: int) -> Turn:
        if not self.game.gives_hints(table.options):
            raise Refusal("hints_off", "This match gives no hints. See the game's `hints` option.")
        self._check_in_play(table, seat, by_bot=False, resigning=False)
        if seat not in table.waiting_for:
            raise Refusal("not_your_turn", "Ask for a hint on your own turn.")
        return Step(table, [events.HintRequested(seat)])

    def _check_in_play(self, table: AnyTable, seat: int, by_bot: bool, resigning: bool) -> None:
        if table.status == "waiting":
            raise Refusal("match_not_started", "Seats are still open. Wait, or start the match.")
        if table.status == "resolving":
            if self.game.status(table.state) == contract.Resolving(for_good=True):
                raise MatchOver
            if not resigning:
                raise Refusal("stale_action", "That is over, and a tie is being settled. Wait.")
        if table.over:
            raise MatchOver
        if by_bot:
            if seat not in table.bots_to_play:
                raise Refusal("not_your_turn", "No bot is to play for this seat.")
        elif table.seats[seat].guest is None:
            raise Refusal("forbidden", "This seat is a bot's.")
        elif table.seats[seat].resigned:
            raise Refusal("illegal_action", "You have left this match, and can only watch it.")
        elif seat in table.stand_ins and not resigning:
            raise Refusal("not_your_turn", "Your time ran out, and a bot is playing this turn.")

    def _expire(self, table: AnyTable, name: str) -> Turn:
        asked = next((each for each in table.questions if each.name == name), None)
        if asked is None or asked.due is None or asked.due > table.at:
            raise Refusal("stale_action", "No such deadline has passed.")
        chance = Chance(self.seed, table.rolls)
        state, told = self.game.expire(table.state, name, chance)
        passed = events.DeadlinePassed(asked.wanted, asked.seats)
        return self._after(table, Step(state, [passed, *told]), chance)

    def _after(self, table: AnyTable, step: Step[object], chance: Chance) -> Turn:
        """The table once the rules have taken a step."""
        status, told = self.game.status(step.state), step.events
        for event in told:
            if isinstance(event, Resigned):
                gone = replace(table.seats[event.seat], resigned=True)
                table = seating.seated(table, event.seat, gone)
        was, asked = table.status, table.questions
        table = replace(table, state=step.state, rolls=chance.rolls, questions=(), stand_ins=())
        if isinstance(status, contract.Waiting):
            questions = tuple([_stamped(each, asked, table.at) for each in status.questions])
            table = replace(table, status="active", questions=questions, stand_ins=status.stand_ins)
            return Step(table, told)
        if isinstance(status, contract.Resolving):
            began = [] if was == "resolving" else [events.ResolvingBegan()]
            return Step(replace(table, status="resolving"), [*told, *began])
        if isinstance(status, contract.Finished):
            finished = events.MatchFinished(status.result)
            return Step(replace(table, status="finished"), [*told, finished])
        return _abort(Step(table, told), "abandoned")


def _numbered(turn: Turn) -> Turn:
    return Step(replace(turn.state, version=turn.state.version + len(turn.events)), turn.events)


def _stamped(question: contract.Question, earlier: tuple[Asked, ...], at: int) -> Asked:
    name, wanted, seats, seconds = question
    for asked in earlier:
        if asked.name == name:
            return Asked(name, wanted, seats, asked.since, asked.due)
    return Asked(name, wanted, seats, at, None if seconds is None else at + seconds * 1000)


def _abort(turn: Turn, reason: AbortReason) -> Turn:
    table = replace(turn.state, status="aborted", questions=(), stand_ins=(), abort_reason=reason)
    return Step(table, [*turn.events, events.MatchAborted(reason)])


def _extend(table: AnyTable, start: int, end: int) -> Turn:
    questions = tuple(
        replace(each, due=each.due + max(0, end - max(start, each.since))) if each.due else each
        for each in table.questions
    )
    table = replace(table, questions=questions, credited=end)
    return Step(table, [events.DeadlinesExtended((end - start) / 1000)])
