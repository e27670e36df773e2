"""What the table is waiting for, and what each seat may do about it."""

from collections.abc import Iterator

from service.games.contract import Question
from service.games.mamie import ending, objections, votes
from service.games.mamie.actions import (
    CastVote,
    Defend,
    Lock,
    Pass,
    StartRound,
    VoteCreative,
    Write,
)
from service.games.mamie.inspiration import starter, still_writing
from service.games.mamie.revisions import may_revise
from service.games.mamie.state import Hearing, State
from service.games.shapes import Action

DEFENCE = ", defence"


def questions(state: State) -> Iterator[Question]:
    """A vote's question is named by the vote's id."""
    options, name = state.options, f"round {state.round.number}, {state.phase}"
    if state.phase == "ready":
        yield Question(name, "start_round", (starter(state),), options.ready_seconds)
    elif state.phase == "inspiration":
        yield Question(name, "write", still_writing(state), options.write_seconds)
    elif state.phase == "creativity":
        yield Question(name, "vote_creative", ending.yet_to_vote(state), options.vote_seconds)
    for hearing in state.round.hearings:
        for vote in hearing.votes:
            voters = votes.yet_to_vote(state, hearing, vote)
            if vote.overdue:
                yield Question(vote.id + ", ruling", "vote", (), None)
            else:
                yield Question(vote.id, "vote", voters, options.vote_seconds)
            if authors := votes.owed_a_say(state, hearing, vote):
                yield Question(vote.id + DEFENCE, "defend", authors, options.vote_seconds)
    if state.round.objecting:
        hearings = state.round.hearings
        seats = {seat for hearing in hearings for seat in objections.objectors(state, hearing)}
        name = objections_name(state)
        yield Question(name, "deliberate", tuple(sorted(seats)), options.challenge_seconds)


def objections_name(state: State) -> str:
    if state.options.deliberation == "all_at_once":
        return f"round {state.round.number}, objections"
    return f"round {state.round.number}, category {state.round.hearings[0].category}, objections"


def legal_actions(state: State, seat: int) -> Iterator[Action]:
    """What moves the table on comes first, and second thoughts last."""
    if state.resolving or seat in state.resigned:
        return
    current, revising = state.round, may_revise(state, seat)
    if state.phase == "ready" and seat == starter(state):
        yield StartRound(current.number)
    elif state.phase == "inspiration" and seat in still_writing(state):
        yield Lock(current.number)
        answers = current.slates[seat].answers
        if may_revise(state, seat, sum(len(text or "") for text in answers)):
            yield Write(answers, current.number)
    elif state.phase == "creativity" and seat in ending.creativity_voters(state):
        if revising or seat in ending.yet_to_vote(state):
            yield from map(VoteCreative, ending.candidates(state))
    elif state.phase == "deliberation":
        for hearing in current.hearings:
            yield from _in_votes(state, hearing, seat, again=False)
        yield from _passes(state, seat)
        for hearing in current.hearings:
            yield from objections.open_to(state, hearing, seat)
        for hearing in current.hearings if revising else ():
            yield from _in_votes(state, hearing, seat, again=True)


def _passes(state: State, seat: int) -> Iterator[Pass]:
    current = state.round
    unpassed = [hearing for hearing in current.hearings if seat not in hearing.passed]
    if current.objecting and unpassed:
        if state.options.deliberation == "all_at_once":
            yield Pass(current.number)
        yield from (Pass(current.number, hearing.category) for hearing in unpassed)


def _in_votes(state: State, hearing: Hearing, seat: int, again: bool) -> Iterator[Action]:
    for vote in hearing.votes:
        if votes.has_voted(vote, seat) == again and seat in votes.eligible(state, hearing, vote):
            yield CastVote(vote.entry, True, vote.id)
            yield CastVote(vote.entry, False, vote.id)
        if (seat in vote.defences) == again and not vote.overdue:
            for entry_id in filter(None, (vote.entry, vote.into)):
                if seat in hearing.entry(entry_id).authors:
                    yield Defend(entry_id, "")
