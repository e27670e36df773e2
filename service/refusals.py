"""Every way in which the service says no."""

from typing import NamedTuple


class Kind(NamedTuple):
    status: int
    meaning: str


CODES = {
    "unreadable": Kind(400, "The request or its JSON cannot be read."),
    "unauthorized": Kind(401, "This takes a seat token or an app key, and none was sent."),
    "invalid_token": Kind(401, "The token, key or ticket is unknown, expired or revoked."),
    "forbidden": Kind(403, "The credential is good, but may not do this."),
    "not_found": Kind(404, "There is no such thing, or it is another app's."),
    "method_not_allowed": Kind(405, "The route does not take this method."),
    "not_your_turn": Kind(409, "The table is waiting for somebody else."),
    "illegal_action": Kind(409, "The action breaks a rule, which `detail` names."),
    "stale_action": Kind(409, "What the action was meant for is over."),
    "match_over": Kind(409, "Play has ended."),
    "match_not_over": Kind(409, "This needs a match that has ended."),
    "match_not_started": Kind(409, "The match is still waiting for players."),
    "match_started": Kind(409, "This can be done only before the match starts."),
    "seat_taken": Kind(409, "No open seat is left."),
    "already_seated": Kind(409, "That `player_id` already has a seat in the match."),
    "cannot_start": Kind(409, "The game cannot be played with these seats."),
    "not_a_sandbox": Kind(409, "Only a sandbox match has a clock to move."),
    "hints_off": Kind(409, "This match gives no hints."),
    "limit_reached": Kind(409, "An allowance is used up. `detail` states it."),
    "version_mismatch": Kind(412, "The match has moved on from the `If-Match` version."),
    "too_large": Kind(413, "The body is over the route's limit."),
    "invalid_request": Kind(422, "A field is missing, unknown or wrong. See `errors`."),
    "idempotency_key_reused": Kind(422, "The `Idempotency-Key` was used with another body."),
    "rate_limited": Kind(429, "Too many requests. Wait for `Retry-After`."),
    "internal_error": Kind(500, "A fault in the service. Retry with the same `Idempotency-Key`."),
    "unavailable": Kind(503, "The store is away. Retry with the same `Idempotency-Key`."),
    "overloaded": Kind(503, "The service is past capacity. Wait for `Retry-After`."),
}


class Refusal(Exception):
    """`detail` says what to do next."""

    def __init__(
        self,
        code: str,
        detail: str,
        errors: dict[str, list[str]] | None = None,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = CODES[code].status
        self.code, self.detail, self.errors, self.retry_after = code, detail, errors, retry_after


class NoSuchMatch(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "not_found",
            "There is no such match. It may have expired, or be another app's. "
            "A private match takes a seat token or its app's key.",
        )


class MatchOver(Refusal):
    def __init__(self) -> None:
        super().__init__("match_over", "Play has ended. Read the result in the match's view.")


def invalid(field: str, message: str) -> Refusal:
    return invalid_fields({field: [message]})


def invalid_fields(errors: dict[str, list[str]]) -> Refusal:
    field, (message, *_) = next(iter(errors.items()))
    more = " See `errors` for the rest." if len(errors) > 1 else ""
    return Refusal("invalid_request", f"Correct `{field}`: {message}{more}", errors)
