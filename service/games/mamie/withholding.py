"""Keeping back what some seats wrote: answers, reasons and defences.

A judge still sees the entries of an open category, or could not challenge them. An entry's text is
its first author's, and goes by that seat. An umpire's reason may quote anybody, and always goes.
"""

import re
from typing import Any, TypeVar

from msgspec import convert, to_builtins
from msgspec.structs import replace

from service.games.contract import Withheld
from service.games.mamie.state import Answers, ClosedVote, FinishedRound, State, Verdict
from service.games.mamie.view import EntryView, MamieView, VoteView

WITHHELD = "[hidden]"
_QUOTATION = re.compile(r"(?<=“).*(?=”)|(?<=«\s).*(?=\s»)", re.DOTALL)

Text = TypeVar("Text", str, str | None)
AnyEntry = TypeVar("AnyEntry", EntryView, Verdict)
AnyVote = TypeVar("AnyVote", VoteView, ClosedVote)


def of_view(state: State, view: MamieView, withheld: Withheld) -> MamieView:
    judged, hidden = _to_judge(state, withheld), _in_round(withheld, view.round)
    return replace(
        view,
        entries=[_entry(each, hidden, each.id in judged) for each in view.entries],
        votes=[_vote(each, hidden) for each in view.votes],
        verdicts=tuple(_entry(each, hidden) for each in view.verdicts),
        rounds=[_round(each, _in_round(withheld, each.round)) for each in view.rounds],
    )


def of_event(state: State | None, event: dict[str, Any], withheld: Withheld) -> dict[str, Any]:
    judged = _to_judge(state, withheld) if state else set()
    number = event.get("round") or int(event.get("entry", "r0c")[1:].partition("c")[0])
    hidden = _in_round(withheld, number)

    def revealed(entry: dict[str, Any]) -> dict[str, Any]:
        is_shown = entry["authors"][0] not in hidden or entry["id"] in judged
        return entry if is_shown else entry | {"text": WITHHELD}

    def verdict(plain: dict[str, Any]) -> dict[str, Any]:
        return plain | dict(to_builtins(_entry(convert(plain, Verdict), hidden)))

    if event["type"] in ("vote_opened", "defended"):
        return event | {"text": _text(event["text"], event["seat"], hidden)}
    if event["type"] == "umpire_ruled":
        return event | {"text": _umpire_text(event["text"], hidden)}
    lists = {"entries": revealed, "verdicts": verdict}
    return event | {name: [*map(lists[name], event[name])] for name in lists if name in event}


def _to_judge(state: State, withheld: Withheld) -> set[str]:
    """The ids of the entries that the reader may still have to judge."""
    hearings = state.round.hearings if withheld.reader in state.judges else ()
    return {entry.id for hearing in hearings for entry in hearing.entries}


def _in_round(withheld: Withheld, number: int) -> set[int]:
    """The seats whose text of this round is withheld."""
    return {s for s in (*withheld.authors, *withheld.earlier) if withheld.covers(s, number)}


def _text(text: Text, author: int, hidden: set[int]) -> Text:
    return WITHHELD if text and author in hidden else text


def _umpire_text(text: str | None, hidden: set[int]) -> str | None:
    return WITHHELD if text and hidden else text


def _entry(entry: AnyEntry, hidden: set[int], to_judge: bool = False) -> AnyEntry:
    if entry.closed_votes:
        closed = (_closed_vote(each, hidden) for each in entry.closed_votes)
        entry = replace(entry, closed_votes=tuple(closed))
    if to_judge:
        return entry
    if entry.texts:
        pairs = zip(entry.texts, entry.authors, strict=True)
        entry = replace(entry, texts=tuple(_text(text, seat, hidden) for text, seat in pairs))
    if entry.authors[0] not in hidden:
        return entry
    explanation = entry.explanation and _QUOTATION.sub(WITHHELD, entry.explanation)
    return replace(entry, text=WITHHELD, explanation=explanation)


def _vote(vote: AnyVote, hidden: set[int]) -> AnyVote:
    defences = (replace(d, text=_text(d.text, d.seat, hidden)) for d in vote.defences)
    return replace(vote, text=_text(vote.text, vote.opened_by, hidden), defences=tuple(defences))


def _closed_vote(vote: ClosedVote, hidden: set[int]) -> ClosedVote:
    return replace(_vote(vote, hidden), umpire_text=_umpire_text(vote.umpire_text, hidden))


def _round(played: FinishedRound, hidden: set[int]) -> FinishedRound:
    def slate(seat: int, answers: Answers | None) -> Answers | None:
        return answers and tuple(_text(text, seat, hidden) for text in answers)

    slates = tuple(slate(*each) for each in enumerate(played.slates))
    verdicts = tuple(_entry(each, hidden) for each in played.verdicts)
    return replace(played, slates=slates, verdicts=verdicts)
