"""A caller's visit to a match: checked, done at most once, and answered with what they may see."""

from collections.abc import Callable
from typing import NamedTuple

from service.apps.callers import Caller
from service.apps.idempotency import NO_KEY, Attempt, Receipt
from service.matches import access, guessing, history
from service.matches.access import Need, Viewer
from service.matches.changing import change
from service.matches.draft import Draft
from service.matches.record import AnyMatch
from service.matches.turnstile import Turnstile
from service.parlour import Parlour
from service.store import formats


class Glimpse(NamedTuple):
    """A match, who is looking at it, and the time on its clock."""

    match: AnyMatch
    viewer: Viewer
    at: int

    @property
    def seat(self) -> int | None:
        return self.match.table.seat_of(self.viewer.guest)


class Visit(NamedTuple):
    parlour: Parlour
    caller: Caller
    match_id: str
    attempt: Attempt = NO_KEY

    def look(self, need: Need = access.anyone) -> Glimpse:
        def glimpse(draft: Draft) -> Glimpse:
            return Glimpse(draft.match, need(draft, self.caller), draft.time)

        return change(self.parlour, self.match_id, glimpse, self.caller)

    def change(
        self, need: Need, decide: Callable[[Draft, Viewer], Viewer | None], pure: bool = False
    ) -> Glimpse:
        """`decide` gives a viewer if the caller has become somebody else.

        If it is `pure`, and does nothing outside its draft, it may be tried on a guess.
        """
        attempt = self.attempt

        def once(draft: Draft) -> Glimpse:
            viewer = need(draft, self.caller)
            if draft.loaded.receipt:
                receipt = attempt.receipt_in(draft.loaded.receipt)
                then = history.as_of(self.parlour.store, draft.match, receipt.version)
                return Glimpse(then, Viewer(receipt.guest, viewer.owner), receipt.at)
            viewer = decide(draft, viewer) or viewer
            at = draft.time
            if attempt.name:
                receipt = Receipt(attempt.fingerprint, at, draft.table.version, viewer.guest)
                packed = formats.pack(receipt)
                draft.extras.append(lambda commit: commit.keep_receipt(attempt.name, packed))
            return Glimpse(draft.match, viewer, at)

        path = guessing.change if pure else change
        with Turnstile(self.match_id):
            return path(self.parlour, self.match_id, once, self.caller, attempt.name)
