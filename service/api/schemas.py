"""What bodies may say. A game's options, sandbox and actions are checked by its own shapes."""

from collections.abc import Iterator
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load, validate

from service.api.fields import (
    Among,
    Flag,
    Number,
    Several,
    described,
    line,
)
from service.apps.webhooks import EVERYTHING
from service.games.registry import GAMES
from service.games.shapes import MAX_SEATS, Level
from service.matches import notices
from service.matches.commands import MAX_ADVANCE_SECONDS
from service.matches.creation import AskedSeat, Order
from service.matches.placeholders import MARK
from service.matches.reading import read
from service.refusals import invalid, invalid_fields

MAX_NAME, MAX_PLAYER_ID = 100, 200
MAX_URL, MAX_WEBHOOK_EVENTS = 2000, 100
MAX_ERRORS = 50

A_GAME, _A_LEVEL = Among(GAMES.keys), validate.OneOf(get_args(Level))


class Body(Schema):
    """An empty object."""

    def read(self, data: dict[str, Any]) -> Any:
        try:
            return self.load(data)
        except ValidationError as error:
            found = list(_flattened("", error.messages))
            raise invalid_fields(dict(found[:MAX_ERRORS])) from None


def _flattened(place: str, messages: Any) -> Iterator[tuple[str, list[str]]]:
    if not isinstance(messages, dict):
        yield place[:200] or "body", messages
        return
    for name, inner in messages.items():
        yield from _flattened(place if name == "_schema" else f"{place}.{name}".lstrip("."), inner)


def _player_id() -> fields.String:
    meaning = "The app's own id for the player. It gives them an inbox."
    return line(MAX_PLAYER_ID, load_default=None, metadata=described(meaning))


class PersonSeat(Body):
    """A person."""

    name = line(MAX_NAME, required=True)
    player_id = _player_id()


class BotSeat(Body):
    """A bot."""

    bot = fields.String(required=True, validate=_A_LEVEL)


class OpenSeat(Body):
    """A seat to be taken with the join code."""

    open = Flag(required=True, validate=validate.Equal(True, error="Must be true, or left out."))


SEAT_KINDS = {"bot": BotSeat(), "open": OpenSeat(), "name": PersonSeat()}


class _Seat(fields.Field[AskedSeat]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> AskedSeat:
        kinds = [kind for kind in SEAT_KINDS if isinstance(value, dict) and kind in value]
        if len(kinds) > 1 or not (value and isinstance(value, dict)):
            raise ValidationError('A seat is one of {"name": …}, {"bot": …} and {"open": true}.')
        seat = SEAT_KINDS[(*kinds, "name")[0]].load(value)
        return AskedSeat(seat.get("name"), seat.get("player_id"), seat.get("bot"))


class NewMatch(Body):
    """A match to create. It starts once every seat is taken."""

    game = fields.String(required=True, validate=A_GAME, metadata={MARK: "GameId"})
    seats = Several(_Seat(metadata={MARK: "NewSeat"}), 2, MAX_SEATS, required=True)
    options = fields.Raw(load_default=None, metadata={MARK: "Options?"})
    sandbox = fields.Raw(load_default=None, metadata={MARK: "Sandbox?"})
    private = Flag(load_default=False, metadata=described("Show nothing to spectators."))
    listed = Flag(load_default=False, metadata=described("Show it in the lobby while it waits."))

    @post_load
    def _order(self, data: dict[str, Any], **_: Any) -> Order:
        game, options, sandbox = GAMES[data["game"]], data["options"], data["sandbox"]
        if data["private"] and data["listed"]:
            raise invalid("listed", "A private match cannot be listed.")
        ids = [seat.player_id for seat in data["seats"] if seat.player_id]
        if len(set(ids)) < len(ids):
            raise invalid("seats", "Give each seat a different `player_id`.")
        options = read({} if options is None else options, game.shapes.options, "options")
        sandbox = None if sandbox is None else read(sandbox, game.shapes.sandbox, "sandbox")
        return Order(game, data["seats"], options, sandbox, data["private"], data["listed"])


class JoinRequest(PersonSeat):
    """A person who wants an open seat."""

    code = line(
        32, required=True, metadata=described("In any case; spaces and dashes are skipped.")
    )


class StartRequest(Body):
    """How to start a match that still has open seats."""

    bots = fields.String(
        load_default=None,
        validate=_A_LEVEL,
        metadata=described("Fill the open seats with these. Without it, they are taken away."),
    )


class ClockRequest(Body):
    """A move of a sandbox's clock."""

    advance = Number(
        required=True,
        validate=validate.Range(0, MAX_ADVANCE_SECONDS),
        metadata=described("Seconds."),
    )


class NewWebhook(Body):
    """Where to send an app's events."""

    url = line(MAX_URL, required=True, metadata=described("An http:// or https:// URL, in ASCII."))
    events = Several(
        fields.String(validate=Among(lambda: [EVERYTHING, *notices.types()])),
        least=1,
        most=MAX_WEBHOOK_EVENTS,
        load_default=lambda: [EVERYTHING],
        metadata=described("`your_turn`, any event's type, or `*` (the default) for all."),
    )
