"""What query strings may say."""

from collections import Counter
from typing import Any, get_args

from marshmallow import fields, validate

from service.api.fields import (
    Matching,
    QueryFlag,
    QueryNumber,
    QueryWhole,
    described,
)
from service.api.schemas import A_GAME, MAX_PLAYER_ID, Body
from service.matches import lists
from service.matches.record import Status
from service.refusals import invalid

MAX_WAIT_SECONDS = 60
MAX_EVENTS, MAX_PAGE = 10_000, 200
MAX_VERSION = 2**31


class Query(Body):
    """No parameters."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._defaults = self.load({})

    def read(self, pairs: list[tuple[str, str]]) -> Any:  # type: ignore[override]
        if not pairs:
            return self._defaults
        given = dict(pairs)
        if len(given) < len(pairs):
            ((twice, _),) = Counter(name for name, _ in pairs).most_common(1)
            raise invalid(twice[:200], "Give this parameter once.")
        return super().read(given)


def _version(meaning: str, least: int = 0, default: int | None = None) -> QueryWhole:
    within = validate.Range(least, MAX_VERSION)
    return QueryWhole(
        load_default=default, allow_none=False, validate=within, metadata=described(meaning)
    )


def _limit(default: int, most: int) -> QueryWhole:
    meaning = described("The most to give in one answer.")
    return QueryWhole(load_default=default, validate=validate.Range(1, most), metadata=meaning)


def _optional(meaning: str, check: Any) -> fields.String:
    return fields.String(
        load_default=None, allow_none=False, validate=check, metadata=described(meaning)
    )


class FormatQuery(Query):
    format = _optional("Instead of `Accept`.", validate.OneOf(["json", "text", "svg"]))


class WaitQuery(Query):
    wait = QueryNumber(
        load_default=0,
        validate=validate.Range(0, MAX_WAIT_SECONDS),
        metadata=described("Seconds to wait for the version to pass `after`."),
    )


class ViewQuery(FormatQuery, WaitQuery):
    after = _version("The version that you have. By default, the present one.")
    at = _version("The view as it was just after the command that caused this event.", least=1)


class EventsQuery(WaitQuery):
    after = _version("The last event that you have.", default=0)
    limit = _limit(MAX_EVENTS, MAX_EVENTS)
    views = QueryFlag(
        load_default=False, metadata=described("In a stream, send the view after each change.")
    )
    ticket = _optional("Instead of a token, for an `EventSource`.", validate.Length(1, 100))


class PageQuery(Query):
    cursor = _optional(
        "The `next_cursor` of the page before.",
        Matching(f"^{lists.CURSOR.pattern}$", error="Give a page's `next_cursor` as it is."),
    )
    limit = _limit(50, MAX_PAGE)


class GamePageQuery(PageQuery):
    game = _optional("Only this game's.", A_GAME)


class MatchesQuery(GamePageQuery):
    status = _optional("Only those with this status.", validate.OneOf(get_args(Status)))
    player_id = _optional("Only this player's.", validate.Length(1, MAX_PLAYER_ID))


class DeckQuery(Query):
    name = _optional("What players call the deck.", None)
    language = _optional("A language tag, such as `en` or `fr-CA`.", None)
    letters = _optional("The faces of the die, such as `ABCDEF` or `A-Z`.", None)
