"""What requests about players may say, and what is answered."""

from collections.abc import Sequence
from typing import Annotated

from marshmallow import fields, validate
from msgspec import Meta

from service.games.shapes import Level, Shape, Time
from service.http import fields as strict
from service.http.fields import RequestSchema, described
from service.matches.lists import MatchSummary
from service.matches.schemas import A_GAME, MAX_PAGE, MAX_WAIT_SECONDS, name_field
from service.ratings.rebuilding import pools

MAX_DEVICE = 100
MAX_EXPORTED = 1000
MAX_EVENT_ID = 10**15

_RESULT_CURSOR = "^[0-9]{1,18}$"

PlayerId = Annotated[str | None, Meta(description="Shown to the app, and to that player.")]


def _device() -> fields.String:
    meaning = described("A label by which to tell the player's tokens apart.")
    return strict.line(MAX_DEVICE, load_default=None, metadata=meaning)


class PlayerRequest(RequestSchema):
    """A player's name."""

    name = name_field(required=True)


class SignUpRequest(RequestSchema):
    """A new player, and their first device."""

    name = name_field(required=True)
    device = _device()


class TokenRequest(RequestSchema):
    """A device."""

    device = _device()


class ResultsQuery(RequestSchema):
    game = strict.optional("Only this game's.", A_GAME)
    pool = strict.optional("Only those rated in this pool: its history.", strict.Among(pools))
    cursor = strict.cursor(_RESULT_CURSOR)
    limit = strict.limit(50, MAX_PAGE)


class ExportQuery(RequestSchema):
    cursor = strict.cursor(r"^([0-9a-v]{24})?_([0-9a-v]{24})?_([0-9]{1,18})?$")


class PlayerEventsQuery(RequestSchema):
    after = strict.QueryInteger(
        load_default=0,
        validate=validate.Range(0, MAX_EVENT_ID),
        metadata=described("The `id` of the last event that you have.", format="int64"),
    )
    wait = strict.QueryNumber(
        load_default=0,
        validate=validate.Range(0, MAX_WAIT_SECONDS),
        metadata=described("Seconds to wait for an event."),
    )


class PoolRating(Shape, frozen=True):
    """A player's rating in one pool. It starts at 1500."""

    pool: str
    rating: int
    deviation: Annotated[int, Meta(description="How unsure it is. This grows with absence.")]
    matches: int
    provisional: Annotated[bool, Meta(description="True until 10 matches have been rated.")]


class GameTotal(Shape, frozen=True):
    """A player's finished matches of one game, rated or not. A shared win is a win."""

    game: str
    matches: int
    wins: int


class Player(Shape, frozen=True):
    """One of an app's players."""

    id: str
    handle: Annotated[str, Meta(description="What other players know them by.")]
    name: str | None
    created_at: Time
    ratings: list[PoolRating]
    totals: list[GameTotal]


class CreatedPlayer(Player, frozen=True):
    """A new player, with a token for their first device."""

    token: Annotated[str, Meta(description="It is shown once.")]
    token_id: str


class PlayerToken(Shape, frozen=True):
    """One of a player's devices."""

    id: Annotated[str, Meta(description="What `DELETE /v1/player-tokens/{token_id}` takes.")]
    device: str | None
    created_at: Time


class CreatedPlayerToken(PlayerToken, frozen=True):
    """A new device."""

    token: Annotated[str, Meta(description="It is shown once.")]


class PlayerTokenList(Shape, frozen=True):
    """A player's devices, oldest first."""

    tokens: list[PlayerToken]


class ResultSeat(Shape, frozen=True):
    """A seat in a result. Only a player has a name here, and only until they are erased."""

    seat: int
    rank: int
    resigned: bool
    bot: Level | None
    name: str | None
    handle: str | None
    player_id: PlayerId
    rating_change: int | None


class PlayerResult(Shape, frozen=True):
    """What a finished match came to for one player. It outlives the match."""

    match_id: str
    game: str
    pool: str
    ended_at: Time
    seat: int
    rank: Annotated[int, Meta(description="From 1. Those who tie share one.")]
    seats: list[ResultSeat]
    rated: bool
    unrated_because: Annotated[
        str | None, Meta(description="For a match that was to be rated: `daily_limit` or `void`.")
    ]
    rating_change: int | None
    rating: Annotated[int | None, Meta(description="Just after this match, as is `deviation`.")]
    deviation: int | None


class ResultPage(Shape, frozen=True):
    """Results, newest first."""

    results: list[PlayerResult]
    next_cursor: str | None


class PlayerExport(Shape, frozen=True):
    """All that is held on a player. What they did in a match is in that match's own export."""

    player: Player
    tokens: list[PlayerToken]
    matches: Annotated[list[MatchSummary], Meta(description="Those that have not expired.")]
    kept_match_ids: list[str]
    results: list[PlayerResult]
    next_cursor: Annotated[str | None, Meta(description="If there are over 1,000 of any list.")]
    seek_ids: Annotated[Sequence[str], Meta(description="All that can still be read.")] = ()
    tournament_ids: Annotated[
        Sequence[str], Meta(description="All that they entered or hold.")
    ] = ()
