"""An open vote: who has a ballot, who has a say, when it closes and what it does."""

from msgspec.structs import replace

from service.games.contract import Happening, IllegalAction, Whisper
from service.games.mamie import splitting, umpire
from service.games.mamie.actions import Defend
from service.games.mamie.events import BallotCast, Defended, EntrySplit, RevealedEntry, VoteClosed
from service.games.mamie.state import ClosedVote, Defence, Entry, Grounds, Hearing, State, Vote

MAX_MOTIONS_KEPT = 3
_GROUNDS: dict[tuple[str, bool], Grounds] = {
    ("challenge", True): "challenge_failed",
    ("challenge", False): "challenge_upheld",
    ("appeal", True): "appeal_won",
    ("appeal", False): "appeal_lost",
}


def eligible(state: State, hearing: Hearing, vote: Vote) -> list[int]:
    """The judges who wrote neither entry. A motion that leaves nobody goes to them all (R7)."""
    if umpire.umpire_of(state, hearing, vote):
        return []
    return umpire.impartial_judges(state, hearing, vote) or (state.judges if vote.is_motion else [])


def yet_to_vote(state: State, hearing: Hearing, vote: Vote) -> tuple[int, ...]:
    return tuple(seat for seat in eligible(state, hearing, vote) if not has_voted(vote, seat))


def has_voted(vote: Vote, seat: int) -> bool:
    """Whether a judge has cast a ballot, and has not since been asked to vote again (R20)."""
    return seat in vote.ballots and seat not in vote.asked_again


def owed_a_say(state: State, hearing: Hearing, vote: Vote) -> tuple[int, ...]:
    """The authors of a challenged entry, until one has spoken (R6)."""
    if vote.kind != "challenge" or vote.defences or vote.overdue:
        return ()
    return tuple(seat for seat in hearing.entry(vote.entry).authors if seat not in state.resigned)


def vote_on(hearing: Hearing, entry_id: str, named: str | None = None) -> Vote:
    """The open vote on an entry, which must be the one `named`, if any is."""
    vote = hearing.vote_on(entry_id)
    if vote and named in (None, vote.id):
        return vote
    was_moved = any(entry_id in pair for pair in hearing.moved)
    was_judged = any(
        entry.id == entry_id and (entry.grounds in _GROUNDS.values() or entry.split_moved)
        for entry in hearing.entries
    )
    if was_moved or was_judged:
        raise IllegalAction(f"That vote on {entry_id} has closed.", "stale_action")
    raise IllegalAction(f"No such vote is open on {entry_id}. See `state.votes`.")


def cast(
    state: State, hearing: Hearing, vote: Vote, seat: int, accept: bool, events: list[Happening]
) -> Vote:
    if seat not in state.judges:
        raise IllegalAction("Finalists do not judge the final.")
    if umpire.umpire_of(state, hearing, vote):
        raise IllegalAction("Fewer than two judges are impartial, so the umpire decides (R15).")
    if seat not in eligible(state, hearing, vote):
        raise IllegalAction("Nobody votes on their own answer (R5). You may defend it.")
    events.append(Whisper(seat, BallotCast(vote.id, seat, accept), BallotCast(vote.id, seat, None)))
    asked_again = tuple(each for each in vote.asked_again if each != seat)
    return replace(vote, ballots={**vote.ballots, seat: accept}, asked_again=asked_again)


def defend(
    state: State, hearing: Hearing, vote: Vote, seat: int, action: Defend, events: list[Happening]
) -> Vote:
    if seat not in hearing.entry(action.entry).authors:
        raise IllegalAction("Only its author may defend an entry.")
    if vote.overdue:
        raise IllegalAction(f"The time for vote {vote.id} is up.", "stale_action")
    text = action.text or ""
    events.append(Defended(vote.id, action.entry, seat, text))
    vote = replace(vote, defences={**vote.defences, seat: text})
    if not text.strip() or action.entry in vote.heard:
        return vote
    if umpire.umpire_of(state, hearing, vote):
        return umpire.hear(state, replace(vote, heard=(*vote.heard, action.entry)))
    if state.options.hearing:  # R20
        return replace(vote, heard=(*vote.heard, action.entry), asked_again=tuple(vote.ballots))
    return vote


