"""Talking at the table."""

from typing import Any

from flask import Response

from service.auth.callers import Role
from service.auth.idempotency import run_once
from service.chat import repository, schemas, service
from service.chat.schemas import ChatMessage, ChatPage, Phrases
from service.http import context, streams
from service.http.routing import Blueprint, allow, describe, respond, struct
from service.matches import transaction

blp = Blueprint("chat", __name__, description="Talking at the table.")

_MESSAGES = "/v1/matches/<match_id>/messages"


@blp.post(_MESSAGES)
@allow(Role.SEAT)
@blp.arguments(schemas.MessageRequest())
@blp.response(201, struct(ChatMessage), description="The message.")
@describe(["chat_off", "match_over", "limit_reached"])
def send_message(body: dict[str, str], match_id: str) -> Response:
    """Send a message to the table

    Before, during or after play, in a match that has `chat`.
    """
    message = service.send(context.match_request(match_id), body["text"])
    return respond(message, 201, f"/v1/matches/{match_id}/messages?after={message.id - 1}")


@blp.get(_MESSAGES)
@allow(Role.SEAT_OR_APP)
@blp.arguments(schemas.MessagesQuery(), location="query")
@blp.response(200, struct(ChatPage), description="The messages.")
@describe(["chat_off"])
def list_messages(query: dict[str, Any], match_id: str) -> Response:
    """Read a match's chat, or wait for a message"""
    asked, window = context.match_request(match_id), (query["after"], query["limit"])
    snapshot = transaction.read(asked)
    service.check_may_read(snapshot.match, snapshot.viewer)
    page = service.page(asked.runtime.store, snapshot, *window)
    if query["wait"] and not (page.messages or page.removed):
        page = streams.wait(
            query["wait"], lambda left: service.wait(asked, snapshot, *window, left)
        )
    return respond(page)


@blp.delete(f"{_MESSAGES}/<int:message_id>")
@allow(Role.APP)
@blp.response(204, description="It is gone, and streams are told.")
@describe(["chat_off"])
def delete_message(match_id: str, message_id: int) -> Response:
    """Delete a message"""
    service.delete(context.match_request(match_id), message_id)
    return respond(None)


@blp.post(f"{_MESSAGES}/<int:message_id>/reports")
@allow(Role.SEAT)
@blp.arguments(schemas.ReportRequest(), required=False)
@blp.response(204, description="The app's webhooks get `message_reported`.")
@describe(["chat_off"])
def report_message(body: dict[str, str], match_id: str, message_id: int) -> Response:
    """Report a message to the app"""
    service.report(context.match_request(match_id), message_id, body["reason"])
    return respond(None)


@blp.put("/v1/chat/phrases")
@allow(Role.APP)
@blp.arguments(schemas.PhrasesRequest())
@blp.response(200, struct(Phrases), description="The phrases.")
def put_chat_phrases(body: dict[str, list[str]]) -> Response:
    """Allow only set phrases, in all the app's chats"""
    store, app = context.runtime().store, context.caller().acting_app
    phrases = list(dict.fromkeys(body["phrases"]))
    run_once(
        store, context.idempotency_key(), lambda _: repository.set_phrases(store, app, phrases)
    )
    return respond(Phrases(phrases))


@blp.get("/v1/chat/phrases")
@allow(Role.APP)
@blp.response(200, struct(Phrases), description="The phrases.")
def get_chat_phrases() -> Response:
    """See the app's set phrases"""
    return respond(
        Phrases(repository.phrases(context.runtime().store, context.caller().acting_app))
    )
