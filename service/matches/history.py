"""A match as it was: rebuilt from its origin and its log."""

from typing import Any

import msgspec
from msgspec.structs import replace

from service.matches import commands, log
from service.matches.host import Host
from service.matches.reading import read_action
from service.matches.record import AnyMatch, AnyOrigin, origin_shape
from service.refusals import NoSuchMatch
from service.store import formats
from service.store.store import Store


def origin_of(store: Store, match: AnyMatch) -> AnyOrigin:
    stored = store.matches.origin(match.id)
    if stored is None:
        raise NoSuchMatch
    return formats.decompress(stored, origin_shape(match.game))


def command_from(game: str, plain: Any) -> commands.Command:
    command: commands.Command = msgspec.convert(plain, commands.Command)
    if isinstance(command, commands.Act):
        return replace(command, action=read_action(game, command.action))
    return command


def as_of(store: Store, match: AnyMatch, version: int) -> AnyMatch:
    """The match just after the command that caused this event, which may have caused later ones."""
    if version == match.table.version:
        return match
    origin = origin_of(store, match)
    host = Host(match.rules, match.seed, lambda: origin)
    table = host.open(match.created).state
    for _, entry in log.read(store, match.id, table.version, version):
        if entry.command is not None:
            table = host.advance(table, command_from(match.game, entry.command), entry.at).state
    return replace(match, table=table)
