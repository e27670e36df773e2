"""The options of a match between strangers: one that is rated, or that Parlour has paired."""

from typing import TypeVar

import msgspec

from service.errors import invalid
from service.games.contract import AnyGame
from service.games.shapes import Input

OptionsT = TypeVar("OptionsT", bound=Input)


def rated_options(game: AnyGame, options: OptionsT, given: object) -> OptionsT:
    """Return the options that a rated match has. Refuses any that was `given` and cannot stand."""
    return _insisting(game.for_rated_match(options), options, given, "rated")


def paired_options(game: AnyGame, options: OptionsT, given: object) -> OptionsT:
    """The same, for a casual match of a seek or a tournament."""
    return _insisting(game.for_paired_match(options), options, given, "paired")


def _insisting(required: OptionsT, options: OptionsT, given: object, sort: str) -> OptionsT:
    for name, asked in given.items() if isinstance(given, dict) else ():
        if asked is not None and getattr(required, name, None) != getattr(options, name, None):
            value = msgspec.json.encode(getattr(required, name)).decode()
            raise invalid(f"options.{name}", f"In a {sort} match it is {value}. Leave it out.")
    return required
