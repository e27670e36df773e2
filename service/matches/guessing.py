"""An action in one round trip: worked out from this process's recollection of the match.

The store makes the commit only if a load would have given the very same. If not, it answers as a
load does, so a wrong guess costs no trip. Nothing is ever refused on a guess.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from service.apps import callers
from service.apps.callers import Caller
from service.matches import agenda, changing, committing, packing
from service.matches.draft import Draft
from service.parlour import Parlour
from service.refusals import Refusal
from service.store.matches import Guess

T = TypeVar("T")


def change(
    parlour: Parlour, match_id: str, decide: Callable[[Draft], T], caller: Caller, receipt: str
) -> T:
    """As `changing.change`, for a `decide` that does nothing outside its draft."""
    loaded = None
    if draft := _recollected(parlour, match_id, caller):
        until = agenda.next_look(draft.match, parlour.settings)
        with suppress(Refusal):
            outcome = decide(draft)
            if draft.entries:
                admission = callers.admission_of(parlour, caller, match_id)
                guess = Guess(draft.loaded, until, receipt, admission)
                if not (loaded := committing.commit_on(guess, draft)):
                    return outcome
    return changing.change(parlour, match_id, decide, caller, receipt, loaded)


def _recollected(parlour: Parlour, match_id: str, caller: Caller) -> Draft | None:
    """Only for a seat's token: on a cluster, an app's key cannot be checked by the same script."""
    known = parlour.recollections.of(match_id)
    if known is None or known.misleading:
        return None
    loaded = known.loaded.as_if_now()
    assert loaded.record
    draft = Draft(parlour, packing.unpacked(loaded.game, loaded.record), loaded)
    if caller.digest not in [guest.token for guest in draft.match.guests.values()]:
        return None
    draft.catch_up()
    return None if draft.entries else draft
