"""Splitting an entry whose spellings R11 took for one answer (R16)."""

from msgspec.structs import replace

from service.games.mamie.answers.sameness import spelt_alike
from service.games.mamie.state import Entry, Hearing, State


def spellings(state: State, hearing: Hearing, entry: Entry) -> dict[str, tuple[int, ...]]:
    """An entry's spellings that differ by more than case, each with its authors."""
    found: dict[str, tuple[int, ...]] = {}
    for seat, text in zip(entry.authors, state.round.texts(entry, hearing.category), strict=True):
        assert text
        first = next((each for each in found if spelt_alike(each, text, state.revision)), text)
        found[first] = (*found.get(first, ()), seat)
    return found


def may_be_split(state: State, hearing: Hearing, entry: Entry) -> bool:
    """Spellings that the table itself voted to merge are no cause for it."""
    if state.revision < 2 or len(entry.authors) < 2:
        return False
    is_open = entry.status != "rejected" and not entry.split_moved
    return is_open and len(spellings(state, hearing, entry)) > 1 + len(entry.merged)


def pieces(state: State, hearing: Hearing, entry: Entry) -> list[Entry]:
    """An entry for each spelling, with the status of the whole. The first keeps its id."""
    # An entry that was merged away is still among those moved, and its id is not used again.
    used = (*(each.id for each in hearing.entries), *(id for pair in hearing.moved for id in pair))
    last = max(int(id.rpartition("e")[2]) for id in used)
    return [
        replace(
            entry,
            id=f"r{hearing.round}c{hearing.category}e{last + place}" if place else entry.id,
            text=text,
            authors=authors,
            merged=(),
            apart_from=tuple(s for s in (*entry.apart_from, *entry.authors) if s not in authors),
        )
        for place, (text, authors) in enumerate(spellings(state, hearing, entry).items())
    ]
