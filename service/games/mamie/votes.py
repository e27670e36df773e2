"""An open vote: who has a ballot, who has a say, when it closes and what it does."""

from msgspec.structs import replace

from service.games.contract import Happening, IllegalAction, Whisper
from service.games.mamie.actions import CastVote, Defend
from service.games.mamie.events import BallotCast, Defended, VoteClosed
from service.games.mamie.state import Entry, Grounds, Hearing, State, Vote

_GROUNDS: dict[tuple[str, bool], Grounds] = {
    ("challenge", True): "challenge_failed",
    ("challenge", False): "challenge_upheld",
    ("appeal", True): "appeal_won",
    ("appeal", False): "appeal_lost",
}


def eligible(state: State, hearing: Hearing, vote: Vote) -> list[int]:
    """The judges who wrote neither entry. A merge that leaves nobody goes to them all (R7)."""
    authors = hearing.entry(vote.entry).authors
    if vote.into:
        authors += hearing.entry(vote.into).authors
    voters = [seat for seat in state.judges if seat not in authors]
    return voters or (state.judges if vote.into else [])


def yet_to_vote(state: State, hearing: Hearing, vote: Vote) -> tuple[int, ...]:
    return tuple(seat for seat in eligible(state, hearing, vote) if seat not in vote.ballots)


def owed_a_say(state: State, hearing: Hearing, vote: Vote) -> tuple[int, ...]:
    """The authors of a challenged entry, until one has spoken (R6)."""
    if vote.kind != "challenge" or vote.defences:
        return ()
    return tuple(seat for seat in hearing.entry(vote.entry).authors if seat not in state.resigned)


def vote_named_by(hearing: Hearing, action: CastVote | Defend) -> Vote:
    vote = hearing.vote_on(action.entry)
    named = action.vote if isinstance(action, CastVote) else None
    if vote and named in (None, vote.id):
        return vote
    was_moved = any(action.entry in pair for pair in hearing.moved)
    was_judged = any(
        entry.id == action.entry and entry.grounds in _GROUNDS.values() for entry in hearing.entries
    )
    if was_moved or was_judged:
        raise IllegalAction(f"That vote on {action.entry} has closed.", "stale_action")
    raise IllegalAction(f"No such vote is open on {action.entry}. See `state.votes`.")


def cast(
    state: State, hearing: Hearing, vote: Vote, seat: int, accept: bool, events: list[Happening]
) -> Vote:
    if seat not in state.judges:
        raise IllegalAction("Finalists do not judge the final.")
    if seat not in eligible(state, hearing, vote):
        raise IllegalAction("Nobody votes on their own answer (R5). You may defend it.")
    events.append(Whisper(seat, BallotCast(vote.id, seat, accept), BallotCast(vote.id, seat, None)))
    return replace(vote, ballots={**vote.ballots, seat: accept})


def defend(
    hearing: Hearing, vote: Vote, seat: int, action: Defend, events: list[Happening]
) -> Vote:
    if seat not in hearing.entry(action.entry).authors:
        raise IllegalAction("Only its author may defend an entry.")
    text = action.text or ""
    events.append(Defended(vote.id, action.entry, seat, text))
    return replace(vote, defences={**vote.defences, seat: text})


def _count(state: State, hearing: Hearing, vote: Vote) -> VoteClosed:
    """The majority decides, and a tie accepts; but a merge takes more for than against (R7)."""
    voters = [seat for seat in eligible(state, hearing, vote) if seat in vote.ballots]
    ayes = tuple(seat for seat in voters if vote.ballots[seat])
    noes = tuple(seat for seat in voters if not vote.ballots[seat])
    accepted = len(ayes) > len(noes) if vote.into else len(ayes) >= len(noes)
    return VoteClosed(vote.id, vote.kind, vote.entry, vote.into, accepted, ayes, noes)


def is_decided(state: State, hearing: Hearing, vote: Vote) -> bool:
    """Everybody has voted, and not against an entry whose authors have yet to speak (R6)."""
    if yet_to_vote(state, hearing, vote):
        return False
    return _count(state, hearing, vote).accepted or not owed_a_say(state, hearing, vote)


def close(state: State, hearing: Hearing, vote: Vote, events: list[Happening]) -> Hearing:
    count = _count(state, hearing, vote)
    events.append(count)
    entries = {entry.id: entry for entry in hearing.entries}
    if vote.into is None:
        entries[vote.entry] = replace(
            entries[vote.entry],
            status="accepted" if count.accepted else "rejected",
            grounds=_GROUNDS[vote.kind, count.accepted],
            appellants=(),
        )
    elif count.accepted:
        entries[vote.into] = _merged(entries.pop(vote.entry), entries[vote.into])
    votes = tuple(other for other in hearing.votes if other.id != vote.id)
    return replace(hearing, entries=tuple(entries.values()), votes=votes)


def _merged(entry: Entry, into: Entry) -> Entry:
    texts = (*into.merged, entry.text, *entry.merged)
    return replace(into, authors=into.authors + entry.authors, merged=texts)
