"""The round that a picture shows, category by category: the one in play, or else the last."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.games.mamie.pictures.story import MamieScene, round_name
from service.games.mamie.state import Verdict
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


def proceedings(scene: MamieScene, row: Row, vote: VoteView) -> Iterator[str]:
    """A vote: the objection, each defence, and how far the ballot has got."""
    texts = {entry.id: quoted(entry.text) for entry in row.entries}
    objector, subject = scene.names[vote.opened_by], texts[vote.entry]
    if vote.into:
        yield f"Motion by {objector} to merge {subject} into {texts[vote.into]}."
    else:
        reason = f": {quoted(vote.text)}" if vote.text else "."
        yield f"{vote.kind.capitalize()} by {objector} on {subject}{reason}"
    for defence in vote.defences:
        if defence.text and (vote.kind, defence.text) != ("appeal", vote.text):
            yield f"Defence by {scene.names[defence.seat]}: {quoted(defence.text)}"
    yours = {None: "", True: " Yours: accept.", False: " Yours: reject."}[vote.your_ballot]
    yield f"Ballots in: {len(vote.voted)} of {len(vote.eligible)}.{yours}"
