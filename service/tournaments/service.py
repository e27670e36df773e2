"""What a tournament's host and entrants can do. `rounds.py` has what workers do."""

from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import Connection

from service.auth import callers, credentials, directory
from service.auth.callers import Caller
from service.auth.idempotency import IdempotencyKey, run_once
from service.errors import Refusal, invalid
from service.matches import orders, paired
from service.runtime import Runtime
from service.storage import keys
from service.storage.sql.database import lock_app
from service.tournaments import repository, rounds, views
from service.tournaments.repository import EntrantRow, TournamentRow
from service.tournaments.schemas import DEFAULT_ROUNDS, Entrant, Tournament, TournamentPage

T = TypeVar("T")

MAX_ENTRANTS = {"swiss": 2000, "round_robin": 32}
MAX_LIVE, MAX_LIVE_BY_A_HOST, MAX_BOTS_BY_A_HOST = 1000, 5, 32
"""Tournaments that wait or are in play. A host is a player, or anybody, in open mode."""


def create(runtime: Runtime, caller: Caller, key: IdempotencyKey, asked: dict[str, Any]) -> str:
    """Create a tournament, and return its id."""
    app, plan = caller.acting_app, paired.plan_from(asked)
    if caller.player and app != credentials.OPEN_APP:
        raise Refusal("forbidden", "Only the app may hold a tournament. Send its key.")
    if plan.rated and not caller.credential:
        raise Refusal("forbidden", "A rated tournament takes a key, or a player's token.")
    runtime.database.require()
    paired.settled_options(runtime, app, plan)
    secret, host = key.secret("tournament"), _handle(runtime, caller)
    id = keys.id_from(secret, keys.shard_for(secret.hex()))
    starts = asked["starts_at"] and round(1000 * asked["starts_at"].timestamp())
    total = (asked["rounds"] or DEFAULT_ROUNDS) if asked["system"] == "swiss" else 0

    def add(now: int) -> None:
        if starts is not None and not now - 60_000 <= starts <= now + rounds.MAX_WAIT_MS:
            raise invalid("starts_at", "Give a time within the next 90 days.")
        rest = total, 0, 0, host, now, starts
        row = TournamentRow(id, app, asked["name"], plan, asked["system"], "waiting", *rest)
        rounds.wake(runtime, row, now, at=rounds.deadline(row))
        with rounds.waking(runtime, row, now):
            runtime.database.write(lambda sql: _add(sql, row))

    run_once(runtime.store, key, add)
    return id


def _add(sql: Connection, row: TournamentRow) -> None:
    lock_app(sql, row.app)
    if repository.find(sql, row.id):
        return
    if repository.count_live(sql, app=row.app) >= MAX_LIVE:
        raise Refusal("limit_reached", f"An app may have {MAX_LIVE:,} tournaments under way.")
    if row.host and repository.count_live(sql, app=row.app, host=row.host) >= MAX_LIVE_BY_A_HOST:
        raise Refusal("limit_reached", f"A player may hold {MAX_LIVE_BY_A_HOST} at a time.")
    repository.add(sql, row)


def _handle(runtime: Runtime, caller: Caller) -> str | None:
    if not caller.player:
        return None
    player_id = callers.player_id_of(runtime, caller)
    return directory.handle_of(runtime.store, caller.acting_app, player_id)


def _own(caller: Caller, row: TournamentRow | None) -> TournamentRow:
    if row is None or row.app != caller.acting_app:
        raise Refusal("not_found", "There is no such tournament. `GET /v1/tournaments` lists them.")
    return row


def _find(runtime: Runtime, caller: Caller, id: str) -> TournamentRow:
    runtime.database.require()
    return _own(
        caller,
        runtime.database.read(lambda sql: repository.find(sql, id)) if keys.is_id(id) else None,
    )


def _is_in_charge(runtime: Runtime, caller: Caller, row: TournamentRow) -> bool:
    """In open mode, one that was made with no credential is run by any caller with none."""
    return bool(caller.app) or row.host == _handle(runtime, caller)


def _as_host(runtime: Runtime, caller: Caller, id: str) -> TournamentRow:
    if not _is_in_charge(runtime, caller, row := _find(runtime, caller, id)):
        raise Refusal("forbidden", "Only the app, or the tournament's host, may do this.")
    return row


