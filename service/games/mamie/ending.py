"""What follows a round: another, the final, the vote on creativity, or the result."""

from collections.abc import Sequence

from msgspec.structs import replace

from service.games.contract import Happening, IllegalAction, Whisper
from service.games.mamie import rounds
from service.games.mamie.events import CreativeBallotCast, CreativityOpened, Forfeited
from service.games.mamie.revisions import revise
from service.games.mamie.state import Creativity, MamieResult, MamieStanding, Reason, State
from service.games.shapes import Resigned

SILENT_ROUNDS = 2


def after_round(state: State, events: list[Happening]) -> State:
    if state.options.forfeit_after:
        state = _forfeit_no_shows(state, state.options.forfeit_after, events)
        if state.phase == "over":
            return state
    anybody_to_wait_for = any(seat not in state.resigned for seat in state.people)
    if state.silent_rounds >= SILENT_ROUNDS and anybody_to_wait_for:  # R14
        return replace(state, phase="over")
    if state.round.number < state.options.rounds:
        return rounds.open_next(state, state.players, events)
    best = rounds.leading_writers(state) if state.final else _most_rounds(state)
    if len(best) == 1:
        return _finish(state, best, "final" if state.final else "most_rounds")
    if not state.final:
        return replace(state, resolving=True)
    events.append(CreativityOpened(best))
    return replace(state, phase="creativity", creativity=Creativity(best, {}))


def _forfeit_no_shows(state: State, allowed: int, events: list[Happening]) -> State:
    """They resign together, so that none wins by being last. If that is all, nobody does (R19)."""
    absent = [s for s in state.writers if s in state.people and s not in state.round.acted]
    state = replace(state, absences={seat: state.absences.get(seat, 0) + 1 for seat in absent})
    no_shows = [seat for seat in absent if state.absences[seat] >= allowed]
    if no_shows == state.players:
        return replace(state, phase="over")
    for seat in no_shows:
        events += Forfeited(seat), Resigned(seat)
    state = replace(state, resigned=(*state.resigned, *no_shows))
    if len(state.writers) > 1:
        return state
    return _finish(state, state.writers or _most_rounds(state), "resignation")


def resolve(state: State, events: list[Happening]) -> State:
    """A worker's part: open the final, or tally the vote on creativity (R12)."""
    state = replace(state, resolving=False)
    if state.creativity:
        best = rounds.leaders(_creativity_votes(state))
        return _finish(state, best, "creativity" if len(best) == 1 else "shared")
    best = _most_rounds(state)
    if len(best) == 1:
        return _finish(state, best, "most_rounds")
    return rounds.open_next(state, best, events)


def candidates(state: State) -> list[int]:
    tied = state.creativity.candidates if state.creativity else ()
    return [seat for seat in tied if seat not in state.resigned]


def creativity_voters(state: State) -> list[int]:
    """Everybody who is not a candidate, beaten finalists too (R12)."""
    assert state.creativity
    return [seat for seat in state.players if seat not in state.creativity.candidates]


def yet_to_vote(state: State) -> tuple[int, ...]:
    assert state.creativity
    return tuple(seat for seat in creativity_voters(state) if seat not in state.creativity.ballots)


def vote_creative(state: State, seat: int, candidate: int, events: list[Happening]) -> State:
    creativity = state.creativity
    if not creativity:
        raise IllegalAction("There is a vote on creativity only after a tied final.")
    if seat in creativity.candidates:
        raise IllegalAction("Candidates do not vote on creativity (R12).")
    if candidate not in candidates(state):
        raise IllegalAction(f"Vote for one of the tied finalists: seats {candidates(state)}.")
    if seat in creativity.ballots:
        state = revise(state, seat)
    events.append(
        Whisper(seat, CreativeBallotCast(seat, candidate), CreativeBallotCast(seat, None))
    )
    ballots = {**creativity.ballots, seat: candidate}
    return replace(state, creativity=replace(creativity, ballots=ballots))


def resign(state: State, seat: int, events: list[Happening]) -> State:
    """The table stops waiting for this seat. The last one who can still win does (R13)."""
    state = replace(state, resigned=(*state.resigned, seat))
    events.append(Resigned(seat))
    contenders = candidates(state) if state.creativity else state.writers
    if len(contenders) == 1:
        return _finish(state, contenders, "resignation")
    if state.phase == "ready" and seat == state.round.keeper:
        return replace(state, round=replace(state.round, keeper=rounds.next_keeper(state)))
    return state


def _most_rounds(state: State) -> tuple[int, ...]:
    wins = state.round_wins
    return rounds.leaders({seat: wins[seat] for seat in state.players})


def _creativity_votes(state: State) -> dict[int, int]:
    ballots = state.creativity.ballots if state.creativity else {}
    cast = [candidate for seat, candidate in ballots.items() if seat not in state.resigned]
    return {seat: cast.count(seat) for seat in candidates(state)}


def _merit(standing: MamieStanding) -> tuple[int, ...]:
    tiebreaks = standing.final_points or 0, standing.creativity_votes or 0, standing.points
    return not standing.resigned, standing.round_wins, *tiebreaks


def ranks(result: MamieResult) -> tuple[int, ...]:
    """The winners tie. The rest are in the order of the standings, and tie if level in them all."""
    merits = {s.seat: (2,) if s.seat in result.winners else _merit(s) for s in result.standings}
    return tuple(
        1 + sum(other > merits[seat] for other in merits.values()) for seat in sorted(merits)
    )


def _finish(state: State, winners: Sequence[int], reason: Reason) -> State:
    finished = state.rounds
    regular = [played for played in finished if not played.final]
    final = next((played for played in finished if played.final), None)
    wins, votes = state.round_wins, _creativity_votes(state)
    standings = [
        MamieStanding(
            seat=seat,
            round_wins=wins[seat],
            points=sum(played.points[seat] for played in regular),
            final_points=final.points[seat] if final and final.slates[seat] else None,
            creativity_votes=votes.get(seat),
            resigned=seat in state.resigned,
        )
        for seat in range(state.seats)
    ]
    standings.sort(key=lambda each: (each.seat in winners, *_merit(each)), reverse=True)
    result = MamieResult(tuple(winners), reason, tuple(standings))
    current = replace(state.round, hearings=(), objecting=False)
    return replace(state, round=current, phase="over", resolving=False, result=result)
