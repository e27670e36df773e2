"""The allowance for what can be done again and again, so that no match grows without end."""

from msgspec.structs import replace

from service.games.contract import IllegalAction
from service.games.mamie.state import Revisions, State

MAX_REVISIONS = 1000
MAX_CHARACTERS = 100_000


def revise(state: State, seat: int, characters: int = 0) -> State:
    """Count a saved draft, a changed ballot or a rewritten defence."""
    if not may_revise(state, seat, characters):
        raise IllegalAction(
            f"A seat may save drafts, change ballots and rewrite defences {MAX_REVISIONS:,} times "
            f"a round, {MAX_CHARACTERS:,} characters in all. What you have saved stands.",
            "limit_reached",
        )
    spent = state.round.revisions.get(seat, Revisions())
    spent = Revisions(spent.count + 1, spent.characters + characters)
    revisions = {**state.round.revisions, seat: spent}
    return replace(state, round=replace(state.round, revisions=revisions))


def may_revise(state: State, seat: int, characters: int = 0) -> bool:
    spent = state.round.revisions.get(seat, Revisions())
    return spent.count < MAX_REVISIONS and spent.characters + characters <= MAX_CHARACTERS