def _change(
    runtime: Runtime, caller: Caller, id: str, work: Callable[[Connection, TournamentRow], T]
) -> T:
    return runtime.database.write(lambda sql: work(sql, _own(caller, repository.lock(sql, id))))


def _check_not_over(row: TournamentRow) -> None:
    if row.over:
        raise Refusal("tournament_over", f"This tournament is {row.status}.")


def get(runtime: Runtime, caller: Caller, id: str) -> Tournament:
    row = _find(runtime, caller, id)
    whole = runtime.database.read(lambda sql: repository.whole(sql, row))
    return views.tournament(whole, caller.may_see)


def listed(
    runtime: Runtime, app: str, status: str | None, cursor: str | None, limit: int
) -> TournamentPage:
    created, _, id = (cursor or "").partition("-")
    before = (int(created), id) if cursor else None
    rows = runtime.database.read(lambda sql: repository.page(sql, app, status, before, limit + 1))
    following = f"{rows[limit - 1].created}-{rows[limit - 1].id}" if len(rows) > limit else None
    return TournamentPage([views.summary(row) for row in rows[:limit]], following)


def enter(
    runtime: Runtime, caller: Caller, key: IdempotencyKey, id: str, asked: dict[str, Any]
) -> Entrant:
    request = key.secret("entry").hex()[:24]
    new = (_bot if asked["bot"] else _person)(runtime, caller, id, asked)._replace(request=request)

    def add(sql: Connection, row: TournamentRow) -> EntrantRow:
        if earlier := repository.entrants_of(sql, id, request=request):
            return earlier[0]
        _check_not_over(row)
        if row.status == "active" and (row.system != "swiss" or row.round >= row.total_rounds):
            raise Refusal("tournament_started", "No round is left that a latecomer could join.")
        same = repository.entrants_of(sql, id, handle=new.handle) if new.handle else []
        if same and not same[0].withdrawn:
            raise Refusal(
                "already_entered",
                f"This player has entered, as {views.entrant_id(same[0].number)}.",
            )
        if same:
            repository.change_entrant(sql, id, same[0].number, withdrawn=False, request=request)
            return same[0]
        counts = repository.count_entrants(sql, id)
        if counts.total >= (most := MAX_ENTRANTS[row.system]):
            raise Refusal("limit_reached", f"This tournament takes {most:,} entrants.")
        if new.bot and not caller.app and counts.bots >= MAX_BOTS_BY_A_HOST:
            raise Refusal("limit_reached", f"Without a key, {MAX_BOTS_BY_A_HOST} bots may enter.")
        number = repository.change(sql, row, entries=row.entries + 1).entries
        name = new.name or f"{new.bot} bot {number}".capitalize()
        added = new._replace(number=number, name=name, rank=counts.scoring + 1)
        repository.add_entrant(sql, id, added)
        return added

    def first(now: int) -> None:
        entered.append(_change(runtime, caller, id, add))

    entered: list[EntrantRow] = []
    run_once(runtime.store, key, first)
    if not entered:  # It is a retry.
        entered = runtime.database.read(
            lambda sql: repository.entrants_of(sql, id, request=request)
        )
    if not entered:
        raise Refusal("not_found", "This entrant has withdrawn since. Enter with a new key.")
    return views.entrant(entered[0], caller.may_see)


def _bot(runtime: Runtime, caller: Caller, id: str, asked: dict[str, Any]) -> EntrantRow:
    row = _as_host(runtime, caller, id)
    if asked["player_id"]:
        raise invalid("player_id", "An entrant is a player or a bot, and not both.")
    if row.plan.rated:
        raise invalid("bot", "A rated tournament has only people.")
    orders.check_level(row.plan.rules, asked["bot"], "bot")
    paired.settled_options(runtime, row.app, row.plan, with_a_bot=True)
    return EntrantRow(0, "", None, None, asked["name"], asked["bot"])


def _person(runtime: Runtime, caller: Caller, id: str, asked: dict[str, Any]) -> EntrantRow:
    row = (_find if caller.player else _as_host)(runtime, caller, id)
    player_id, name = orders.player_and_name(runtime, caller, asked["player_id"], asked["name"])
    handle = directory.handle_of(runtime.store, row.app, player_id)
    return EntrantRow(0, "", player_id, handle, name, None)


