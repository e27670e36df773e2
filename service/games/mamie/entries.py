"""From slates to entries: each answer gets its note (R9), and the same ones stand together (R5)."""

from collections.abc import Iterator

from msgspec.structs import replace

from service.games.mamie.answers.form import is_blank, may_be_appealed, note_for
from service.games.mamie.answers.sameness import same_answer, spelt_alike
from service.games.mamie.state import Entry, Note, State


def entries_of(state: State, category: int) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    language, revision = state.language, state.revision
    for seat, text, note, may_appeal in _judged_answers(state, category):
        appellant = (seat,) if may_appeal else ()
        for index, entry in enumerate(entries):
            if entry.note == note and same_answer(entry.text, text, language, revision):
                authors, appellants = (*entry.authors, seat), entry.appellants + appellant
                entries[index] = replace(entry, authors=authors, appellants=appellants)
                break
        else:
            entry_id = f"r{state.round.number}c{category}e{len(entries) + 1}"
            entry = Entry(entry_id, text, (seat,), note=note, appellants=appellant)
            if note is not None and note != "surname":
                entry = replace(entry, status="rejected", grounds=note)
            entries.append(entry)
    return tuple(entries)


def _judged_answers(state: State, category: int) -> Iterator[tuple[int, str, Note | None, bool]]:
    """Each answer, in seat order from the keeper, with its note and whether it can be appealed."""
    current, language, revision = state.round, state.language, state.revision
    assert current.letter
    for seat in sorted(current.slates, key=lambda seat: (seat - current.keeper) % state.seats):
        *earlier, text = current.slates[seat].answers[:category]
        if text is None or is_blank(text):
            continue
        note = note_for(text, current.letter, language, revision)
        repeats = [each for each in earlier if each and same_answer(each, text, language, revision)]
        if repeats and note != "wrong_letter":
            yield seat, text, "repeated", not any(spelt_alike(text, r, revision) for r in repeats)
        else:
            yield seat, text, note, may_be_appealed(note, language, revision)
