"""What requests may say. A game's options, sandbox and actions are checked by its own shapes."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load, validate

from service.decoding import convert
from service.errors import invalid
from service.games.registry import GAMES
from service.games.shapes import MAX_SEATS, Level
from service.http import fields as strict
from service.http.fields import RequestSchema, described
from service.matches.engine.commands import MAX_ADVANCE_SECONDS
from service.matches.engine.placeholders import MARK
from service.matches.engine.record import JoinRule, RematchRule, Terms
from service.matches.lists import CURSOR
from service.matches.names import shows_something
from service.matches.orders import AskedSeat, Order
from service.matches.rated import rated_options

MAX_NAME, MAX_PLAYER_ID, MAX_HANDLE = 100, 200, 64
MAX_METADATA, MAX_METADATA_NAME, MAX_METADATA_VALUE = 20, 100, 500
MAX_EXPIRES_IN = 30 * 24 * 3600
MAX_WAIT_SECONDS, MAX_VERSION, MAX_PAGE = 60, 2**31, 200

A_GAME, A_LEVEL = strict.Among(GAMES.keys), validate.OneOf(get_args(Level))


def version_field(meaning: str, least: int = 0, default: int | None = None) -> strict.QueryInteger:
    within = validate.Range(least, MAX_VERSION)
    return strict.QueryInteger(
        load_default=default, allow_none=False, validate=within, metadata=described(meaning)
    )


class FormatQuery(RequestSchema):
    format = strict.optional("Instead of `Accept`.", validate.OneOf(["json", "text", "svg"]))


class WaitQuery(RequestSchema):
    wait = strict.QueryNumber(
        load_default=0,
        validate=validate.Range(0, MAX_WAIT_SECONDS),
        metadata=described("Seconds to wait for the version to pass `after`."),
    )


class ViewQuery(FormatQuery, WaitQuery):
    after = version_field("The version that you have. By default, the present one.")
    at = version_field("The view as it was just after the command that caused this event.", 1)


class PageQuery(RequestSchema):
    cursor = strict.cursor(f"^{CURSOR.pattern}$")
    limit = strict.limit(50, MAX_PAGE)


class GamePageQuery(PageQuery):
    game = strict.optional("Only this game's.", A_GAME)


class Action(Schema):
    """Any object. It is checked against its game's actions once the match is loaded."""

    def load(self, data: Any, **_: Any) -> Any:
        return data


def name_field(**options: Any) -> fields.String:
    field = strict.line(MAX_NAME, **options)
    field.validators.append(_check_shows)
    return field


def _check_shows(name: str) -> None:
    if name.strip(" ") and not shows_something(name):
        raise ValidationError("Must show something, and not only spaces or invisible characters.")


def player_id_field() -> fields.String:
    meaning = "The app's own id for the player. It gives them an inbox."
    return strict.line(MAX_PLAYER_ID, load_default=None, metadata=described(meaning))


def metadata_field(meaning: str) -> fields.Dict:
    limits = MAX_METADATA, MAX_METADATA_NAME, MAX_METADATA_VALUE
    return strict.TextByName(*limits, load_default=None, metadata=described(meaning))


def changed_options_field() -> fields.Raw:
    meaning = "The options to change, of the match's own game. The rest stay."
    return fields.Raw(load_default=None, metadata=described(meaning, **{MARK: "AnyOptions?"}))


def flag(meaning: str) -> fields.Boolean:
    return strict.Flag(load_default=False, metadata=described(meaning))


def _choice(among: Any, meaning: str) -> fields.String:
    """Return a field whose default is the first of a `Literal`'s values."""
    values = get_args(among)
    return fields.String(
        load_default=values[0], validate=validate.OneOf(values), metadata=described(meaning)
    )


class PersonSeat(RequestSchema):
    """A person."""

    name = name_field(required=True)
    player_id = player_id_field()
    invited = flag("Hold the seat, and the start of the match, until this person accepts.")


class InvitedSeat(RequestSchema):
    """A player who is invited by their handle, and sits under their own name."""

    handle = strict.line(MAX_HANDLE, required=True)
    name = name_field(load_default=None)
    invited = strict.Flag(load_default=False)


class BotSeat(RequestSchema):
    """A bot."""

    bot = fields.String(required=True, validate=A_LEVEL)
    name = name_field(load_default=None)


