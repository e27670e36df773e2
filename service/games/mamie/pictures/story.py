"""How the match stands, in words, and the scores that both pictures show."""

from collections.abc import Sequence
from typing import NamedTuple

from service.games.mamie.options import MamieOptions
from service.games.mamie.state import MamieResult
from service.games.mamie.view import MamieView
from service.games.pictures.lettering import counted
from service.games.pictures.scene import Scene

MamieScene = Scene[MamieOptions, MamieView, MamieResult]

_MOST_NAMED = 3
_WON = {
    "most_rounds": "Won by {}, with the most rounds.",
    "final": "Won by {}, in the final.",
    "creativity": "Won by {}, voted the most creative after a tied final.",
    "shared": "Shared by {}, who tied the final and the vote on creativity.",
    "resignation": "Won by {}, whose rivals resigned.",
}


class Column(NamedTuple):
    """A round's points, by seat: None for a seat that did not write."""

    label: str
    letter: str
    points: list[int | None]
    winners: Sequence[int]


def caption(scene: MamieScene) -> str:
    view = scene.state
    if scene.result:
        return _WON[scene.result.reason].format(_some(scene, scene.result.winners))
    awaited = _some(scene, scene.waiting_for, scene.you)
    if view.creativity:
        candidates = _some(scene, view.creativity.candidates)
        return f"The final is tied between {candidates}. Waiting for {awaited} to vote."
    if not scene.waiting_for and any(vote.umpire for vote in view.votes):
        return f"{round_name(scene, view.round)}. Waiting for the umpire to rule."
    task = "vote, object or pass" if view.votes else "object or pass"
    if view.phase != "deliberation":
        task = "turn the card over" if view.phase == "ready" else "write and lock"
    elif not any(each.objections_deadline for each in view.open_categories):
        task = "vote or defend"
    return f"{round_name(scene, view.round)}. Waiting for {awaited} to {task}."


def round_name(scene: MamieScene, number: int) -> str:
    rounds = scene.options.rounds
    return "The final" if number > rounds else f"Round {number} of {rounds}"


def _some(scene: MamieScene, seats: Sequence[int], you: int | None = None) -> str:
    others = [seat for seat in seats if seat != you]
    if len(others) == len(seats):
        return scene.named(seats) if len(seats) <= _MOST_NAMED else counted(len(seats), "player")
    if len(others) > 1:
        return f"you and {len(others)} others"
    return f"you and {scene.named(others)}" if others else "you"


def columns(scene: MamieScene) -> list[Column]:
    """The rounds that are scored, and the one that is being scored."""
    view, found = scene.state, []
    for played in view.rounds:
        written = zip(played.points, played.slates, strict=True)
        points = [points if slate else None for points, slate in written]
        label = "F" if played.final else f"R{played.round}"
        found.append(Column(label, played.letter, points, played.winners))
    if view.letter and len(view.rounds) < view.round and (view.open_categories or view.verdicts):
        points = [n if n or seat in view.writers else None for seat, n in enumerate(view.points)]
        found.append(Column("F" if view.final else f"R{view.round}", view.letter, points, ()))
    return found


def ranked(scene: MamieScene) -> list[int]:
    """In seat order, until there is a result."""
    if scene.result:
        return [standing.seat for standing in scene.result.standings]
    return list(range(len(scene.seats)))


def badges(scene: MamieScene, seat: int) -> list[str]:
    view, found = scene.state, scene.badges(seat)
    if scene.result:
        votes = next(each.creativity_votes for each in scene.result.standings if each.seat == seat)
        return found if votes is None else [*found, counted(votes, "vote")]
    if scene.status != "active" or scene.seats[seat].resigned:
        return found
    ballot = view.creativity
    holds = {
        "keeper": seat == view.keeper and view.phase == "ready",
        "locked": seat in view.locked and view.phase == "inspiration",
        "judge": seat not in view.writers and not ballot,
        "candidate": ballot and seat in ballot.candidates and seat != ballot.your_ballot,
        "your vote": ballot and seat == ballot.your_ballot,
        "voted": ballot and seat in ballot.voted,
    }
    return found + [badge for badge, held in holds.items() if held]
