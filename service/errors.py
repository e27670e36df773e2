"""The error codes of the API, and the exception that carries one."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Code(NamedTuple):
    status: int
    meaning: str


CODES = {
    "unreadable": Code(400, "The request or its JSON cannot be read."),
    "unauthorized": Code(401, "This takes a token or an app key, and none was sent."),
    "invalid_token": Code(401, "The token, key or ticket is unknown, expired or revoked."),
    "forbidden": Code(403, "The credential is good, but may not do this."),
    "not_found": Code(404, "There is no such thing, or it is another app's."),
    "method_not_allowed": Code(405, "The route does not take this method."),
    "not_your_turn": Code(409, "The table is waiting for somebody else."),
    "illegal_action": Code(409, "The action breaks a rule, which `detail` names."),
    "stale_action": Code(409, "What the action was meant for is over."),
    "match_over": Code(409, "Play has ended."),
    "match_not_over": Code(409, "This needs a match that has ended."),
    "match_not_started": Code(409, "The match is still waiting for players."),
    "match_started": Code(409, "This can be done only before the match starts."),
    "seat_taken": Code(409, "No open seat is left."),
    "already_seated": Code(409, "That `player_id` already has a seat in the match."),
    "cannot_start": Code(409, "The game cannot be played with these seats."),
    "not_a_sandbox": Code(409, "Only a sandbox match has a clock to move."),
    "hints_off": Code(409, "This match gives no hints."),
    "no_review": Code(409, "The game has no reviews, or the match never began."),
    "match_damaged": Code(409, "A crash damaged the match. It can be repaired, or deleted."),
    "chat_off": Code(409, "This match has no chat."),
    "already_paired": Code(409, "The seek has its match, which `match_id` names."),
    "tournament_started": Code(409, "This can be done only before the tournament starts."),
    "tournament_over": Code(409, "The tournament has finished, or been cancelled."),
    "tournament_not_over": Code(409, "This needs a tournament that has ended."),
    "already_entered": Code(409, "That `player_id` is already in the tournament."),
    "limit_reached": Code(409, "An allowance is used up. `detail` states it."),
    "version_mismatch": Code(412, "The match has moved on from the `If-Match` version."),
    "too_large": Code(413, "The body is over the route's limit."),
    "invalid_request": Code(422, "A field is missing, unknown or wrong. See `errors`."),
    "idempotency_key_reused": Code(422, "The `Idempotency-Key` was used with another body."),
    "rate_limited": Code(429, "Too many requests. Wait for `Retry-After`."),
    "internal_error": Code(500, "A fault in the service. Retry with the same `Idempotency-Key`."),
    "not_configured": Code(501, "The service lacks a setting for this, which `detail` names."),
    "unavailable": Code(503, "The store is away. Retry with the same `Idempotency-Key`."),
    "overloaded": Code(503, "The service is past capacity. Wait for `Retry-After`."),
}


class Refusal(Exception):
    """A request that is refused, and changes nothing. `detail` says what to do next."""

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
        self.match_id = ""


class NoSuchMatch(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "not_found",
            "There is no such match. It may have expired, or be another app's. "
            "A private match takes a seat token or its app's key.",
        )


class NoSuchPlayer(Refusal):
    def __init__(self) -> None:
        detail = "There is no such player. With a player's token, only `me` can be reached."
        super().__init__("not_found", detail)


class AlreadyPaired(Refusal):
    def __init__(self, match_id: str) -> None:
        super().__init__("already_paired", f"Too late: its match is {match_id}. Play, or resign.")
        self.match_id = match_id


class MatchOver(Refusal):
    def __init__(self) -> None:
        super().__init__("match_over", "Play has ended. Read the result in the match's view.")


class MatchDamaged(Refusal):
    def __init__(self, match_id: str) -> None:
        super().__init__(
            "match_damaged",
            "A crash left this match's record and log at odds. Delete it, or have the service's "
            f"operator run `parlour repair {match_id}`.",
        )


def invalid(field: str, message: str) -> Refusal:
    """Return the 422 for one wrong field."""
    return invalid_fields({field: [message]})


class UnknownField(str):
    """The message for an unknown field. It remembers the known one that was probably meant."""

    meant: str | None = None

    @classmethod
    def among(cls, name: str, known: Iterable[str]) -> "UnknownField":
        message, plain = cls("Unknown field."), name[:100].lower().replace("-", "_")
        message.meant = next(iter(get_close_matches(plain, list(known), 1, 0.7)), None)
        return message


def invalid_fields(errors: dict[str, list[str]]) -> Refusal:
    """Return a 422. Its detail is of any misspelt field, which may explain the rest."""
    meant = {at: each.meant for at, (each, *_) in errors.items() if isinstance(each, UnknownField)}
    field = next((at for at in meant if meant[at]), next(iter(errors)))
    hint = f" Did you mean `{meant[field]}`?" if meant.get(field) else ""
    more = " See `errors` for the rest." if len(errors) > 1 else ""
    plain = {at: [str(each) for each in messages] for at, messages in errors.items()}
    return Refusal("invalid_request", f"Correct `{field}`: {errors[field][0]}{hint}{more}", plain)
