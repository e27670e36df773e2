"""Turning the card over, and writing on secret slates."""

from msgspec.structs import replace

from service.games.chance import Chance
from service.games.contract import Happening, IllegalAction, Whisper
from service.games.mamie.actions import Write
from service.games.mamie.events import RoundStarted, SlateLocked, SlateSaved
from service.games.mamie.revisions import revise
from service.games.mamie.state import Slate, State


def starter(state: State) -> int:
    """The keeper or, under `people_start`, the first person from the keeper on (R3)."""
    keeper = state.round.keeper
    people = [seat for seat in state.players if seat in state.people]
    if not state.options.people_start or not people:
        return keeper
    return min(people, key=lambda seat: (seat - keeper) % state.seats)


def start_round(state: State, seat: int | None, chance: Chance, events: list[Happening]) -> State:
    """By the starter or, with no seat, by the server (R3)."""
    current = state.round
    if seat not in (None, due := starter(state)):
        who = "The keeper" if due == current.keeper else "The first person after the keeper"
        raise IllegalAction(f"{who}, seat {due}, starts the round.", "not_your_turn")
    scripted = state.scripted_letters[current.number - 1 : current.number]
    faces = state.faces or tuple(state.die)
    fresh = [face for face in faces if face not in state.rolled]
    letter = scripted[0] if scripted else chance.pick(fresh)
    if state.options.repeat_letters is False:  # R17
        state = replace(state, rolled=() if fresh == [letter] else (*state.rolled, letter))
    card = current.card
    events.append(RoundStarted(current.number, seat, card.number, letter, card.categories))
    return replace(state, phase="inspiration", round=replace(current, letter=letter))


def write(state: State, seat: int, action: Write, events: list[Happening]) -> State:
    slate = _open_slate(state, seat)
    if isinstance(action.answers, dict):
        sent = {int(number): text or None for number, text in action.answers.items()}
    else:
        sent = {number: text or None for number, text in enumerate(action.answers, 1)}
    if action.sequence is not None:
        sent = _newer(slate, sent, action.sequence)
        sequences = {**(slate.sequences or {}), **dict.fromkeys(sent, action.sequence)}
        slate = replace(slate, sequences=sequences)
    changed = {str(n): text for n, text in sent.items() if text != slate.answers[n - 1]}
    state = revise(state, seat, sum(len(text or "") for text in sent.values()))
    events.append(Whisper(seat, SlateSaved(seat, changed), SlateSaved(seat, None)))
    answers = tuple(sent.get(number, kept) for number, kept in enumerate(slate.answers, 1))
    return _with_slate(state, seat, replace(slate, answers=answers))


def _newer(slate: Slate, sent: dict[int, str | None], sequence: int) -> dict[int, str | None]:
    """The answers that no later draft has overtaken. A draft sent twice is not late."""
    saved = slate.sequences or {}
    newer = {number: text for number, text in sent.items() if sequence > saved.get(number, -1)}
    same = [text == slate.answers[n - 1] for n, text in sent.items() if sequence == saved.get(n)]
    sent_twice = same and all(same)
    if sent and not newer and not sent_twice:
        raise IllegalAction(
            f"A draft as late is already saved. Send a `sequence` above {max(saved.values())}.",
            "stale_action",
        )
    return newer


def lock(state: State, seat: int, events: list[Happening]) -> State:
    slate = _open_slate(state, seat)
    events.append(SlateLocked(seat))
    return _with_slate(state, seat, replace(slate, locked=True))


def still_writing(state: State) -> tuple[int, ...]:
    return tuple(seat for seat in state.writers if not state.round.slates[seat].locked)


def _open_slate(state: State, seat: int) -> Slate:
    slate = state.round.slates.get(seat)
    if slate is None:
        raise IllegalAction("Only the finalists write in the final. You judge it.")
    if slate.locked:
        raise IllegalAction("Your slate is locked. Wait for the others, or for the time.")
    return slate


def _with_slate(state: State, seat: int, slate: Slate) -> State:
    return replace(state, round=replace(state.round, slates={**state.round.slates, seat: slate}))
