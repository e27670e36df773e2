"""Moving a tournament on: pairing its rounds, making their matches and settling its standings.

`advance` does whatever the rows call for, so it can run at any time, twice, or on two workers.
A row names each match by an id chosen beforehand, which only one commit can create.
"""

import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection

from service import metrics
from service.erasure.service import erase_seats
from service.errors import NoSuchMatch, Refusal
from service.matches import paired, quota, transaction, views
from service.matches import repository as matches
from service.matches.engine import commands
from service.matches.orders import AskedSeat
from service.matches.transaction import Conflict, Transaction
from service.players import notices
from service.players.notices import PlayerEvent
from service.runtime import Runtime
from service.storage import health, keys
from service.storage.commit import Commit
from service.storage.tasks import Task
from service.tournaments import pairing, repository, scoring
from service.tournaments.repository import PairingRow, TournamentRow, Whole
from service.tournaments.scoring import Played
from service.webhooks import deliveries
from service.webhooks.messages import TOURNAMENT_ENDED, TOURNAMENT_ROUND

KIND, TABLE_KIND = "tournament", "tournament_table"
MAX_WAIT_MS = 90 * 24 * 3600 * 1000
"""One that has not started by then is cancelled."""

_log = logging.getLogger(__name__)
_MATCHES_A_TURN, _AT_QUOTA_MS, _ANNOUNCED_MS = 50, 5000, 2 * MAX_WAIT_MS


def deadline(row: TournamentRow) -> int:
    return row.created + MAX_WAIT_MS if row.starts is None else row.starts


def _task(id: str, app: str, number: int) -> Task:
    return Task(KIND, f"{app}:{id}", keys.shard_of(id), number)


def wake(runtime: Runtime, row: TournamentRow, now: int, at: int | None = None) -> None:
    """Have a tournament advanced, now or later. Calls for the same time share one task."""
    commit = Commit(keys.shard_of(row.id), row.app)
    if at is None:
        commit.enqueue(_task(row.id, row.app, secrets.randbits(32)), now)
    else:
        commit.schedule(_task(row.id, row.app, at), at)
    runtime.commit(commit)


@contextmanager
def waking(runtime: Runtime, row: TournamentRow, now: int) -> Iterator[None]:
    """Advance after a change to the rows. A task is left first, in case of a crash between."""
    wake(runtime, row, now, at=now + round(2000 * runtime.settings.database_timeout))
    yield
    wake(runtime, row, now)


def start(sql: Connection, row: TournamentRow) -> bool:
    """Start a locked tournament, if it has enough entrants."""
    count = repository.count_entrants(sql, row.id).total
    if count >= row.plan.seats:
        total = row.total_rounds or pairing.round_robin_length(count)
        repository.change(sql, row, status="active", total_rounds=total)
    return count >= row.plan.seats


def advance(runtime: Runtime, task: Task) -> int | None:
    id, now = task.subject.rpartition(":")[2], health.now(runtime.store, task.shard)
    if not (whole := runtime.database.write(lambda sql: _settled(sql, id, now))):
        return None
    row, unopened = whole.tournament, [each for each in whole.pairings if not each.opened]
    in_play = [each for each in whole.pairings if each.played.ranks is None]
    if row.status == "active" and unopened:
        if not _open(runtime, whole, unopened[:_MATCHES_A_TURN]):
            return now + _AT_QUOTA_MS
        if len(unopened) > _MATCHES_A_TURN:
            return now
    if row.status == "active" and not in_play:
        _pair(runtime, whole, now)
        return now
    if row.status == "cancelled" and in_play:
        for each in in_play[:_MATCHES_A_TURN]:
            _abort(runtime, each.match_id or "")
        return now
    if row.status != "waiting":
        _announce(runtime, whole, now)
    return None


def _settled(sql: Connection, id: str, now: int) -> Whole | None:
    """Start or finish a tournament whose time has come, and bring its standings up to date."""
    if not (row := repository.lock(sql, id)):
        return None
    is_due = row.status == "waiting" and now >= deadline(row)
    if is_due and not (row.starts is not None and start(sql, row)):
        repository.change(sql, row, status="cancelled")
    row, seated, tables = repository.whole(sql, repository.find(sql, id) or row)
    ranked = scoring.standings((each.number for each in seated), [each.played for each in tables])
    for each in seated:
        if ranked[each.number] != (each.rank, each.points, each.tiebreak):
            repository.change_entrant(sql, id, each.number, **ranked[each.number]._asdict())
    is_last = row.round >= row.total_rounds or sum(not e.withdrawn for e in seated) < row.plan.seats
    if row.status == "active" and is_last and all(e.played.ranks is not None for e in tables):
        row = repository.change(sql, row, status="finished")
    return Whole(row, seated, tables)


