"""Replaying an export offline, to find the first step that the rules and the seed do not give."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

from service.games.chance import seed_hash
from service.games.contract import AnyGame, BadSetup, Setup
from service.games.registry import GAMES
from service.games.sealed import as_plain
from service.matches import commands, views
from service.matches.export import Export, ExportStep
from service.matches.host import Host, Turn
from service.matches.log import Entry
from service.matches.reading import MAX_DEPTH, decode_json, is_too_deep, read, read_action
from service.matches.record import AnyOrigin, AnyTable, Origin, Seat
from service.matches.seating import with_seats
from service.refusals import Refusal

MAX_EXPORT_BYTES = 256 * 1024 * 1024


class NotAnExport(Exception):
    pass


class Differs(Exception):
    pass


def read_export(data: bytes) -> Export:
    if len(data) > MAX_EXPORT_BYTES:
        raise NotAnExport(f"It is over the limit of {MAX_EXPORT_BYTES // 2**20} MiB.")
    # PowerShell's `>` writes UTF-16, and Windows editors add a byte order mark.
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    try:
        plain = decode_json(data.decode(encoding))
        if is_too_deep(plain):
            raise NotAnExport(f"It is nested more than {MAX_DEPTH} deep.")
        if isinstance(plain, dict) and "code" in plain and "detail" in plain:
            raise NotAnExport(f"It holds an error from the service: {plain['detail']!r}")
        export = msgspec.convert(plain, Export)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise NotAnExport(f"{error}.") from None
    if export.game not in GAMES:
        raise NotAnExport(f"There is no game named {export.game!r}.")
    return export


def verify(export: Export, progress: Callable[[], None] = lambda: None) -> None:
    """Raises Differs."""
    game = GAMES[export.game]
    _same("The seed's hash", export.seed_hash, seed_hash(export.seed))
    table: AnyTable | None = None
    for number, step in enumerate(export.steps, 1):
        try:
            turn = _open(game, export, step) if table is None else _take(game, export, table, step)
        except (Refusal, BadSetup, ValueError, OverflowError) as refusal:
            raise Differs(f"Step {number} is not allowed: {refusal}") from None
        table = turn.state
        _same(f"Step {number}", {"events": step.events}, {"events": _events(turn)})
        progress()
    assert table
    try:
        state = views.state(game, table, None)
    except OverflowError:
        raise Differs("The ending has a deadline that is past the year 9999.") from None
    seats = [(seat.bot, seat.open, seat.resigned) for seat in table.seats]
    for name, claimed, replayed in (
        ("status", export.status, table.status),
        ("version", export.version, table.version),
        ("options", export.options, table.options),
        ("seats", [(seat.bot, seat.open, seat.resigned) for seat in export.seats], seats),
        ("state", export.state, state),
        ("result", export.result, views.result(game, table)),
    ):
        _same("The ending", {name: claimed}, {name: replayed})


def _open(game: AnyGame, export: Export, step: ExportStep) -> Turn:
    if step.command is not None:
        raise ValueError("The first step is the match's creation, and has no command.")
    return _host(game, export).open(_moment(step.at))


def _host(game: AnyGame, export: Export) -> Host:
    def origin() -> AnyOrigin:
        options = read(export.asked_options, game.shapes.options, "asked_options")
        sandbox = export.sandbox
        if sandbox is not None:
            sandbox = read(sandbox, game.shapes.sandbox, "sandbox")
        if (game.deck_id(options) is None) != (export.deck is None):
            raise ValueError("The `deck` does not suit the game.")
        if sandbox and sandbox.seed not in (None, export.seed):
            raise ValueError("The `seed` is not the sandbox's.")
        seats = tuple(
            Seat(guest=number) if kind == "person" else Seat(bot=None if kind == "open" else kind)
            for number, kind in enumerate(export.asked_seats)
        )
        setup = Setup(options, 0, (), sandbox, export.deck, export.has_bank)
        return Origin(with_seats(setup, seats), seats)

    return Host(game, export.seed, origin)


def _take(game: AnyGame, export: Export, table: AnyTable, step: ExportStep) -> Turn:
    command, at = step.command, _moment(step.at)
    if command is None:
        raise ValueError("It has no command.")
    if getattr(command, "seat", 0) >= len(table.seats):
        raise ValueError("There is no such seat.")
    if at < table.at:
        raise ValueError("It is earlier than the step before.")
    if isinstance(command, commands.Advance) and export.sandbox is None:
        raise ValueError("Only a sandbox's clock can be moved.")
    if isinstance(command, commands.Act):
        # A bot may play on through an outage, in which deadlines wait.
        if not command.bot and table.deadline is not None and table.deadline <= at:
            raise ValueError("A deadline had passed.")
        command = replace(command, action=read_action(game.id, command.action))
    return _host(game, export).advance(table, command, at)


def _moment(text: str) -> int:
    """With any offset: a client that saves an export again spells its times in its own way."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        if moment.tzinfo:
            return (moment - datetime.fromtimestamp(0, UTC)) // timedelta(milliseconds=1)
    raise ValueError(f"{text[:40]!r} is not a time with an offset.")


def _equal(claimed: Any, replayed: Any) -> bool:
    if claimed == replayed:
        return isinstance(claimed, bool) == isinstance(replayed, bool)
    with suppress(TypeError, ValueError):
        return _moment(claimed) == _moment(replayed)
    return False


def _events(turn: Turn) -> list[dict[str, Any]]:
    table, told = turn
    entries = (Entry.of(each, table.at, table.waiting_for, None, b"") for each in told)
    plain = (msgspec.convert(msgspec.to_builtins(entry), Entry) for entry in entries)
    return [entry.whole(n) for n, entry in enumerate(plain, table.version - len(told) + 1)]


def _same(where: str, claimed: Any, replayed: Any) -> None:
    found = _difference("", as_plain(claimed), as_plain(replayed))
    if found:
        raise Differs(f"{where} differs{found}")


def _difference(place: str, claimed: Any, replayed: Any) -> str | None:
    if (
        isinstance(claimed, dict)
        and isinstance(replayed, dict)
        and claimed.keys() == replayed.keys()
    ):
        pairs = [(f"{place}.{key}", claimed[key], replayed[key]) for key in claimed]
    elif isinstance(claimed, list) and isinstance(replayed, list) and len(claimed) == len(replayed):
        pairs = [
            (f"{place}[{n}]", *pair) for n, pair in enumerate(zip(claimed, replayed, strict=True))
        ]
    elif _equal(claimed, replayed):
        return None
    else:
        file, replay = (msgspec.json.encode(each).decode()[:300] for each in (claimed, replayed))
        at = f" at {place.lstrip('.')!r}" if place else ""
        return f"{at}: the file has {file}, and the replay gives {replay}."
    return next(filter(None, (_difference(*pair) for pair in pairs)), None)
