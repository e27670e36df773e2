"""A seek, as it is asked for and as it is shown."""

from typing import Annotated

from marshmallow import fields, validate
from msgspec import Meta

from service.games.shapes import Shape, Time
from service.http import fields as strict
from service.http.fields import RequestSchema, described
from service.matches import schemas
from service.matches.paired import PlanRequest

MAX_AVOIDED = 100
MAX_WAITING_SECONDS = 7 * 24 * 3600
DEFAULT_WAITING_SECONDS = 600


def _seconds(least: float, meaning: str) -> strict.Number:
    within = validate.Range(least, MAX_WAITING_SECONDS)
    return strict.Number(load_default=None, validate=within, metadata=described(meaning))


class SeekRequest(PlanRequest):
    """A wish for a match. It has chat if all its seeks ask for that, and is private if any does."""

    player_id = schemas.player_id_field()
    name = schemas.name_field(load_default=None)
    bot_after = _seconds(0, "Seconds after which bots fill the table, and the match is casual.")
    bot = fields.String(
        load_default="medium", validate=schemas.A_LEVEL, metadata=described("Their level.")
    )
    avoid = strict.BoundedList(
        strict.line(schemas.MAX_PLAYER_ID),
        0,
        MAX_AVOIDED,
        load_default=list,
        metadata=described("Players never to be paired with, each by `player_id` or `handle`."),
    )
    expires_in = _seconds(1, "Seconds to wait. By default 600, or a minute past `bot_after`.")


class SeekQuery(RequestSchema):
    wait = strict.QueryNumber(
        load_default=0,
        validate=validate.Range(0, schemas.MAX_WAIT_SECONDS),
        metadata=described("Seconds to wait for the seek to end."),
    )


class Seek(Shape, frozen=True):
    """A player's wish for a match. It can be read for three days after it ends."""

    id: str
    status: Annotated[str, Meta(description="`waiting`, `paired`, `cancelled` or `expired`.")]
    match_id: Annotated[str | None, Meta(description="Once paired. The match has started.")]
    player_id: str
    game: str
    pool: str
    seats: int
    rated: bool
    created_at: Time
    expires_at: Time
