"""What one seat, or a spectator, may see of a match."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from service.games.mamie import ending, votes
from service.games.mamie.explanations import explain_entry
from service.games.mamie.questions import objections_name
from service.games.mamie.state import (
    Answers,
    ClosedVotes,
    Defence,
    Entry,
    FinishedRound,
    Hearing,
    Note,
    Phase,
    State,
    Verdict,
    Vote,
    VoteKind,
)
from service.games.mamie.umpire import umpire_of
from service.games.shapes import Shape, Time


class EntryView(Shape, frozen=True):
    """Answers that are the same, and stand or fall together. `text` is the first, as typed."""

    id: str
    category: int
    text: str
    authors: tuple[int, ...]
    texts: Annotated[Answers, Meta(description="What each of the authors typed.")]
    status: Literal["standing", "voting", "accepted", "rejected"]
    note: Note | None
    explanation: Annotated[str | None, Meta(description="Why it has this note or status.")]
    closed_votes: ClosedVotes = UNSET


class VoteView(Shape, frozen=True):
    """An open vote. Who has voted is public; how is not."""

    id: str
    kind: VoteKind
    entry: str
    into: str | None
    opened_by: int
    text: Annotated[str | None, Meta(description="The reason for the challenge or the appeal.")]
    defences: tuple[Defence, ...]
    eligible: list[int]
    voted: list[int]
    your_ballot: bool | None
    deadline: Time
    umpire: Annotated[
        str | UnsetType, Meta(description="`server` or `app`, if an umpire decides it.")
    ] = UNSET
    umpire_objects: Annotated[
        bool | UnsetType,
        Meta(description="The umpire has ruled against the entry, and its authors may defend it."),
    ] = UNSET
    asked_again: Annotated[
        list[int] | UnsetType,
        Meta(description="With `hearing`: who voted before the defence, and has not since."),
    ] = UNSET


class OpenCategory(Shape, frozen=True):
    """A category under deliberation."""

    category: int
    passed: tuple[int, ...]
    objections_deadline: Annotated[Time | None, Meta(description="Null once that time is up.")]


class CreativityView(Shape, frozen=True):
    """The vote between tied finalists."""

    candidates: list[int]
    voted: list[int]
    your_ballot: int | None


class MamieView(Shape, frozen=True):
    """The Mamie Moule Maki table. The card and its letter are null while it is face down."""

    round: int
    final: bool
    phase: Phase
    keeper: int
    language: str
    writers: list[int]
    judges: list[int]
    card: int | None
    letter: str | None
    categories: tuple[str, ...] | None
    slate: Annotated[Answers | None, Meta(description="The caller's own.")]
    sequence: Annotated[int | None, Meta(description="The highest that the caller has saved.")]
    locked: list[int]
    category: Annotated[
        int | None, Meta(description="The open one, from 1. Null with `all_at_once`.")
    ]
    open_categories: list[OpenCategory]
    entries: Annotated[list[EntryView], Meta(description="Those of the open categories.")]
    votes: list[VoteView]
    verdicts: Annotated[tuple[Verdict, ...], Meta(description="This round's so far.")]
    points: Annotated[tuple[int, ...], Meta(description="This round's so far, by seat.")]
    round_wins: tuple[int, ...]
    creativity: CreativityView | None
    rounds: Sequence[FinishedRound]


def view(state: State, seat: int | None, deadlines: Mapping[str, str]) -> MamieView:
    current, hearings = state.round, state.round.hearings
    face_up = current.letter is not None
    slate = None if seat is None else current.slates.get(seat)
    one_at_a_time = hearings and state.options.deliberation == "by_category"
    objections_deadline = deadlines[objections_name(state)] if current.objecting else None
    return MamieView(
        round=current.number,
        final=state.final,
        phase=state.phase,
        keeper=current.keeper,
        language=state.language,
        writers=state.writers,
        judges=state.judges,
        card=current.card.number if face_up else None,
        letter=current.letter,
        categories=current.card.categories if face_up else None,
        slate=slate.answers if slate else None,
        sequence=max(slate.sequences.values()) if slate and slate.sequences else None,
        locked=[writer for writer, theirs in current.slates.items() if theirs.locked],
        category=hearings[0].category if one_at_a_time else None,
        open_categories=[OpenCategory(h.category, h.passed, objections_deadline) for h in hearings],
        entries=[_entry(state, h, entry) for h in hearings for entry in h.entries],
        votes=[_vote(state, h, vote, seat, deadlines) for h in hearings for vote in h.votes],
        verdicts=current.verdicts,
        points=current.points,
        round_wins=state.round_wins,
        creativity=_creativity(state, seat),
        rounds=state.rounds,
    )


def _entry(state: State, hearing: Hearing, entry: Entry) -> EntryView:
    return EntryView(
        id=entry.id,
        category=hearing.category,
        text=entry.text,
        authors=entry.authors,
        texts=state.round.texts(entry, hearing.category),
        status="voting" if hearing.vote_on(entry.id) else entry.status,
        note=entry.note,
        explanation=explain_entry(state, entry),
        closed_votes=entry.closed_votes if state.revision > 1 else UNSET,
    )


def _vote(
    state: State, hearing: Hearing, vote: Vote, seat: int | None, deadlines: Mapping[str, str]
) -> VoteView:
    eligible, umpire = votes.eligible(state, hearing, vote), umpire_of(state, hearing, vote)
    return VoteView(
        id=vote.id,
        kind=vote.kind,
        entry=vote.entry,
        into=vote.into,
        opened_by=vote.opened_by,
        text=vote.text,
        defences=votes.defences_in(vote),
        eligible=eligible,
        voted=[voter for voter in eligible if voter in vote.ballots],
        your_ballot=None if seat is None else vote.ballots.get(seat),
        deadline=deadlines[vote.id],
        umpire=umpire or UNSET,
        umpire_objects=bool(vote.ruling_stands and vote.ruling and not vote.ruling.accept)
        if umpire
        else UNSET,
        asked_again=[s for s in eligible if s in vote.asked_again]
        if state.options.hearing
        else UNSET,
    )


def _creativity(state: State, seat: int | None) -> CreativityView | None:
    if state.creativity is None:
        return None
    ballots = state.creativity.ballots
    yours = None if seat is None else ballots.get(seat)
    voted = [voter for voter in ending.creativity_voters(state) if voter in ballots]
    return CreativityView(ending.candidates(state), voted, yours)