def _count(state: State, hearing: Hearing, vote: Vote) -> VoteClosed:
    """The majority decides, and a tie accepts; but a motion takes more for than against (R7)."""
    voters = [seat for seat in eligible(state, hearing, vote) if seat in vote.ballots]
    ayes = tuple(seat for seat in voters if vote.ballots[seat])
    noes = tuple(seat for seat in voters if not vote.ballots[seat])
    accepted = len(ayes) > len(noes) if vote.is_motion else len(ayes) >= len(noes)
    accepted = vote.ruling.accept if vote.ruling else accepted
    return VoteClosed(vote.id, vote.kind, vote.entry, vote.into, accepted, ayes, noes)


def is_decided(state: State, hearing: Hearing, vote: Vote) -> bool:
    """Everybody has voted, and not against an entry whose authors have yet to speak (R6)."""
    if yet_to_vote(state, hearing, vote):
        return False
    if not vote.ruling_stands and umpire.umpire_of(state, hearing, vote):
        return False
    return _count(state, hearing, vote).accepted or not owed_a_say(state, hearing, vote)


def close(state: State, hearing: Hearing, vote: Vote, events: list[Happening]) -> Hearing:
    count = _count(state, hearing, vote)
    events.append(count)
    entries = {entry.id: entry for entry in hearing.entries}
    entry = entries[vote.entry]
    if state.revision > 1:
        entry = _keeping(entry, _closed(vote, count))
    entries[entry.id] = entry
    if not vote.is_motion:
        entries[entry.id] = replace(
            entry,
            status="accepted" if count.accepted else "rejected",
            grounds=_GROUNDS[vote.kind, count.accepted],
            appellants=(),
        )
    elif count.accepted and vote.into:
        entries[vote.into] = _merged(entries.pop(entry.id), entries[vote.into])
    elif count.accepted:
        pieces = splitting.pieces(state, hearing, entry)
        entries |= {piece.id: piece for piece in pieces}
        shown = tuple(RevealedEntry(e.id, e.text, e.authors, e.note) for e in pieces)
        events.append(EntrySplit(entry.id, shown))
    votes = tuple(other for other in hearing.votes if other.id != vote.id)
    return replace(hearing, entries=tuple(entries.values()), votes=votes)


def defences_in(vote: Vote) -> tuple[Defence, ...]:
    return tuple(Defence(author, text) for author, text in vote.defences.items())


def _closed(vote: Vote, count: VoteClosed) -> ClosedVote:
    return ClosedVote(
        id=vote.id,
        kind=vote.kind,
        entry=vote.entry,
        into=vote.into,
        opened_by=vote.opened_by,
        text=vote.text,
        defences=defences_in(vote),
        accepted=count.accepted,
        ayes=count.ayes,
        noes=count.noes,
        umpire=vote.ruling.umpire if vote.ruling else None,
        umpire_text=vote.ruling.text if vote.ruling else None,
    )


def _keeping(entry: Entry, *closed: ClosedVote) -> Entry:
    """Add closed votes to an entry. Every pair can be moved, so only the latest motions stay."""
    votes = (*entry.closed_votes, *(each for each in closed if each not in entry.closed_votes))
    dropped = [each for each in votes if each.kind == "merge"][:-MAX_MOTIONS_KEPT]
    return replace(entry, closed_votes=tuple(each for each in votes if each not in dropped))


def _merged(entry: Entry, into: Entry) -> Entry:
    texts, authors = (*into.merged, entry.text, *entry.merged), into.authors + entry.authors
    return _keeping(replace(into, authors=authors, merged=texts), *entry.closed_votes)
