"""A match as it was, rebuilt from a checkpoint or its origin, and its log.

A checkpoint is a copy of the table, kept whenever the commands since the last have taken a set
time to apply. So rebuilding any version costs about the same, however long the match is.
"""

import time
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from service.errors import Refusal
from service.games import unicode
from service.matches import repository
from service.matches.engine import commands
from service.matches.engine.record import AnyMatch, AnyTable
from service.matches.engine.referee import Referee
from service.pacing import paced
from service.runtime import Runtime
from service.storage import keys
from service.storage.commit import Commit
from service.storage.formats import NewerFormat
from service.storage.servers import StoreUnavailable

READING_MICROSECONDS = 20
"""What a command adds to a replay, besides the time that it takes to apply."""


def checkpoint_interval(record: bytes | None) -> int:
    """Return the microseconds of replay between checkpoints. A larger match has a dearer view."""
    return 6000 + len(record or b"")


def as_of(runtime: Runtime, match: AnyMatch, version: int) -> AnyMatch:
    """Return the match just after the command that caused this event, and maybe later ones."""
    if version == match.table.version:
        return match
    try:
        return _replayed(runtime, match, version)
    except Refusal:
        # Release 1.0 judged text by its Python's own tables.
        with unicode.interpreter_tables():
            return _replayed(runtime, match, version)


def _replayed(runtime: Runtime, match: AnyMatch, version: int) -> AnyMatch:
    store = runtime.store
    referee = Referee(match.rules, match.seed, lambda: repository.origin(store, match))
    table = repository.checkpoint(store, match, version) or referee.open(match.created).state
    # Release 1.0 kept no checkpoints. A replay that finds them missing leaves them for the next.
    interval = 2 * checkpoint_interval(msgspec.msgpack.encode(match))
    passed: list[AnyTable] = []
    spent = 0.0
    for _, entry in repository.read_log(store, match.id, table.version, version):
        if entry.command is not None:
            began = time.perf_counter()
            table = referee.apply(table, read_command(match.game, entry.command), entry.at).state
            if (spent := spent + 1e6 * (time.perf_counter() - began)) > interval:
                spent = 0.0
                passed.append(table)
    if passed:
        _keep(runtime, match, passed)
    return replace(match, table=table)


def _keep(runtime: Runtime, match: AnyMatch, tables: list[AnyTable]) -> None:
    commit = Commit(keys.shard_of(match.id))
    commit.require_log_length(repository.log_key(match.id), match.table.version)
    for table in paced(tables):
        repository.save_checkpoint(commit, replace(match, table=table))
    with suppress(StoreUnavailable):
        runtime.commit(commit)


def read_command(game: str, plain: object) -> commands.Command:
    """Return the command of a log entry. Raises NewerFormat."""
    try:
        command: commands.Command = msgspec.convert(plain, commands.Command)
        if isinstance(command, commands.Act):
            return replace(command, action=commands.read_action(game, command.action))
    except (msgspec.ValidationError, Refusal):
        raise NewerFormat("Its log has a command that this release does not know.") from None
    return command
