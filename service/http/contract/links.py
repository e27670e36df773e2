"""Which call can follow which, and with what from its answer."""

from typing import Any

Link = dict[str, Any]


def _of(pointer: str) -> str:
    return f"$response.body#/{pointer}"


def _to(operations: str, **parameters: Any) -> dict[str, Link]:
    return {each: {"operationId": each, "parameters": parameters} for each in operations.split()}


_MATCH = {"match_id": _of("id")}
_SAME_MATCH = {"match_id": "$request.path.match_id"}
_SAME_WEBHOOK = {"webhook_id": "$request.path.webhook_id"}
_SAME_SEAT = {"header.Parlour-Seat": "$request.header.Parlour-Seat"}

_OPENING = {
    "see_as_seat_0": {
        "operationId": "get_match",
        "description": "With an app key, name a seat to get its `legal_actions`.",
        "parameters": {**_MATCH, "header.Parlour-Seat": "0"},
    }
}
_PLAY = {
    "take_action": {
        "operationId": "take_action",
        "description": "Any of the `legal_actions` can be posted as it stands.",
        "parameters": _MATCH | _SAME_SEAT,
        "requestBody": _of("legal_actions/0"),
        "x-schemathesis": {"merge_body": False},
    }
}
_ENDED = _to("export_match create_rematch", **_MATCH)

LINKS: dict[str, dict[str, Link]] = {
    "create_match": {
        **_OPENING,
        **_to("list_events create_ticket start_match advance_clock", **_MATCH),
        **_to("abort_match delete_match", **_MATCH),
        **_to("vacate_seat reissue_token erase_seat", **_MATCH, seat=_of("seats/0/seat")),
        **_to("get_inbox erase_player", player_id=_of("seats/0/player_id")),
        **_to("preview_join", code=_of("join_code")),
        **_to("update_match change_join_code", **_MATCH),
        **_to("accept_invitation update_seat", **_MATCH, seat=_of("seats/0/seat")),
    },
    "get_match": _PLAY | _to("ask_for_hint", **_MATCH, **_SAME_SEAT),
    "take_action": _PLAY | _to("get_match", **_MATCH, **_SAME_SEAT, after=_of("version")) | _ENDED,
    "join_match": _to("get_match start_match", **_MATCH),
    "start_match": _OPENING,
    "advance_clock": _OPENING,
    "abort_match": _ENDED,
    "create_rematch": _OPENING,
    "ask_for_hint": _to("get_hint", **_SAME_MATCH, **_SAME_SEAT, version=_of("version")),
    "list_events": _to("list_events", **_SAME_MATCH, after=_of("version")),
    "create_ticket": _to("list_events", **_SAME_MATCH, ticket=_of("ticket")),
    "list_matches": _to("get_match", match_id=_of("matches/0/id"))
    | _to("list_matches", cursor=_of("next_cursor")),
    "get_inbox": _to("get_match", match_id=_of("turns/0/match_id")),
    "create_player": _to(
        "get_player put_player create_player_token list_results export_player", player_id=_of("id")
    ),
    "create_player_token": _to("end_player_token", token_id=_of("id")),
    "create_seek": _to("get_seek cancel_seek", seek_id=_of("id")),
    "create_tournament": _to(
        "get_tournament enter_tournament start_tournament cancel_tournament delete_tournament",
        tournament_id=_of("id"),
    ),
    "enter_tournament": _to(
        "withdraw_entrant", tournament_id="$request.path.tournament_id", entrant_id=_of("id")
    ),
    "send_message": _to("delete_message report_message", **_SAME_MATCH, message_id=_of("id")),
    "upload_deck": _to("get_deck delete_deck", deck_id=_of("id")),
    "create_webhook": _to("get_webhook list_deliveries delete_webhook", webhook_id=_of("id")),
    "list_deliveries": _to("redeliver", **_SAME_WEBHOOK, delivery_id=_of("deliveries/0/id")),
}
