"""Keeping back what some seats wrote: answers, reasons and defences.

A judge still sees the entries of an open category, or could not challenge them. An entry's text is
its first author's, and goes by that seat.
"""

import re
from typing import Any, TypeVar

from msgspec.structs import replace

from service.games.contract import Withheld
from service.games.mamie.state import Answers, FinishedRound, State, Verdict
from service.games.mamie.view import EntryView, MamieView, VoteView

WITHHELD = "[hidden]"
_QUOTATION = re.compile(r"(?<=“).*(?=”)|(?<=«\s).*(?=\s»)", re.DOTALL)

Text = TypeVar("Text", str, str | None)


def of_view(state: State, view: MamieView, withheld: Withheld) -> MamieView:
    judged, hidden = _to_judge(state, withheld), _in_round(withheld, view.round)
    return replace(
        view,
        entries=[each if each.id in judged else _entry(each, hidden) for each in view.entries],
        votes=[_vote(each, hidden) for each in view.votes],
        verdicts=tuple(_verdict(each, hidden) for each in view.verdicts),
        rounds=[_round(each, _in_round(withheld, each.round)) for each in view.rounds],
    )


def of_event(state: State | None, event: dict[str, Any], withheld: Withheld) -> dict[str, Any]:
    judged = _to_judge(state, withheld) if state else set()
    number = event.get("round") or int(event.get("entry", "r0c")[1:].partition("c")[0])
    hidden = _in_round(withheld, number)

    def entry(shown: dict[str, Any]) -> dict[str, Any]:
        if shown["authors"][0] not in hidden or shown.get("id") in judged:
            return shown
        explained = {name: _unquoted(shown[name]) for name in ("explanation",) if name in shown}
        return shown | {"text": WITHHELD} | explained

    if event["type"] in ("vote_opened", "defended"):
        return event | {"text": _text(event["text"], event["seat"], hidden)}
    lists = (name for name in ("entries", "verdicts") if name in event)
    return event | {name: [entry(each) for each in event[name]] for name in lists}


def _to_judge(state: State, withheld: Withheld) -> set[str]:
    """The ids of the entries that the reader may still have to judge."""
    hearings = state.round.hearings if withheld.reader in state.judges else ()
    return {entry.id for hearing in hearings for entry in hearing.entries}


def _in_round(withheld: Withheld, number: int) -> set[int]:
    """The seats whose text of this round is withheld."""
    return {s for s in (*withheld.authors, *withheld.earlier) if withheld.covers(s, number)}


def _text(text: Text, author: int, hidden: set[int]) -> Text:
    return WITHHELD if text and author in hidden else text


def _unquoted(explanation: str) -> str:
    return _QUOTATION.sub(WITHHELD, explanation)


def _entry(entry: EntryView, hidden: set[int]) -> EntryView:
    pairs = zip(entry.texts, entry.authors, strict=True)
    entry = replace(entry, texts=tuple(_text(text, seat, hidden) for text, seat in pairs))
    if entry.authors[0] not in hidden:
        return entry
    explanation = entry.explanation and _unquoted(entry.explanation)
    return replace(entry, text=WITHHELD, explanation=explanation)


def _vote(vote: VoteView, hidden: set[int]) -> VoteView:
    defences = (replace(d, text=_text(d.text, d.seat, hidden)) for d in vote.defences)
    return replace(vote, text=_text(vote.text, vote.opened_by, hidden), defences=tuple(defences))


def _verdict(verdict: Verdict, hidden: set[int]) -> Verdict:
    if verdict.authors[0] not in hidden:
        return verdict
    return replace(verdict, text=WITHHELD, explanation=_unquoted(verdict.explanation))


def _round(played: FinishedRound, hidden: set[int]) -> FinishedRound:
    def slate(seat: int, answers: Answers | None) -> Answers | None:
        return answers and tuple(_text(text, seat, hidden) for text in answers)

    slates = tuple(slate(*each) for each in enumerate(played.slates))
    verdicts = tuple(_verdict(each, hidden) for each in played.verdicts)
    return replace(played, slates=slates, verdicts=verdicts)
