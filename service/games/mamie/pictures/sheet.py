"""The round that a picture shows, category by category: the one in play, or else the last."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.games.mamie.answers.sameness import spelt_alike
from service.games.mamie.pictures.story import MamieScene, round_name
from service.games.mamie.state import ClosedVote, Verdict
from service.games.mamie.view import EntryView, VoteView
from service.games.pictures.lettering import quoted


class Row(NamedTuple):
    """A category. At most one of `draft`, `entries` and `verdicts` holds anything."""

    number: int
    category: str
    draft: str | None = None
    """The caller's own answer, before the category opens."""
    entries: Sequence[EntryView] = ()
    votes: Sequence[VoteView] = ()
    verdicts: Sequence[Verdict] = ()
    open: bool = False
    scored: bool = False

    @property
    def answers(self) -> list[EntryView | Verdict]:
        return [*self.entries, *self.verdicts]


class Sheet(NamedTuple):
    title: str
    letter: str
    rows: list[Row]


def sheet(scene: MamieScene) -> Sheet | None:
    """None until the first card is turned over."""
    view = scene.state
    if view.letter and view.categories and len(view.rounds) < view.round:
        rows = [_in_play(scene, *numbered) for numbered in enumerate(view.categories, 1)]
        return Sheet(round_name(scene, view.round), view.letter, rows)
    if not view.rounds:
        return None
    last = view.rounds[-1]
    rows = [
        Row(number, category, verdicts=_of(last.verdicts, number), scored=True)
        for number, category in enumerate(last.categories, 1)
    ]
    return Sheet(f"{round_name(scene, last.round)}, scored", last.letter, rows)


def _in_play(scene: MamieScene, number: int, category: str) -> Row:
    view = scene.state
    if any(each.category == number for each in view.open_categories):
        entries = {entry.id: entry for entry in view.entries if entry.category == number}
        votes = [vote for vote in view.votes if vote.entry in entries]
        return Row(number, category, entries=[*entries.values()], votes=votes, open=True)
    verdicts = _of(view.verdicts, number)
    behind = view.category is None or number < view.category
    if verdicts or (view.open_categories and behind):
        return Row(number, category, verdicts=verdicts, scored=True)
    return Row(number, category, view.slate[number - 1] if view.slate else None)


def _of(verdicts: Sequence[Verdict], category: int) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.category == category]


def spellings(answer: EntryView | Verdict) -> list[str]:
    """An entry's text, and then each other way in which it was written or that it took in."""
    found = [answer.text]
    for text in answer.texts or ():
        if text and not any(spelt_alike(text, each) for each in found):
            found.append(text)
    return found


def proceedings(scene: MamieScene, row: Row, vote: VoteView) -> Iterator[str]:
    """An open vote: the objection, each defence, and how far the ballot has got."""
    texts = {entry.id: quoted(entry.text) for entry in row.entries}
    objector, subject = scene.names[vote.opened_by], texts[vote.entry]
    if vote.into:
        yield f"Motion by {objector} to merge {subject} into {texts[vote.into]}."
    yield from _said(scene, vote, subject)
    yours = {None: "", True: " Yours: accept.", False: " Yours: reject."}[vote.your_ballot]
    again = f" Asked to vote again: {scene.named(vote.asked_again)}." if vote.asked_again else ""
    counted = f"Ballots in: {len(vote.voted)} of {len(vote.eligible)}.{yours}{again}"
    if vote.umpire_objects:
        yield "The umpire is against it, and waits for a defence."
    else:
        yield "The umpire decides." if vote.umpire else counted


def closed_proceedings(scene: MamieScene, row: Row) -> Iterator[list[str]]:
    """Each closed vote of a category: the objection, each defence, and the count."""
    kept = {vote.id: (vote, each) for each in row.answers for vote in each.closed_votes or ()}
    for vote, answer in kept.values():
        subject = " / ".join(map(quoted, spellings(answer))) if vote.into else quoted(answer.text)
        moved = (
            [f"Motion by {scene.names[vote.opened_by]} to merge {subject}."] if vote.into else []
        )
        yield [*moved, *_said(scene, vote, subject), _count(vote)]


def _said(scene: MamieScene, vote: VoteView | ClosedVote, subject: str) -> Iterator[str]:
    objector = scene.names[vote.opened_by]
    if vote.kind == "split":
        yield f"Motion by {objector} to split {subject}."
    elif not vote.into:
        reason = f": {quoted(vote.text)}" if vote.text else "."
        yield f"{vote.kind.capitalize()} by {objector} on {subject}{reason}"
    for defence in vote.defences:
        if defence.text and (vote.kind, defence.text) != ("appeal", vote.text):
            yield f"Defence by {scene.names[defence.seat]}: {quoted(defence.text)}"


def _count(vote: ClosedVote) -> str:
    is_motion = vote.kind in ("merge", "split")
    outcome = (("Answer rejected", "Answer accepted"), ("Lost", "Carried"))[is_motion][
        vote.accepted
    ]
    if vote.umpire:
        return (
            f"{outcome} by the umpire{f': {quoted(vote.umpire_text)}' if vote.umpire_text else '.'}"
        )
    if not (vote.ayes or vote.noes):
        return f"{outcome}, as nobody voted."
    return f"{outcome}: {len(vote.ayes)} for, {len(vote.noes)} against."
