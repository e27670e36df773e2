"""Decks for the word game."""

import hashlib

from flask import Response

from service.auth.callers import Role
from service.decks import service, uploads
from service.games.shapes import Shape
from service.http import context
from service.http.routing import Blueprint, allow, describe, respond, struct

blp = Blueprint(
    "decks",
    __name__,
    description="The cards of Mamie Moule Maki: the built-in decks, and an app's own.",
)


class DeckList(Shape, frozen=True):
    """The built-in decks, then the app's own."""

    decks: list[service.DeckSummary]


@blp.get("/v1/decks")
@allow(Role.ANYONE)
@blp.response(200, struct(DeckList), description="Every one of them.")
def list_decks() -> Response:
    """List the decks that can be played"""
    return respond(DeckList(service.listed(context.runtime().store, context.caller())))


@blp.post("/v1/decks")
@allow(Role.APP_OR_OPEN_MODE, raw_body=True)
@blp.arguments(uploads.DeckQuery(), location="query")
@blp.doc(requestBody=uploads.REQUEST_BODY)
@blp.response(201, struct(service.UploadedDeck), description="The deck is ready to play.")
@describe(["limit_reached"])
def upload_deck(query: dict[str, str | None]) -> Response:
    """Upload a deck

    Any file that lists categories, such as JSON, CSV, plain text, Markdown, `.xlsx` or `.ods`, of
    up to 2 MiB: the raw body, or the one file of a multipart form. The format and the encoding are
    told from the bytes. Lists of any length are dealt into cards of 8.
    """
    data, given = uploads.read(query)
    key = context.idempotency_key([hashlib.sha256(data).digest(), given])
    deck = service.upload(context.runtime().store, context.caller().acting_app, key, data, **given)
    return respond(deck, 201, f"/v1/decks/{deck.id}")


@blp.get("/v1/decks/<deck_id>")
@allow(Role.ANYONE)
@blp.response(200, struct(service.WholeDeck), description="The deck.")
def get_deck(deck_id: str) -> Response:
    """Read a deck back

    Its `answers` are shown to its owner alone.
    """
    return respond(service.read_back(context.runtime().store, context.caller(), deck_id))


@blp.delete("/v1/decks/<deck_id>")
@allow(Role.APP_OR_OPEN_MODE)
@blp.response(204, description="It is gone.")
def delete_deck(deck_id: str) -> Response:
    """Delete a deck

    Matches that use it can still be played, and played again.
    """
    app, key = context.caller().acting_app, context.idempotency_key()
    service.delete(context.runtime(), app, key, deck_id)
    return respond(None)
