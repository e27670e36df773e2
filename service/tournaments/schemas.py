"""A tournament, as it is asked for and as it is shown."""

from datetime import UTC
from typing import Annotated, Any, get_args

from marshmallow import fields, post_load, validate
from msgspec import Meta

from service.errors import invalid
from service.games.shapes import Level, Shape, Time
from service.http import fields as strict
from service.http.fields import RequestSchema, described
from service.matches import schemas
from service.matches.engine.placeholders import OptionsOfAnyGame
from service.matches.paired import PlanRequest
from service.tournaments.pairing import MAX_SWISS_ROUNDS
from service.tournaments.repository import TournamentStatus, TournamentSystem

DEFAULT_ROUNDS = 5


class TournamentRequest(PlanRequest):
    """A tournament to hold. `rated`, `chat` and `private` are for each of its matches."""

    name = schemas.name_field(required=True)
    system = fields.String(
        load_default="swiss",
        validate=validate.OneOf(get_args(TournamentSystem)),
        metadata=described("A `round_robin` is for tables of two."),
    )
    rounds = strict.WholeNumber(1, MAX_SWISS_ROUNDS, "By default 5. A round robin sets its own.")
    starts_at = fields.AwareDateTime(
        load_default=None,
        default_timezone=UTC,
        metadata=described("When it starts by itself or, with too few entrants, is cancelled."),
    )

    @post_load
    def _check(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        if data["system"] == "round_robin" and data["seats"] not in (None, 2):
            raise invalid("seats", "A round robin is for tables of two.")
        if isinstance(data["options"], dict) and data["options"].get("first") not in (None, 0):
            raise invalid("options.first", "The pairing says who goes first. Leave it out.")
        return data


class EntrantRequest(RequestSchema):
    """A player, or a bot. With a player's token and no `bot`, it is that player."""

    player_id = schemas.player_id_field()
    name = schemas.name_field(load_default=None)
    bot = fields.String(
        load_default=None, validate=schemas.A_LEVEL, metadata=described("A bot's level.")
    )


class TournamentQuery(RequestSchema):
    format = strict.optional("Instead of `Accept`.", validate.OneOf(["json", "text", "csv"]))


class TournamentsQuery(RequestSchema):
    status = strict.optional(
        "Only those with this status.", validate.OneOf(get_args(TournamentStatus))
    )
    cursor = strict.cursor("^[0-9]{1,15}-[0-9a-v]{24}$")
    limit = strict.limit(50, schemas.MAX_PAGE)


class Entrant(Shape, frozen=True):
    """A player or a bot in a tournament."""

    id: str
    player_id: Annotated[str | None, Meta(description="Shown to the app and to the player.")]
    handle: str | None
    name: Annotated[str | None, Meta(description="Null once erased.")]
    bot: Level | None


class TournamentStanding(Shape, frozen=True):
    """An entrant's place, as a worker last settled it. Those who are tied share a rank."""

    rank: int
    entrant_id: str
    player_id: Annotated[str | None, Meta(description="Shown to the app and to the player.")]
    handle: str | None
    name: Annotated[str | None, Meta(description="Null once erased.")]
    bot: Level | None
    points: float
    tiebreak: Annotated[float, Meta(description="Buchholz: the sum of the opponents' points.")]
    withdrawn: bool


class TournamentTable(Shape, frozen=True):
    """One match of a round."""

    match_id: str
    entrants: Annotated[list[str], Meta(description="In seat order.")]
    points: Annotated[list[float] | None, Meta(description="By seat, once it has ended.")]


class TournamentRound(Shape, frozen=True):
    """A round. It is listed once all its matches exist."""

    tables: list[TournamentTable]
    byes: list[str]


class TournamentSummary(Shape, frozen=True):
    """A tournament, without its rounds and standings."""

    id: str
    name: str
    game: str
    options: OptionsOfAnyGame
    system: Annotated[str, Meta(description="`swiss` or `round_robin`.")]
    status: Annotated[str, Meta(description="`waiting`, `active`, `finished` or `cancelled`.")]
    seats: int
    rated: bool
    total_rounds: Annotated[int, Meta(description="In a round robin, 0 until it starts.")]
    host: Annotated[str | None, Meta(description="The `handle` of the player who holds it.")]
    created_at: Time
    starts_at: Time | None


class Tournament(TournamentSummary, frozen=True):
    """A tournament, with its rounds so far and its standings."""

    rounds: list[TournamentRound]
    standings: list[TournamentStanding]


class TournamentPage(Shape, frozen=True):
    """Tournaments, newest first."""

    tournaments: list[TournamentSummary]
    next_cursor: str | None
