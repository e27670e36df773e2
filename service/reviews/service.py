"""Asking for a review, reading it, and keeping it once a worker has made it."""

from service.archive.service import saving_again
from service.errors import Refusal
from service.matches import repository, transaction
from service.matches.access import MatchRequest, Snapshot, Viewer
from service.matches.engine.record import AnyMatch
from service.matches.transaction import Transaction
from service.reviews.schemas import PENDING, Review
from service.runtime import Runtime
from service.storage.formats import Codec
from service.storage.tasks import Task

KIND = "review"

_STORED = Codec(Review, compressed=True)


def ask(request: MatchRequest) -> Review:
    """Have a match reviewed, unless that has been asked for already."""

    def decide(txn: Transaction, viewer: Viewer) -> None:
        _check_reviewable(txn.match)
        if repository.review(txn.runtime.store, txn.match.id) is None:
            txn.writes.add("HSETNX", repository.match_key(txn.match.id), "review", b"")
            txn.writes.enqueue(Task.about(KIND, txn.match.id), txn.now)

    transaction.update(request, decide)
    return _found(request) or PENDING


def read(request: MatchRequest) -> tuple[Snapshot, Review]:
    snapshot = transaction.read(request)
    _check_reviewable(snapshot.match)
    if (review := _found(request)) is None:
        raise Refusal("not_found", "Nobody has asked for this review. POST to this address first.")
    return snapshot, review


def _found(request: MatchRequest) -> Review | None:
    stored = repository.review(request.runtime.store, request.match_id)
    return None if stored is None else _STORED.unpack(stored) if stored else PENDING


def _check_reviewable(match: AnyMatch) -> None:
    if not match.rules.has_reviews:
        raise Refusal("no_review", f"{match.rules.title} has no reviews.")
    if not match.table.over:
        raise Refusal("match_not_over", "A review would help a player, so it waits for the end.")
    if match.table.state is None:
        raise Refusal("no_review", "This match was aborted before it began.")


def save(runtime: Runtime, task: Task, review: Review) -> None:
    """Store a review with its match, and end its task."""
    packed = _STORED.pack(review)

    def decide(txn: Transaction) -> None:
        repository.save_review(txn.writes, txn.match.id, packed)
        txn.writes.cancel(task)
        if txn.match.terms.keep:
            txn.writes.enqueue(saving_again(txn.match.id), txn.now)

    transaction.run(runtime, task.subject, decide, even_if_archived=True)
