"""Decks for the word game."""

import hashlib

from flask import Response

from service.api import answers, bodies, queries
from service.api.ask import Ask
from service.api.routing import Answer, Routes
from service.apps import callers, decks
from service.games.decks.deck import MAX_DECK_BYTES
from service.games.shapes import Shape

routes = Routes("decks", "The cards of Mamie Moule Maki: the built-in decks, and an app's own.")

_SETTINGS = queries.DeckQuery()
_FORM_BYTES = 16 * 1024


class DeckList(Shape, frozen=True):
    """The built-in decks, then the app's own."""

    decks: list[decks.DeckSummary]


@routes.operation("GET /v1/decks", "anyone", Answer(200, "Every one of them.", DeckList))
def list_decks(ask: Ask) -> Response:
    """List the decks that can be played"""
    return answers.json(DeckList(decks.listed(ask.parlour, ask.caller)))


@routes.operation(
    "POST /v1/decks",
    "app or open mode",
    Answer(201, "The deck is ready to play.", decks.UploadedDeck),
    refusals=["limit_reached"],
    query=_SETTINGS,
    body="deck",
)
def upload_deck(ask: Ask) -> Response:
    """Upload a deck

    As JSON, CSV, TSV or plain text, of up to 2 MiB: the raw body, or the one file of a multipart
    form. The format and the encoding are told from the bytes.
    """
    app = callers.admitted_app(ask.parlour, ask.caller, open_mode_will_do=True)
    content_type = ask.environ.get("CONTENT_TYPE", "")
    limit = MAX_DECK_BYTES + _FORM_BYTES * content_type.lower().startswith("multipart/")
    data, form = bodies.as_upload(ask.body(limit), content_type)
    in_query = {name: value for name, value in ask.query.items() if value is not None}
    given = _SETTINGS.read(list((form | in_query).items()))
    ask.identify([hashlib.sha256(data).digest(), given])
    deck = decks.upload(ask.parlour, app, ask.attempt, data, **given)
    return answers.json(deck, 201, f"/v1/decks/{deck.id}")


@routes.operation("GET /v1/decks/<deck_id>", "anyone", Answer(200, "The deck.", decks.WholeDeck))
def get_deck(ask: Ask, deck_id: str) -> Response:
    """Read a deck back

    Its `answers` are shown to its owner alone.
    """
    return answers.json(decks.read_back(ask.parlour, ask.caller, deck_id))


@routes.operation("DELETE /v1/decks/<deck_id>", "app or open mode", Answer(204, "It is gone."))
def delete_deck(ask: Ask, deck_id: str) -> Response:
    """Delete a deck

    Matches that use it keep their own copy.
    """
    decks.delete(ask.parlour, ask.caller, deck_id)
    return answers.nothing()
