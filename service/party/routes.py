"""What this service offers a guest, and QR codes for the links that invite one."""

from typing import Annotated

import segno
from flask import Response
from msgspec import Meta

from service.auth import rate_limits
from service.auth.callers import Role
from service.games.shapes import Shape
from service.http import context
from service.http.fields import RequestSchema, described, line
from service.http.routing import Blueprint, allow, respond, struct

MAX_QR_TEXT = 300
MAX_QR_CODES = 120
"""A minute, from one address."""

blp = Blueprint("party", __name__, description="Bringing other devices to this service.")


class Service(Shape, frozen=True):
    """How this service is set up."""

    open_mode: Annotated[bool, Meta(description="Whether the caller may do without an app key.")]
    has_database: Annotated[
        bool, Meta(description="Whether it has players, ratings and tournaments.")
    ]
    party_url: Annotated[
        str | None, Meta(description="Where other devices reach it. Given only in open mode.")
    ]


class QrCodeRequest(RequestSchema):
    """What a QR code is to say."""

    text = line(MAX_QR_TEXT, required=True, metadata=described("Usually a link."))


class QrCode(Shape, frozen=True):
    """A QR code. Draw it dark on light, with a margin of four squares."""

    rows: Annotated[list[str], Meta(description="From the top. A `1` is a dark square.")]


@blp.get("/v1/service")
@allow(Role.PUBLIC)
@blp.response(200, struct(Service), description="Its set-up.")
def describe_service() -> Response:
    """See what this service offers a caller with no key"""
    runtime, is_open = context.runtime(), context.caller().open_mode
    party_url = runtime.settings.party_url if is_open else None
    return respond(Service(is_open, runtime.database.is_configured, party_url))


@blp.post("/v1/qr-codes")
@allow(Role.ANYONE)
@blp.arguments(QrCodeRequest())
@blp.response(200, struct(QrCode), description="The code.")
def make_qr_code(body: dict[str, str]) -> Response:
    """Make a QR code

    It is a POST so that a link with a join code or a token in it reaches no log. The text is not
    stored.
    """
    context.idempotency_key()  # Checked as on any POST. A retry gives the same code without it.
    counter = f"qr-codes:{context.caller().address}"
    rate_limits.check(context.runtime().store, counter, MAX_QR_CODES, "QR codes")
    code = segno.make_qr(body["text"], encoding="utf-8")
    return respond(QrCode(["".join(map(str, row)) for row in code.matrix]))
