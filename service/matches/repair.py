"""Finding and mending a match whose record and log disagree, as a torn write can leave them.

Redis then replays half of a commit that was never acknowledged. If that half reached the log, the
record is right, and the log has a commit too many. If it reached only the record, the log is right.
"""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from service.errors import Refusal
from service.games.sealed import as_plain
from service.matches import history, indexes, repository, tasks, transaction
from service.matches.engine import commands
from service.matches.engine.log import Entry
from service.matches.engine.record import AnyMatch, AnyTable
from service.matches.engine.referee import Referee
from service.matches.transaction import Transaction
from service.runtime import Runtime
from service.storage import keys, listings

_PAGE = 200
Commits = list[list[Entry]]


class BeyondRepair(Exception):
    pass


def damaged(runtime: Runtime, app: str) -> Iterator[str]:
    """Yield the id of each of an app's matches that needs repair."""
    ids: list[str] = []
    listing = indexes.of_app(app, None, None)
    while ids := listings.newest(runtime.store, listing, ids[-1] if ids else None, _PAGE):
        for match_id, loaded in zip(ids, repository.load_many(runtime.store, ids), strict=True):
            if loaded.record and loaded.match().table.version != loaded.log_length:
                yield match_id


def exists(runtime: Runtime, match_id: str) -> bool:
    return keys.is_id(match_id) and repository.load(runtime.store, match_id).record is not None


def repair(runtime: Runtime, match_id: str) -> str:
    """Make a match's record and log agree, and say what was done. Raises BeyondRepair."""

    def decide(txn: Transaction) -> str:
        if not txn.damaged:
            return "It is sound."
        match, store = txn.match, runtime.store
        commits: Commits = []
        for _, entry in repository.read_log(store, match_id, 0, txn.loaded.log_length):
            if entry.commit or not commits:
                commits.append([])
            commits[-1].append(entry)
        origin = repository.origin(store, match)
        referee = Referee(match.rules, match.seed, lambda: origin)
        surplus = txn.loaded.log_length - match.table.version
        if surplus > 0:
            kept = _without_surplus(referee, match, commits, surplus)
            done = f"Took {surplus} unacknowledged event(s) out of its log."
        elif table := _replay(referee, match, commits):
            kept, txn.match = commits, replace(match, table=table)
            done = f"Took {-surplus} unacknowledged event(s) out of its record."
        else:
            raise BeyondRepair("Its log does not replay.")
        repository.replace_log(txn.writes, match_id, [entry for each in kept for entry in each])
        # The half commit may have left its lists and tasks in any state.
        indexes.update(txn.writes, match_id, None, txn.match)
        tasks.update(txn.writes, runtime.settings, None, txn.match, txn.now, bot_moved=False)
        if txn.match.next_deadline is not None:
            txn.apply(commands.Extend(txn.table.at, txn.time))  # Nobody could move meanwhile.
        return done

    return transaction.run(runtime, match_id, decide, even_if_damaged=True)


def _without_surplus(referee: Referee, match: AnyMatch, commits: Commits, surplus: int) -> Commits:
    """Return the commits that replay to the record. One that was retried is suspected first."""
    places = range(len(commits) - 1, 0, -1)
    retried = [n for n in places[1:] if commits[n][0].command == commits[n + 1][0].command]
    for suspects in (*([n] for n in retried), retried, *([n] for n in places)):
        if sum(len(commits[n]) for n in suspects) == surplus:
            kept = [each for n, each in enumerate(commits) if n not in suspects]
            if as_plain(_replay(referee, match, kept)) == as_plain(match.table):
                return kept
    raise BeyondRepair("No commit can be taken out of its log to give its record.")


def _replay(referee: Referee, match: AnyMatch, commits: Commits) -> AnyTable | None:
    with suppress(Refusal):
        table = referee.open(match.created).state
        for entry in (entry for each in commits for entry in each if entry.command):
            command = history.read_command(match.game, entry.command)
            table = referee.apply(table, command, entry.at).state
        return table if table.version == sum(map(len, commits)) else None
    return None