class OpenSeat(RequestSchema):
    """A seat to be taken with the join code."""

    open = strict.Flag(
        required=True, validate=validate.Equal(True, error="Must be true, or left out.")
    )


SEAT_KINDS = {"bot": BotSeat(), "open": OpenSeat(), "handle": InvitedSeat(), "name": PersonSeat()}
_SEAT_FIELDS = {name for kind in SEAT_KINDS.values() for name in kind.fields}


class _Seat(fields.Field[AskedSeat]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> AskedSeat:
        given = value.items() if isinstance(value, dict) else ()
        # A generated client has one class for every kind of seat, and may send all its fields.
        value = {name: v for name, v in given if v is not None or name not in _SEAT_FIELDS}
        if value.get("invited") is False:
            del value["invited"]
        kinds = [kind for kind in SEAT_KINDS if kind in value]
        if not value or (len(kinds) > 1 and "open" in kinds):
            raise ValidationError('A seat is one of {"name": …}, {"bot": …} and {"open": true}.')
        seat = SEAT_KINDS[(*kinds, "name")[0]].load(value)
        return AskedSeat(*(seat.get(name) for name in AskedSeat._fields))


class NewMatch(RequestSchema):
    """A match to create. It starts once every seat is taken, and every invitation accepted."""

    game = fields.String(required=True, validate=A_GAME, metadata={MARK: "GameId"})
    seats = strict.BoundedList(_Seat(metadata={MARK: "NewSeat"}), 2, MAX_SEATS, required=True)
    options = fields.Raw(load_default=None, metadata={MARK: "Options?"})
    sandbox = fields.Raw(load_default=None, metadata={MARK: "Sandbox?"})
    private = flag("Show nothing to spectators.")
    listed = flag("Show it in the lobby while it waits.")
    metadata = metadata_field(
        "The app's own data, shown to it alone: in views, lists and webhooks."
    )
    rematch = _choice(RematchRule, "Whether `any` seat can start a rematch, or `all` must accept.")
    joins = _choice(JoinRule, "With `app`, the join code works only with the app's key.")
    late_joins = flag("Let a join to the match in play take over a bot's seat.")
    expires_in = strict.WholeNumber(
        1, MAX_EXPIRES_IN, "Seconds after which the match is removed, unless it has started."
    )
    secret_seed = flag("Keep a sandbox's `seed` from the players: the export is the app's alone.")
    rated = flag("Rate it, and keep it. Every seat must be a person with a `player_id`.")
    keep = flag("Keep it once it has ended, until it is deleted.")
    chat = flag("Let its seats send one another messages.")

    @post_load
    def _order(self, data: dict[str, Any], **_: Any) -> Order:
        game, options, sandbox = GAMES[data["game"]], data["options"], data["sandbox"]
        if data["private"] and data["listed"]:
            raise invalid("listed", "A private match cannot be listed.")
        options = convert({} if options is None else options, game.shapes.options, "options")
        sandbox = None if sandbox is None else convert(sandbox, game.shapes.sandbox, "sandbox")
        if data["secret_seed"] and getattr(sandbox, "seed", None) is None:
            raise invalid("secret_seed", "Give a `sandbox` with a `seed`, or leave this out.")
        if data["rated"]:
            _check_rated(data)
            options = rated_options(game, options, data["options"])
            data |= {"keep": True, "rematch": "off" if data["rematch"] == "off" else "all"}
        terms = Terms(**{name: data[name] for name in Terms.__struct_fields__ if data.get(name)})
        return Order(game, data["seats"], options, sandbox, data["private"], data["listed"], terms)


def _check_rated(data: dict[str, Any]) -> None:
    if not all(seat.player_id or seat.handle for seat in data["seats"]):
        raise invalid("seats", "A rated match has only people, each with a `player_id`.")
    if data["sandbox"] is not None:
        raise invalid("sandbox", "A rated match cannot be a sandbox.")
    if data["late_joins"]:
        raise invalid("late_joins", "A rated match takes no latecomers.")


class ClockRequest(RequestSchema):
    """A move of a sandbox's clock."""

    advance = strict.Number(
        required=True,
        validate=validate.Range(0, MAX_ADVANCE_SECONDS),
        metadata=described("Seconds."),
    )
