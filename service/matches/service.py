"""Playing a match: a person's action, a look at its past, and a sandbox's clock."""

from service.errors import Refusal, invalid
from service.matches import history, transaction
from service.matches.access import MatchRequest, Snapshot, Viewer
from service.matches.engine import commands
from service.matches.transaction import Transaction
from service.runtime import Runtime


def act(request: MatchRequest, body: object) -> Snapshot:
    """Take the caller's action."""

    def decide(txn: Transaction, viewer: Viewer) -> None:
        action, table = commands.read_action(txn.match.game, body), txn.table
        seat = table.seat_of(viewer.guest)
        assert seat is not None
        txn.apply(commands.Act(seat, action))

    return transaction.update(request, decide)


def look_back(runtime: Runtime, now: Snapshot, version: int) -> Snapshot:
    """Return the match as the same viewer saw it at an earlier version."""
    if version > now.match.table.version:
        raise invalid("at", f"The match is only at version {now.match.table.version}.")
    then = history.as_of(runtime, now.match, version)
    return Snapshot(then, now.viewer._replace(looks_back=True), then.table.at)


def advance_clock(request: MatchRequest, seconds: float) -> Snapshot:
    def decide(txn: Transaction, viewer: Viewer) -> None:
        if txn.match.clock is None:
            raise Refusal(
                "not_a_sandbox", 'Create the match with `"sandbox": {"clock": "manual"}`.'
            )
        if not txn.table.over:
            txn.apply(commands.Advance(round(seconds * 1000)))
            txn.fire_deadlines()

    return transaction.update(request, decide)
