"""What the components are called. Generated clients are written against these names."""

import sys
from collections.abc import Iterable
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct

from service.games.contract import AnyGame
from service.games.registry import GAMES
from service.games.shapes import Action, Event
from service.matches.engine import commands

_FOR_CLIENTS = {
    "AboutASeat": "InvitedMessageData",
    "Category": "DeckCategory",
    "Deck": "ExportedDeck",
    "DeckUpload": "NewDeck",
    "Difficulty": "PuzzleDifficulty",
    "EndedSeek": "SeekEndedMessageData",
    "Level": "BotLevel",
    "MatchEvent": "EventMessageData",
    "Mode": "GameMode",
    "RemovedMatch": "MatchRemovedMessageData",
    "Report": "ReportMessageData",
    "SeatView": "Seat",
    "Status": "MatchStatus",
    "Turn": "InboxTurn",
    "UploadedDeck": "CreatedDeck",
    "WantedRuling": "RulingWantedMessageData",
    "WebhookWithSecret": "CreatedWebhook",
    "WholeDeck": "Deck",
    "YourTurn": "YourTurnMessageData",
}


def of_shape(shape: type) -> str:
    """Name a variant after its `type`, and whatever else is a game's own after the game."""
    for kind, base in (("Action", Action), ("Event", Event), ("Command", commands.Command)):
        if issubclass(shape, base):
            return tag_of(shape).title().replace("_", "") + kind
    game = _game_of(shape.__module__)
    return _public("State" if game and shape is game.shapes.view else shape.__name__, game)


def tag_of(shape: Any) -> str:
    return str(shape.__struct_config__.tag)


def of_enumerations(shapes: Iterable[type[Struct]]) -> dict[str, tuple[str, ...]]:
    """Return the `Literal`s that have a name in the shapes' modules, and their values."""
    modules = sorted({shape.__module__ for shape in shapes})
    found: dict[tuple[str, ...], str] = {}
    # A game's module also holds the common names that it imports.
    for module in sorted(modules, key=lambda module: _game_of(module) is not None):
        for name, value in vars(sys.modules[module]).items():
            if get_origin(value) is Literal:
                found.setdefault(get_args(value), _public(name, _game_of(module)))
    return {name: values for values, name in found.items()}


def _public(name: str, game: AnyGame | None) -> str:
    if game is None:
        return _FOR_CLIENTS.get(name, name)
    own = name.removeprefix(game.shapes.name).removesuffix("View").removesuffix("Name")
    return game.shapes.name + own


def _game_of(module: str) -> AnyGame | None:
    for game in GAMES.values():
        if module.startswith(game.shapes.view.__module__.rpartition(".")[0] + "."):
            return game
    return None
