"""What the lobby's requests may say, and what a join code shows."""

from typing import Annotated

from marshmallow import fields
from msgspec import Meta

from service.games.shapes import Shape
from service.http.fields import QueryFlag, RequestSchema, described, line
from service.matches import views
from service.matches.access import Snapshot
from service.matches.engine.placeholders import GameId, Options
from service.matches.engine.record import Status
from service.matches.schemas import A_LEVEL, changed_options_field, name_field, player_id_field


class JoinRequest(RequestSchema):
    """A person who wants an open seat."""

    name = name_field(
        load_default=None, metadata=described("Required, except with a player's token.")
    )
    player_id = player_id_field()
    code = line(
        32, required=True, metadata=described("In any case; spaces and dashes are skipped.")
    )


class StartRequest(RequestSchema):
    """How to start a match that still has open seats."""

    bots = fields.String(
        load_default=None,
        validate=A_LEVEL,
        metadata=described("Fill the open seats with these. Without it, they are taken away."),
    )


class RematchRequest(RequestSchema):
    """How a rematch is to differ."""

    options = changed_options_field()


class VacateQuery(RequestSchema):
    new_code = QueryFlag(
        load_default=False,
        metadata=described("Replace the join code too, so that whoever is kicked cannot return."),
    )


class JoinPreview(Shape, frozen=True):
    """What a join code leads to."""

    game: GameId
    status: Status
    options: Options
    seats: list[views.SeatView]
    host: Annotated[int | None, Meta(description="The seat of whoever has been seated longest.")]
    has_room: Annotated[bool, Meta(description="Whether a join would find a seat now.")]

    @classmethod
    def of(cls, snapshot: Snapshot) -> "JoinPreview":
        match, table = snapshot.match, snapshot.match.table
        seats = views.seats(match, None, snapshot.viewer.sees_as_app)
        has_seat = any(seat.open for seat in seats) or match.seat_for_a_latecomer is not None
        has_room = match.takes_joins and has_seat
        return cls(match.game, table.status, table.options, seats, table.host, has_room)
