"""The umpire, who decides a vote that has fewer than two impartial judges (R15)."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from service.games.contract import Happening, IllegalAction, Referral, Ruling
from service.games.mamie.events import UmpireRuled
from service.games.mamie.state import Hearing, State, Vote


def impartial_judges(state: State, hearing: Hearing, vote: Vote) -> list[int]:
    """The judges who wrote none of a vote's entries."""
    authors = hearing.entry(vote.entry).authors
    if vote.into:
        authors += hearing.entry(vote.into).authors
    return [seat for seat in state.judges if seat not in authors]


def umpire_of(state: State, hearing: Hearing, vote: Vote) -> Literal["server", "app"] | None:
    """Who rules on this vote, unless it is the table's. A resignation can change that."""
    umpire = state.options.umpire
    if umpire != "server" and umpire != "app":
        return None
    has_own_judges = state.final and state.judges != state.players
    return None if has_own_judges or len(impartial_judges(state, hearing, vote)) > 1 else umpire


def referrals(state: State) -> Iterator[Referral]:
    for hearing in state.round.hearings:
        for vote in hearing.votes:
            if not vote.ruling_stands and (umpire := umpire_of(state, hearing, vote)):
                yield Referral(vote.id, vote.entry, umpire, 1 + len(vote.heard))


def hear(state: State, vote: Vote) -> Vote:
    """Ask the umpire again after a defence. The server always reads one; the app, at a hearing."""
    reads_it = state.options.umpire == "server" or state.options.hearing
    return replace(vote, ruling_stands=False) if reads_it else vote


def rule(
    state: State, hearing: Hearing, vote: Vote, ruling: Ruling, events: list[Happening]
) -> Vote:
    if umpire_of(state, hearing, vote) != ruling.umpire:
        raise IllegalAction(f"Vote {vote.id} is not for the {ruling.umpire} to decide (R15).")
    if vote.ruling_stands:
        raise IllegalAction(f"Vote {vote.id} has had its ruling.", "stale_action")
    events.append(UmpireRuled(vote.id, vote.entry, ruling.umpire, ruling.accept, ruling.text))
    return replace(vote, ruling=ruling, ruling_stands=True)
