"""What each entry of a closed category is worth."""

from msgspec import UNSET

from service.games.mamie.answers.sameness import same_answer
from service.games.mamie.explanations import explain_verdict
from service.games.mamie.state import Entry, Hearing, Scoring, State, Verdict

POINTS: dict[Scoring, int] = {"unique": 2, "shared": 1, "rejected": 0}


def verdicts_of(state: State, hearing: Hearing) -> tuple[Verdict, ...]:
    accepted = [entry for entry in hearing.entries if entry.status != "rejected"]
    verdicts, tells_all = [], state.revision > 1
    for entry in hearing.entries:
        scoring = _scoring(state, entry, accepted)
        verdicts.append(
            Verdict(
                entry=entry.id,
                category=hearing.category,
                text=entry.text,
                authors=entry.authors,
                status="rejected" if scoring == "rejected" else "accepted",
                note=entry.note,
                reason=entry.grounds,
                points=POINTS[scoring],
                scoring=scoring,
                explanation=explain_verdict(state, entry, scoring),
                texts=state.round.texts(entry, hearing.category) if tells_all else UNSET,
                closed_votes=entry.closed_votes if tells_all else UNSET,
            )
        )
    return tuple(verdicts)


def _scoring(state: State, entry: Entry, accepted: list[Entry]) -> Scoring:
    """Accepted entries that are the same are shared. A rejected one takes nothing away (R10)."""
    if entry.status == "rejected":
        return "rejected"
    others = [
        text
        for other in accepted
        if other is not entry and set(entry.apart_from).isdisjoint(other.authors)
        for text in (other.text, *other.merged)
    ]
    shared = len(entry.authors) > 1 or any(
        same_answer(entry.text, text, state.language, state.revision) for text in others
    )
    return "shared" if shared else "unique"
