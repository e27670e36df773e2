"""A match as one request or job has loaded it, and the changes that it means to commit."""

import random
from collections.abc import Callable

from msgspec.structs import replace

from service.games.contract import Happening
from service.matches import commands, history
from service.matches.host import Host, Turn
from service.matches.log import Entry
from service.matches.record import AnyMatch, AnyTable, Guest
from service.parlour import Parlour
from service.store.commit import Commit
from service.store.due import Errand
from service.store.matches import Loaded


class Draft:
    def __init__(self, parlour: Parlour, match: AnyMatch, loaded: Loaded) -> None:
        self.parlour, self.loaded, self.now = parlour, loaded, loaded.now
        self.before: AnyMatch | None = match if match.table.version else None
        self.match = match
        self.entries: list[Entry] = []
        self.extras: list[Callable[[Commit], None]] = []
        """More writes for the same commit."""
        self.errands: list[Errand] = []
        """Jobs to start, besides those that the table itself calls for."""
        self.sequel: Draft | None = None
        """A new match in the same shard, to be founded by the same commit."""

    @property
    def table(self) -> AnyTable:
        return self.match.table

    @property
    def time(self) -> int:
        return self.match.time(self.now)

    def do(self, command: commands.Command, at: int | None = None) -> None:
        match, store = self.match, self.parlour.store
        host = Host(match.rules, match.seed, lambda: history.origin_of(store, match))
        self.take(host.advance(match.table, command, self.time if at is None else at), command)

    def take(self, turn: Turn, command: commands.Command | None) -> None:
        table, told = turn
        if told:
            self.match = replace(self.match, table=table, touched=self.now)
            waiting_for = table.waiting_for
            for happening in told:
                self._log(happening, waiting_for, command)
                command = None

    def _log(self, happening: Happening, waiting_for: list[int], command: object) -> None:
        commit_id = b"" if self.entries else random.randbytes(6)
        self.entries.append(Entry.of(happening, self.table.at, waiting_for, command, commit_id))

    def set_guest(self, number: int, guest: Guest | None) -> None:
        guests = {key: each for key, each in self.match.guests.items() if key != number}
        self.match = replace(self.match, guests={**guests, number: guest} if guest else guests)

    def catch_up(self) -> None:
        """Fire the deadlines that have passed, in order, giving back the time of any outage."""
        while timed := [each for each in self.table.questions if each.due is not None]:
            first = min(timed, key=lambda question: question.due or 0)
            assert first.due is not None
            horizon, outage = self._uptime(min(question.since for question in timed))
            if outage and outage.start < first.due:
                self.do(outage, max(self.table.at, outage.start))
            elif first.due <= horizon:
                self.do(commands.Expire(first.name), max(self.table.at, first.due))
            else:
                return

    def _uptime(self, since: int) -> tuple[int, commands.Extend | None]:
        """On the match's clock: how far deadlines may fire, and the next outage to give back."""
        if self.match.clock == "manual":
            return self.time, None
        shift = self.table.advanced
        since = max(since, self.table.credited) - shift
        horizon, outages = self.parlour.uptime.as_of(self.now, since)
        outage = next((commands.Extend(start + shift, end + shift) for start, end in outages), None)
        return horizon + shift, outage
