"""The deliberation: categories open, are argued over, and close."""

import re

from msgspec.structs import replace

from service.games.contract import Happening, IllegalAction, Ruling
from service.games.decks.deck import CARD_SIZE
from service.games.mamie import objections, umpire, votes
from service.games.mamie.actions import CastVote, Defend, Objection, Pass
from service.games.mamie.entries import entries_of
from service.games.mamie.events import (
    CategoryClosed,
    CategoryOpened,
    ObjectionsEnded,
    Passed,
    RevealedEntry,
)
from service.games.mamie.revisions import revise
from service.games.mamie.scoring import verdicts_of
from service.games.mamie.state import Hearing, State, Vote

_ENTRY_ID = re.compile(r"r([1-9]\d*)c([1-8])e\d+")


def begin(state: State, events: list[Happening]) -> State:
    together = state.options.deliberation == "all_at_once"
    state = replace(state, phase="deliberation")
    return _open(state, range(1, (CARD_SIZE if together else 1) + 1), events)


def _open(state: State, categories: range, events: list[Happening]) -> State:
    number = state.round.number
    hearings = tuple(Hearing(number, each, entries_of(state, each)) for each in categories)
    for hearing in hearings:
        shown = tuple(RevealedEntry(e.id, e.text, e.authors, e.note) for e in hearing.entries)
        events.append(CategoryOpened(number, hearing.category, shown))
    return replace(state, round=replace(state.round, hearings=hearings, objecting=True))


def act(
    state: State, seat: int, action: Objection | Defend | CastVote, events: list[Happening]
) -> State:
    hearing = _hearing_of(state, action.entry)
    if not isinstance(action, Defend | CastVote):
        return _with(state, objections.raise_objection(state, hearing, seat, action, events))
    if isinstance(action, Defend):
        vote = votes.vote_on(hearing, action.entry)
        changed = votes.defend(state, hearing, vote, seat, action, events)
        state = revise(state, seat, len(action.text or "")) if seat in vote.defences else state
    else:
        vote = votes.vote_on(hearing, action.entry, action.vote)
        changed = votes.cast(state, hearing, vote, seat, action.accept, events)
        state = revise(state, seat) if votes.has_voted(vote, seat) else state
    return _with_vote(state, hearing, changed)


def rule(state: State, ruling: Ruling, events: list[Happening]) -> State:
    hearing = _hearing_of(state, ruling.entry)
    vote = votes.vote_on(hearing, ruling.entry, ruling.question)
    return _with_vote(state, hearing, umpire.rule(state, hearing, vote, ruling, events))


def pass_(state: State, seat: int, action: Pass, events: list[Happening]) -> State:
    hearings = state.round.hearings
    if action.category:
        hearings = (_hearing(state, state.round.number, action.category),)
    if not state.round.objecting:
        raise IllegalAction("The time for objections is up. Open votes go on.", "stale_action")
    unpassed = [hearing for hearing in hearings if seat not in hearing.passed]
    if not unpassed:
        raise IllegalAction("You have passed already. You may still vote and defend.")
    events.append(Passed(seat, tuple(hearing.category for hearing in unpassed)))
    for hearing in unpassed:
        state = _with(state, replace(hearing, passed=(*hearing.passed, seat)))
    return state


def end_objections(state: State, events: list[Happening]) -> State:
    events.append(ObjectionsEnded(tuple(hearing.category for hearing in state.round.hearings)))
    return replace(state, round=replace(state.round, objecting=False))


def end_vote(state: State, vote_id: str, events: list[Happening]) -> State:
    """At its deadline only the ballots cast count. A slow worker does not make it a tie."""
    hearing, vote = next(
        (hearing, vote)
        for hearing in state.round.hearings
        for vote in hearing.votes
        if vote.id == vote_id
    )
    if not vote.ruling_stands and umpire.umpire_of(state, hearing, vote) == "server":
        return _with_vote(state, hearing, replace(vote, overdue=True))
    return _with(state, votes.close(state, hearing, vote, events))


def move_on(state: State, events: list[Happening]) -> State:
    """Close every vote and category that can close. With none left open, the round is over."""
    for hearing in state.round.hearings:
        for vote in hearing.votes:
            if votes.is_decided(state, hearing, vote):
                hearing = votes.close(state, hearing, vote, events)
                state = _with(state, hearing)
        if hearing.votes or objections.objectors(state, hearing):
            continue
        state = _close(state, hearing, events)
        if state.options.deliberation == "by_category" and hearing.category < CARD_SIZE:
            following = hearing.category + 1
            return move_on(_open(state, range(following, following + 1), events), events)
    return state


def _close(state: State, hearing: Hearing, events: list[Happening]) -> State:
    current, verdicts = state.round, verdicts_of(state, hearing)
    events.append(CategoryClosed(hearing.round, hearing.category, verdicts))
    earned = {seat: verdict.points for verdict in verdicts for seat in verdict.authors}
    current = replace(
        current,
        hearings=tuple(other for other in current.hearings if other.category != hearing.category),
        verdicts=current.verdicts + verdicts,
        points=tuple(points + earned.get(seat, 0) for seat, points in enumerate(current.points)),
    )
    return replace(state, round=current)


def _hearing_of(state: State, entry_id: str) -> Hearing:
    if not (named := _ENTRY_ID.fullmatch(entry_id)):
        raise IllegalAction(f"There is no entry {entry_id}. See `state.entries`.")
    return _hearing(state, int(named[1]), int(named[2]))


def _hearing(state: State, round_number: int, category: int) -> Hearing:
    hearings = state.round.hearings
    for hearing in hearings:
        if (hearing.round, hearing.category) == (round_number, category):
            return hearing
    if state.phase != "deliberation":
        reached = CARD_SIZE if state.phase == "creativity" else 0
    else:
        in_order = hearings and state.options.deliberation == "by_category"
        reached = hearings[0].category if in_order else CARD_SIZE
    name = f"Category {category} of round {round_number}"
    if (round_number, category) <= (state.round.number, reached):
        raise IllegalAction(f"{name} has closed. Fetch the match again.", "stale_action")
    raise IllegalAction(f"{name} has not opened.")


def _with_vote(state: State, hearing: Hearing, vote: Vote) -> State:
    open_votes = tuple(vote if other.id == vote.id else other for other in hearing.votes)
    return _with(state, replace(hearing, votes=open_votes))


def _with(state: State, hearing: Hearing) -> State:
    hearings = tuple(
        hearing if other.category == hearing.category else other for other in state.round.hearings
    )
    return replace(state, round=replace(state.round, hearings=hearings))