def withdraw(runtime: Runtime, caller: Caller, key: IdempotencyKey, id: str, entrant: str) -> None:
    """Leave an entrant out of later rounds. A match that they are in plays on."""
    is_in_charge = _is_in_charge(runtime, caller, _find(runtime, caller, id))
    digits = entrant.removeprefix("e")
    is_an_id = entrant != digits and digits.isascii() and digits.isdecimal() and len(digits) < 9

    def work(sql: Connection, row: TournamentRow) -> None:
        if not (is_an_id and 0 < int(digits) <= row.entries):
            raise Refusal("not_found", "There is no such entrant. The standings list them.")
        found = repository.entrants_of(sql, id, number=int(digits))
        if not found or found[0].withdrawn:
            return
        if not (is_in_charge or caller.may_see(found[0].player_id)):
            raise Refusal("forbidden", "Only the app, the host or the entrant may do this.")
        _check_not_over(row)
        _take_out(sql, row, found[0].number)

    run_once(runtime.store, key, lambda now: _change(runtime, caller, id, work))


def _take_out(sql: Connection, row: TournamentRow, number: int) -> None:
    if row.status == "waiting":
        repository.remove_entrant(sql, row.id, number)
    elif row.status == "active":
        repository.change_entrant(sql, row.id, number, withdrawn=True)


def start(runtime: Runtime, caller: Caller, key: IdempotencyKey, id: str) -> None:
    request = key.secret("start").hex()[:24]

    def work(sql: Connection, row: TournamentRow) -> None:
        if row.start_request == request:
            return
        _check_not_over(row)
        if row.status != "waiting":
            raise Refusal("tournament_started", "It has started. Later rounds start by themselves.")
        if not rounds.start(sql, repository.change(sql, row, start_request=request)):
            raise Refusal("cannot_start", f"It needs at least {row.plan.seats} entrants.")

    _change_status(runtime, caller, key, id, work)


def cancel(runtime: Runtime, caller: Caller, key: IdempotencyKey, id: str) -> None:
    def work(sql: Connection, row: TournamentRow) -> None:
        if row.status != "cancelled":
            _check_not_over(row)
            repository.change(sql, row, status="cancelled")

    _change_status(runtime, caller, key, id, work)


def _change_status(
    runtime: Runtime,
    caller: Caller,
    key: IdempotencyKey,
    id: str,
    work: Callable[[Connection, TournamentRow], None],
) -> None:
    row = _as_host(runtime, caller, id)

    def once(now: int) -> None:
        with rounds.waking(runtime, row, now):
            _change(runtime, caller, id, work)

    run_once(runtime.store, key, once)


def delete(runtime: Runtime, caller: Caller, key: IdempotencyKey, id: str) -> None:
    def work(sql: Connection, row: TournamentRow) -> None:
        tables = repository.pairings_of(sql, id)
        if not row.over or any(each.played.ranks is None for each in tables):
            raise Refusal("tournament_not_over", "Cancel it, and wait for its matches to end.")
        repository.remove(sql, id)

    def once(now: int) -> None:
        _as_host(runtime, caller, id)
        _change(runtime, caller, id, work)

    run_once(runtime.store, key, once)


def export_player(runtime: Runtime, app: str, player_id: str) -> dict[str, list[str]]:
    handle = directory.handle_of(runtime.store, app, player_id)

    def read(sql: Connection) -> list[str]:
        entered = (id for id, _ in repository.entries_of(sql, handle))
        return sorted({*entered, *repository.hosted_by(sql, app, handle)})

    return {"tournament_ids": runtime.database.read(read)}


def erase_player(runtime: Runtime, app: str, player_id: str) -> None:
    """Withdraw a player, and leave their results to an entrant with no name."""
    handle = directory.handle_of(runtime.store, app, player_id)

    def work(sql: Connection) -> None:
        for id, number in repository.entries_of(sql, handle):
            if row := repository.lock(sql, id):
                repository.change_entrant(sql, id, number, player_id=None, handle=None, name=None)
                _take_out(sql, row, number)
        repository.erase_host(sql, app, handle)

    if runtime.database.is_configured:
        runtime.database.write(work)
