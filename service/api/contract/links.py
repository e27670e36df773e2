"""Which call can follow which, and with what from its answer."""

from typing import Any

Link = dict[str, Any]


def _of(pointer: str) -> str:
    return f"$response.body#/{pointer}"


def _to(operations: str, **parameters: Any) -> dict[str, Link]:
    return {each: {"operationId": each, "parameters": parameters} for each in operations.split()}


def _next_page(operation: str, **parameters: str) -> dict[str, Link]:
    parameters["cursor"] = _of("next_cursor")
    return {"next_page": {"operationId": operation, "parameters": parameters}}


_MATCH = {"match_id": _of("id")}
_SAME_MATCH = {"match_id": "$request.path.match_id"}
_SAME_WEBHOOK = {"webhook_id": "$request.path.webhook_id"}
_MOVER = {**_MATCH, "header.Parlour-Seat": _of("waiting_for/0")}
_YOU = {**_MATCH, "header.Parlour-Seat": _of("you")}

_SEE_AS_MOVER = {
    "see_as_mover": {
        "operationId": "get_match",
        "description": "With an app key: the view of a seat that the table waits for.",
        "parameters": _MOVER,
    }
}
_PLAY = {
    "take_action": {
        "operationId": "take_action",
        "description": "Any of the `legal_actions` can be posted as it stands.",
        "parameters": _YOU,
        "requestBody": _of("legal_actions/0"),
        "x-schemathesis": {"merge_body": False},
    },
    **_SEE_AS_MOVER,
}
_ENDED = _to("export_match create_rematch", **_MATCH)

LINKS: dict[str, dict[str, Link]] = {
    "create_match": {
        **_SEE_AS_MOVER,
        **_to("take_action ask_for_hint", **_MOVER),
        **_to("get_match list_events create_ticket start_match advance_clock", **_MATCH),
        **_to("abort_match delete_match", **_MATCH),
        **_to("vacate_seat reissue_token erase_seat", **_MATCH, seat=_of("seats/0/seat")),
        **_to("get_inbox erase_player", player_id=_of("seats/0/player_id")),
        "join_match": {"operationId": "join_match", "requestBody": {"code": _of("join_code")}},
    },
    "get_match": _PLAY | _to("ask_for_hint", **_YOU),
    "take_action": _PLAY | _ENDED,
    "join_match": _to("get_match start_match", **_MATCH),
    "start_match": _SEE_AS_MOVER,
    "advance_clock": _SEE_AS_MOVER,
    "abort_match": _ENDED,
    "create_rematch": _SEE_AS_MOVER,
    "ask_for_hint": _to(
        "get_hint",
        **_SAME_MATCH,
        **{"version": _of("version"), "header.Parlour-Seat": "$request.header.Parlour-Seat"},
    ),
    "list_events": _to("list_events", **_SAME_MATCH, after=_of("version")),
    "create_ticket": _to("list_events", **_SAME_MATCH, ticket=_of("ticket")),
    "list_matches": _to("get_match", match_id=_of("matches/0/id")) | _next_page("list_matches"),
    "list_lobby": _next_page("list_lobby"),
    "get_inbox": _to("get_match", match_id=_of("turns/0/match_id")),
    "list_decks": _to("get_deck", deck_id=_of("decks/0/id")),
    "upload_deck": _to("get_deck delete_deck", deck_id=_of("id")),
    "create_webhook": _to("get_webhook list_deliveries delete_webhook", webhook_id=_of("id")),
    "list_webhooks": _to("get_webhook list_deliveries", webhook_id=_of("webhooks/0/id")),
    "list_deliveries": _to("redeliver", **_SAME_WEBHOOK, delivery_id=_of("deliveries/0/id")),
}
