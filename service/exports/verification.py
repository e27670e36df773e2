"""Replaying an export offline, to find the first step that the rules and the seed do not give."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

from service.decoding import MAX_DEPTH, convert, decode_json, is_too_deep
from service.errors import Refusal
from service.exports.schemas import Export, ExportStep
from service.games import unicode
from service.games.chance import seed_hash
from service.games.contract import AnyGame, BadSetup, Setup
from service.games.registry import GAMES
from service.games.sealed import as_plain
from service.matches import views
from service.matches.engine import commands
from service.matches.engine.log import Entry
from service.matches.engine.record import AnyOrigin, AnyTable, LaterDeck, Origin, Seat
from service.matches.engine.referee import Referee, TableStep
from service.matches.engine.seating import with_seats

MAX_EXPORT_BYTES = 256 * 1024 * 1024
_NOT_IN_1_0 = ("ranks", "bot_played_for", "colour", "colour_status", "area")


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
    """Replay an export, calling `progress` once after each step. Raises Differs.

    Release 1.0 judges text by its Python's Unicode tables, so an export that differs is tried with
    this Python's too. If both replays differ, the one that went further says where.
    """
    passed = 0

    def note_passed(number: int) -> None:
        nonlocal passed
        if number > passed:
            passed = number
            progress()

    try:
        _replay(export, note_passed)
    except Differs as difference:
        if not unicode.INTERPRETER_IS_NEWER:
            raise
        passed_at_first = passed
        try:
            with unicode.interpreter_tables():
                _replay(export, note_passed)
        except Differs as second:
            raise (second if passed > passed_at_first else difference) from None


def _replay(export: Export, note_passed: Callable[[int], None]) -> None:
    game = GAMES[export.game]
    _check_same("The seed's hash", export.seed_hash, seed_hash(export.seed))
    table: AnyTable | None = None
    for number, step in enumerate(export.steps, 1):
        try:
            taken = _open(game, export, step) if table is None else _take(game, export, table, step)
        except (Refusal, BadSetup, ValueError, OverflowError) as refusal:
            raise Differs(f"Step {number} is not allowed: {refusal}") from None
        table = taken.state
        _check_same(f"Step {number}", {"events": step.events}, {"events": _events(taken)})
        note_passed(number)
    assert table
    try:
        state = views.state(game, table, None)
    except OverflowError:
        raise Differs("The ending has a deadline that is past the year 9999.") from None
    seats = [(seat.bot, seat.open, seat.resigned) for seat in table.seats]
    # Release 1.0 did not note why a seat was out.
    outs = [said.out and seat.out for said, seat in zip(export.seats, table.seats, strict=False)]
    for name, claimed, replayed in (
        ("status", export.status, table.status),
        ("version", export.version, table.version),
        ("options", export.options, table.options),
        ("seats", [(seat.bot, seat.open, seat.resigned) for seat in export.seats], seats),
        ("seats", [seat.out for seat in export.seats], outs),
        ("state", export.state, state),
        ("result", export.result, views.result(game, table)),
    ):
        _check_same("The ending", {name: claimed}, {name: replayed})


def _open(game: AnyGame, export: Export, step: ExportStep) -> TableStep:
    if step.command is not None:
        raise ValueError("The first step is the match's creation, and has no command.")
    return _referee(game, export).open(_moment(step.at))


def _referee(game: AnyGame, export: Export) -> Referee:
    def origin() -> AnyOrigin:
        options = convert(export.asked_options, game.shapes.options, "asked_options")
        sandbox = export.sandbox
        if sandbox is not None:
            sandbox = convert(sandbox, game.shapes.sandbox, "sandbox")
        if (game.deck_id(options) is None) != (export.deck is None):
            raise ValueError("The `deck` does not suit the game.")
        if sandbox and sandbox.seed not in (None, export.seed):
            raise ValueError("The `seed` is not the sandbox's.")
        people = {number for number, kind in enumerate(export.asked_seats) if kind == "person"}
        if not people.issuperset(export.asked_invited):
            raise ValueError("Only a person's seat can be invited.")
        seats = tuple(
            Seat(number, invitation="pending" if number in export.asked_invited else None)
            if kind == "person"
            else Seat(bot=None if kind == "open" else kind)
            for number, kind in enumerate(export.asked_seats)
        )
        setup = Setup(options, 0, (), sandbox, export.deck, export.has_bank)
        later = {each.id: LaterDeck(each.deck, each.has_bank) for each in export.later_decks}
        return Origin(with_seats(setup, seats), seats, later_decks=later)

    return Referee(game, export.seed, origin)


def _take(game: AnyGame, export: Export, table: AnyTable, step: ExportStep) -> TableStep:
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
        command = replace(command, action=commands.read_action(game.id, command.action))
    return _referee(game, export).apply(table, command, at)


def _moment(text: str) -> int:
    """Read a time with any offset, since a client may save an export in its own way."""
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


def _events(taken: TableStep) -> list[dict[str, Any]]:
    table, happened = taken
    entries = (Entry.of(each, table.at, table.waiting_for, None, b"") for each in happened)
    plain = (msgspec.convert(msgspec.to_builtins(entry), Entry) for entry in entries)
    return [entry.whole(n) for n, entry in enumerate(plain, table.version - len(happened) + 1)]


def _check_same(where: str, claimed: Any, replayed: Any) -> None:
    found = _difference("", as_plain(claimed), as_plain(replayed))
    if found:
        raise Differs(f"{where} differs{found}")


def _difference(place: str, claimed: Any, replayed: Any) -> str | None:
    if place.endswith(".result") and isinstance(claimed, dict) and isinstance(replayed, dict):
        replayed = {k: v for k, v in replayed.items() if k in claimed or k not in _NOT_IN_1_0}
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
