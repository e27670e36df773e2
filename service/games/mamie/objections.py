"""Challenges, appeals and motions: who may raise which, and the vote that it opens."""

from collections.abc import Iterator
from itertools import permutations

from msgspec.structs import replace

from service.games.contract import Happening, IllegalAction
from service.games.mamie.actions import Appeal, Challenge, Merge, Objection, Split
from service.games.mamie.events import VoteOpened
from service.games.mamie.splitting import may_be_split
from service.games.mamie.state import Entry, Hearing, State, Vote, VoteKind


def open_to(state: State, hearing: Hearing, seat: int) -> Iterator[Objection]:
    if not state.round.objecting or seat in hearing.passed:
        return
    free = [entry for entry in hearing.entries if not hearing.vote_on(entry.id)]
    yield from (Appeal(entry.id) for entry in free if seat in entry.appellants)
    for entry in free:
        if seat in entry.authors and may_be_split(state, hearing, entry):
            yield Split(entry.id)
    if seat not in state.judges:
        return
    for entry in free:
        if entry.status == "standing" and seat not in entry.authors:
            yield Challenge(entry.id)
    counted = [entry.id for entry in free if entry.status != "rejected"]
    for entry_id, into in permutations(reversed(counted), 2):
        if _pair(entry_id, into) not in hearing.moved:
            yield Merge(entry_id, into)


def objectors(state: State, hearing: Hearing) -> list[int]:
    """Those who could still object, and have not passed."""
    return [seat for seat in state.players if any(open_to(state, hearing, seat))]


def raise_objection(
    state: State, hearing: Hearing, seat: int, action: Objection, events: list[Happening]
) -> Hearing:
    if not state.round.objecting:
        raise IllegalAction("The time for objections is up. Open votes go on.", "stale_action")
    if seat in hearing.passed:
        raise IllegalAction("You have passed, which gives up your objections in this category.")
    entry = _free_entry(hearing, action.entry)
    kind: VoteKind
    into = text = None
    if isinstance(action, Appeal):
        _check_appeal(entry, seat)
        kind, text = "appeal", action.text
    elif isinstance(action, Split):
        _check_split(state, hearing, entry, seat)
        kind, moved = "split", replace(entry, split_moved=True)
        hearing = replace(
            hearing, entries=tuple(moved if e is entry else e for e in hearing.entries)
        )
    elif seat not in state.judges:
        raise IllegalAction("Finalists do not judge the final. You may appeal and defend.")
    elif isinstance(action, Challenge):
        _check_challenge(entry, seat)
        kind, text = "challenge", action.text
    else:
        _check_merge(hearing, entry, _free_entry(hearing, action.into))
        kind, into = "merge", action.into
        hearing = replace(hearing, moved=(*hearing.moved, _pair(entry.id, into)))
    number = hearing.votes_opened + 1
    vote_id = f"r{hearing.round}c{hearing.category}v{number}"
    events.append(VoteOpened(vote_id, kind, entry.id, into, seat, text))
    vote = Vote(vote_id, kind, entry.id, into, seat, text, defences={}, ballots={})
    return replace(hearing, votes=(*hearing.votes, vote), votes_opened=number)


def _pair(one: str, other: str) -> tuple[str, ...]:
    return tuple(sorted((one, other)))


def _free_entry(hearing: Hearing, entry_id: str) -> Entry:
    if not any(entry.id == entry_id for entry in hearing.entries):
        raise IllegalAction(f"{entry_id} is not an entry of category {hearing.category}.")
    if vote := hearing.vote_on(entry_id):
        raise IllegalAction(f"{entry_id} is frozen until vote {vote.id} closes.")
    return hearing.entry(entry_id)


def _check_challenge(entry: Entry, seat: int) -> None:
    if seat in entry.authors:
        raise IllegalAction("Nobody challenges their own answer.")
    if entry.status != "standing":
        raise IllegalAction(
            f"{entry.id} is already {entry.status}. Only a standing entry is challenged, and once."
        )


def _check_appeal(entry: Entry, seat: int) -> None:
    if seat not in entry.authors:
        raise IllegalAction("Only its author may appeal an entry.")
    if seat in entry.appellants:
        return
    if entry.grounds == "wrong_letter":
        raise IllegalAction("An answer in which no word has the letter cannot be appealed (R9).")
    if entry.grounds == "repeated":
        raise IllegalAction("A repeat can be appealed only if it is spelt differently (R9).")
    if entry.status == "standing":
        raise IllegalAction(f"{entry.id} stands, and needs no appeal.")
    raise IllegalAction(f"{entry.id} has had its vote. An entry is challenged or appealed once.")


def _check_split(state: State, hearing: Hearing, entry: Entry, seat: int) -> None:
    if state.revision < 2:
        raise IllegalAction("This match is played by rules revision 1, which has no splitting.")
    if seat not in entry.authors:
        raise IllegalAction("Only its author may move to split an entry (R16).")
    if entry.status == "rejected":
        raise IllegalAction("Only a standing or accepted entry can be split (R16).")
    if entry.split_moved:
        raise IllegalAction(f"{entry.id} has had its motion to split, which is moved once (R16).")
    if not may_be_split(state, hearing, entry):
        raise IllegalAction(
            f"The spellings in {entry.id} differ by no more than case, or were merged (R16)."
        )


def _check_merge(hearing: Hearing, entry: Entry, into: Entry) -> None:
    if entry.id == into.id:
        raise IllegalAction("Name two different entries to merge.")
    if "rejected" in (entry.status, into.status):
        raise IllegalAction("Only standing or accepted entries can be merged (R7).")
    if _pair(entry.id, into.id) in hearing.moved:
        raise IllegalAction("That pair has been moved already, and a pair is moved once (R7).")
