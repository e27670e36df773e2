"""A seat's actions. Two kinds are too long to print as they are listed: a slate, and merges."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import convert

from service.games.mamie.actions import Merge, Write
from service.games.mamie.pictures.story import MamieScene
from service.games.pictures.offers import Offer, grouped


def offers(scene: MamieScene) -> Iterator[Offer]:
    categories = {entry.id: entry.category for entry in scene.state.entries}
    merges: dict[int, list[Merge]] = {}
    others = []
    for action in scene.actions:
        if isinstance(action, Write):
            yield _blanks(action)
        elif isinstance(action, Merge):
            merges.setdefault(categories[action.entry], []).append(action)
        else:
            others.append(action)
    yield from grouped(others)
    yield from map(_any_two, merges.values())


def _blanks(slate: Write) -> Offer:
    """Posted as it stands, it changes nothing."""
    blanks = [str(number) for number, answer in enumerate(slate.answers, 1) if not answer]
    write = convert({"answers": dict.fromkeys(blanks[:4], ""), "round": slate.round}, Write)
    return Offer(write, "with your answers, by category from 1 to 8; the others are kept")


def _any_two(merges: Sequence[Merge]) -> Offer:
    pairs = {(merge.entry, merge.into) for merge in merges}
    if len(pairs) == 2:
        return Offer(merges[0], "or the other way round")
    ids = sorted({merge.entry for merge in merges}, key=lambda entry: (len(entry), entry))
    moved = ["+".join(pair) for pair in combinations(ids, 2) if pair not in pairs]
    exceptions = f" but not: {' '.join(moved)}" if moved else ""
    return Offer(merges[0], f"or any two of: {' '.join(ids)}{exceptions}")
