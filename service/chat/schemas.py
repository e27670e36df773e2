"""What is sent to a chat, and what is read from it."""

from typing import Annotated

from marshmallow import fields, validate
from msgspec import Meta

from service.games.shapes import Shape, Time
from service.http import fields as strict
from service.http.fields import RequestSchema, described
from service.matches.schemas import MAX_WAIT_SECONDS, version_field

MAX_TEXT, MAX_PHRASES, MAX_MESSAGES_A_PAGE = 500, 500, 1000
REASONS = ("abuse", "spam", "cheating", "other")


class MessageRequest(RequestSchema):
    """A message to the table."""

    text = strict.line(MAX_TEXT, required=True, metadata=described("One line."))


class MessagesQuery(RequestSchema):
    after = version_field("The last message that you have.", default=0)
    limit = strict.limit(MAX_MESSAGES_A_PAGE, MAX_MESSAGES_A_PAGE)
    wait = strict.QueryNumber(
        load_default=0,
        validate=validate.Range(0, MAX_WAIT_SECONDS),
        metadata=described("Seconds to wait for a message, or for a removal."),
    )


class ReportRequest(RequestSchema):
    """An objection to a message."""

    reason = fields.String(
        load_default="other", validate=validate.OneOf(REASONS), metadata=described("Why.")
    )


class PhrasesRequest(RequestSchema):
    """The only messages that an app's chats are to take."""

    phrases = strict.BoundedList(
        strict.line(MAX_TEXT),
        0,
        MAX_PHRASES,
        required=True,
        metadata=described("With none, any text is allowed."),
    )


class Phrases(Shape, frozen=True):
    """The only messages that an app's chats take."""

    phrases: Annotated[list[str], Meta(description="With none, any text is allowed.")]


class ChatMessage(Shape, frozen=True):
    """What a seat said."""

    id: Annotated[int, Meta(description="Ids rise, and may have gaps.")]
    seat: int
    text: str
    at: Time


class RemovedMessages(Shape, frozen=True):
    """Messages that have been deleted or erased. Drop your copies."""

    removed: list[int]


class ChatPage(Shape, frozen=True):
    """Messages, oldest first."""

    messages: list[ChatMessage]
    removed: Annotated[list[int], Meta(description="Messages removed since. Drop your copies.")]
    next_after: Annotated[int, Meta(description="The `after` for the next request.")]
    phrases: Annotated[list[str], Meta(description="If there are any, the only texts allowed.")]
