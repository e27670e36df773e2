"""What a rated match must be: a fair contest between players who are known."""

from typing import TypeVar

import msgspec

from service.errors import invalid
from service.games.contract import AnyGame
from service.games.shapes import Input

OptionsT = TypeVar("OptionsT", bound=Input)


def rated_options(game: AnyGame, options: OptionsT, given: object) -> OptionsT:
    """Return the options that a rated match has. Refuses any that was `given` and cannot stand."""
    rated: OptionsT = game.for_rated_match(options)
    for name, asked in given.items() if isinstance(given, dict) else ():
        if asked is not None and getattr(rated, name, None) != getattr(options, name, None):
            value = msgspec.json.encode(getattr(rated, name)).decode()
            raise invalid(f"options.{name}", f"In a rated match it is {value}. Leave it out.")
    return rated
