"""A person's action, and a sandbox's clock."""

from collections.abc import Collection

from service.matches import access, commands
from service.matches.access import Viewer
from service.matches.draft import Draft
from service.matches.reading import read_action
from service.matches.visits import Glimpse, Visit
from service.refusals import Refusal


def act(visit: Visit, body: object, only_at: Collection[int] | None) -> Glimpse:
    """`only_at` holds the versions that `If-Match` allows."""

    def decide(draft: Draft, viewer: Viewer) -> None:
        action, table = read_action(draft.match.game, body), draft.table
        if only_at is not None and table.version not in only_at:
            raise Refusal(
                "version_mismatch", f"The match is at version {table.version}. Read it again."
            )
        seat = table.seat_of(viewer.guest)
        assert seat is not None
        draft.do(commands.Act(seat, action))

    return visit.change(access.a_seat, decide, pure=True)


def advance_clock(visit: Visit, seconds: float) -> Glimpse:
    def decide(draft: Draft, viewer: Viewer) -> None:
        if draft.match.clock is None:
            raise Refusal(
                "not_a_sandbox", 'Create the match with `"sandbox": {"clock": "manual"}`.'
            )
        if not draft.table.over:
            draft.do(commands.Advance(round(seconds * 1000)))
            draft.catch_up()

    return visit.change(access.the_creator, decide)
