"""What only a match's app may do."""

from functools import cache

from msgspec.structs import replace

from service.auth import credentials
from service.auth.idempotency import RECEIPT, RECEIPT_MS, Receipt, receipt_key
from service.errors import NoSuchMatch
from service.matches import access, transaction
from service.matches.access import MatchRequest, Snapshot, Viewer
from service.matches.engine import commands
from service.matches.transaction import Transaction
from service.storage import keys
from service.storage.store import command


def abort(request: MatchRequest) -> Snapshot:
    def decide(txn: Transaction, viewer: Viewer) -> None:
        if not viewer.owner:
            if not txn.match.has_host_controls:
                raise access.takes_the_app_key()
            access.check_in_charge(txn.match, viewer)
        txn.apply(commands.Abort(by_host=not viewer.owner))

    return transaction.update(request, decide)


def delete(request: MatchRequest) -> None:
    """Remove a match, even a damaged one. Its receipt is kept apart, so as to outlive it."""
    runtime, key, allowed = request.runtime, request.key, False
    receipt = receipt_key(key.name, keys.shard_of(request.match_id))

    def remove(txn: Transaction) -> None:
        nonlocal allowed
        access.authorize(request, txn.match, txn.now)
        request.check_version(txn.match)
        allowed = True
        if key.name:
            txn.writes.add(
                "HSET", receipt, key.name, RECEIPT.pack(Receipt(key.fingerprint, txn.now))
            )
            txn.writes.add("PEXPIRE", receipt, RECEIPT_MS)
        txn.remove("deleted")

    try:
        transaction.run(runtime, request.match_id, remove, request, even_if_damaged=True)
    except NoSuchMatch:
        # A removal that was sent twice finds its own work done.
        retried = key.name and keys.is_id(request.match_id)
        if not (allowed or (retried and runtime.store.write(command("HGET", receipt, key.name)))):
            raise


def reissue(request: MatchRequest, seat: int) -> tuple[Snapshot, str]:
    """Give a seat a new token. Returns the seat's view, and the token."""

    @cache
    def token_at(version: int | None) -> str:
        """Give the same token on a retry, and never at a later version. 1.0 named no version."""
        return credentials.seat_token(
            request.key.secret(f"token {version}" if version else "token")
        )

    def decide(txn: Transaction, viewer: Viewer) -> Viewer:
        number = access.guest_in(txn.match, seat, "seat")
        txn.apply(commands.Reissue(seat))
        txn.note_ended_token(number, "reissued")
        digest = credentials.digest(token_at(txn.table.version))
        txn.set_guest(number, replace(txn.match.guests[number], token=digest))
        return Viewer(number, owner=True)

    snapshot = transaction.update(request, decide)
    held = {guest.token for guest in snapshot.match.guests.values()}
    from_before = credentials.digest(token_at(None)) in held
    return snapshot, token_at(None if from_before else snapshot.match.table.version)