def _pair(runtime: Runtime, whole: Whole, now: int) -> None:
    """Pair the next round with no lock held, and store it unless something changed meanwhile."""
    row, began = whole.tournament, time.monotonic()
    playing = [each.number for each in whole.entrants if not each.withdrawn]
    if row.system == "swiss":
        tables = pairing.swiss(playing, [each.played for each in whole.pairings], row.plan.seats)
    else:
        planned = pairing.round_robin([each.number for each in whole.entrants], row.round)
        tables = [t for table in planned if (t := tuple(e for e in table if e in playing))]
    metrics.TOURNAMENT_PAIRING.observe(time.monotonic() - began)

    def new_match_id() -> str:
        return keys.new_id(now, secrets.choice(keys.SHARDS), row.plan.rated)

    rows = [
        PairingRow(row.round + 1, number, new_match_id() if table[1:] else None, Played(table))
        for number, table in enumerate(tables)
    ]

    def store(sql: Connection) -> None:
        latest = repository.lock(sql, row.id)
        still = [each.number for each in repository.entrants_of(sql, row.id, withdrawn=False)]
        if latest and (latest.status, latest.round, still) == ("active", row.round, playing):
            repository.add_pairings(sql, row.id, rows)
            repository.change(sql, row, round=row.round + 1)

    runtime.database.write(store)


def _open(runtime: Runtime, whole: Whole, tables: list[PairingRow]) -> bool:
    """Create these tables' matches. Returns False if the app has no room for them all."""
    row, opened = whole.tournament, dict[str, tuple[int, ...]]()
    seats = {each.number: AskedSeat(each.name, each.player_id, each.bot) for each in whole.entrants}
    for table in tables:
        assert table.match_id
        try:
            _create(runtime, row, table.match_id, [seats[each] for each in table.played.entrants])
        except Refusal as refusal:
            if refusal.code == "invalid_request":
                _log.warning(
                    "Tournament %s is cancelled. A match cannot start: %s", row.id, refusal
                )
                runtime.database.write(lambda sql: repository.change(sql, row, status="cancelled"))
            break
        opened[table.match_id] = table.played.entrants

    # A cancellation or an erasure may have looked for these matches before they were there.
    def look_again(sql: Connection) -> tuple[TournamentRow | None, set[int]]:
        erased = repository.entrants_of(sql, row.id, name=None)
        return repository.lock(sql, row.id), {each.number for each in erased}

    latest, erased = runtime.database.write(look_again)
    for match_id, seated in opened.items():
        if gone := [seat for seat, each in enumerate(seated) if each in erased]:
            erase_seats(runtime, match_id, gone)
        if latest is None or latest.status == "cancelled":
            _abort(runtime, match_id)
    runtime.database.write(lambda sql: repository.mark_opened(sql, list(opened)))
    return len(opened) == len(tables)


def _create(runtime: Runtime, row: TournamentRow, match_id: str, seated: list[AskedSeat]) -> None:
    if matches.load(runtime.store, match_id).record:
        return
    with quota.guarded(runtime, row.app) as check_quota, suppress(Conflict):
        check_quota()
        by_players = row.host is not None
        paired.open_match(runtime, row.app, match_id, row.plan, seated, by_players, row.id).commit()


def _abort(runtime: Runtime, match_id: str) -> None:
    def decide(txn: Transaction) -> None:
        if not txn.table.over:
            txn.apply(commands.Abort())

    with suppress(NoSuchMatch):
        if not matches.load(runtime.store, match_id).deleted:
            transaction.run(runtime, match_id, decide)
    _record(runtime, match_id)


def _record(runtime: Runtime, match_id: str) -> tuple[str, bool] | None:
    """Store the outcome of a table whose match has ended or gone."""
    loaded = matches.load(runtime.store, match_id)
    match = loaded.match() if loaded.record else None
    result = match and views.result(match.rules, match.table)
    ranks = (result.ranks or ()) if result else ()
    return runtime.database.write(lambda sql: repository.record(sql, match_id, ranks))


def record_table(runtime: Runtime, task: Task) -> None:
    if recorded := _record(runtime, task.subject):
        id, is_round_over = recorded
        row, now = (
            runtime.database.read(lambda sql: repository.find(sql, id)),
            health.now(runtime.store),
        )
        if row:  # Until the round is over, tables that end in one second share one settling.
            wake(runtime, row, now, at=None if is_round_over else now - now % 1000 + 1000)


def _announce(runtime: Runtime, whole: Whole, now: int) -> None:
    """Tell the app and the entrants, once, of the present round or of the end."""
    row = whole.tournament
    kind, game = TOURNAMENT_ENDED if row.over else TOURNAMENT_ROUND, row.plan.game
    commit = Commit(keys.shard_of(row.id), row.app)
    mark = keys.in_shard(commit.shard, f"announced:{row.id}:{kind}:{row.round}")
    commit.require_absent(mark)
    commit.add("SET", mark, "", "PX", _ANNOUNCED_MS)
    commit.cancel(_task(row.id, row.app, deadline(row)))
    data = {"tournament_id": row.id, "game": game, "status": row.status, "round": row.round}
    deliveries.announce(runtime, commit, row.id, kind, data, now)
    latest = [] if row.over else [each for each in whole.pairings if each.round == row.round]
    places = {
        entrant: (table.match_id, seat if table.match_id else None)
        for table in latest
        for seat, entrant in enumerate(table.played.entrants)
    }
    for each in whole.entrants:
        if each.player_id and (row.over or each.number in places):
            match_id, seat = places.get(each.number, (None, None))
            notice = PlayerEvent(
                now,
                kind,
                match_id,
                game,
                seat,
                tournament_id=row.id,
                status=row.status,
                round=row.round,
            )
            notices.add(commit, runtime.store, row.app, each.player_id, notice)
    runtime.commit(commit)
