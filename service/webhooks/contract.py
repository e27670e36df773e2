"""What the contract says of the messages that Parlour sends to an app."""

from typing import Any

from service.http.contract import glossary
from service.http.routing import JSON, struct
from service.webhooks import messages

_HEADERS = ("webhook-id", "webhook-timestamp", "webhook-signature")


def _describe(name: str, message: type) -> dict[str, Any]:
    header = {"in": "header", "required": True, "schema": {"type": "string"}}
    operation = {
        "operationId": f"receive_{name}",
        # Under the tag of the routes, a generator would write these over those.
        "tags": ["receivers"],
        "summary": message.__doc__,
        "description": "Signed to the Standard Webhooks scheme. Sent at least once, in any order.",
        "security": [],
        "parameters": [{"name": n, **glossary.meaning("headers", n), **header} for n in _HEADERS],
        "requestBody": {"required": True, "content": {JSON: {"schema": struct(message)}}},
        "responses": {"2XX": {"description": "Delivered. Anything else is tried again."}},
    }
    return {"post": operation}


HOOKS = {
    name: _describe(name, message)
    for name, message in (
        (messages.YOUR_TURN, messages.YourTurnMessage),
        (messages.TURN_EXPIRING, messages.TurnExpiringMessage),
        (messages.INVITED, messages.InvitedMessage),
        (messages.MATCH_REMOVED, messages.MatchRemovedMessage),
        (messages.RULING_WANTED, messages.RulingWantedMessage),
        (messages.MESSAGE_REPORTED, messages.ReportMessage),
        (messages.SEEK_ENDED, messages.SeekEndedMessage),
        (messages.TOURNAMENT_ROUND, messages.TournamentRoundMessage),
        (messages.TOURNAMENT_ENDED, messages.TournamentEndedMessage),
        ("event", messages.EventMessage),
    )
}
