"""Tables that play on until enough matches have begun and every fault has been dealt."""

import itertools
import threading
import time
from contextlib import closing
from functools import partial
from random import Random

from sqlalchemy import select

from service.ratings import rebuilding
from service.storage.sql.tables import results
from tests.faults import checker, meeting, players
from tests.faults.caller import Caller
from tests.faults.ledger import Fault, Ledger
from tests.faults.receiver import Receiver

_MILESTONES = ["match_started", "deadline_passed", "deadlines_extended", "match_finished"]
_HOSTED = (0, 1, 1, 1, 1)
"""Which app hosts each match, in turn. The first is sent every event, the second milestones."""
_DELIVERY_SECONDS = 90
_PLAYERS = 6


class Run:
    def __init__(self, house, ports, seed=1, tables=4, warm_up=0, meets=True):
        """`warm_up` is how many matches begin before the first fault.

        Without `meets` there are no seeks or tournaments, so every action is in the ledger.
        """
        self._warm_up, self._meetings = warm_up, range(meeting.SEEKERS + 1 if meets else 0)
        self.ledger, self._house, self._ports = Ledger(), house, ports
        self._seed, self._tables, self._numbers = seed, tables, itertools.count()
        self._calm, self._ending = threading.Event(), threading.Event()

    def play(self, matches, faults, seconds=600, progress=lambda ledger: None):
        """Gives the ledger. `faults` are pairs: a kind, and a call that gives when it struck."""
        receiver = self._house.enter_context(Receiver(self.ledger.delivered))
        self._apps = [self._app(receiver, each) for each in (["*"], _MILESTONES)]
        self._matches, give_up = matches, time.monotonic() + seconds
        striker = self._start(lambda: self._strike(faults))
        # A fault that is under way could start a process after the house had killed the rest.
        self._house.callback(striker.join)
        self._house.callback(self._ending.set)
        tables, key = [self._start(self._table) for _ in range(self._tables)], self._house.app_key()
        meetings = [self._start(partial(self._meet, key, n)) for n in self._meetings]
        for thread in (striker, *tables, *meetings):
            while thread.is_alive():
                thread.join(0.5)
                progress(self.ledger)
                if time.monotonic() > give_up and not self._ending.is_set():
                    self.ledger.mishaps.append(f"The run was not over after {seconds:.0f} s.")
                    self._ending.set()
        self._await_deliveries(progress)
        self._collect_players()
        if not self._ending.is_set():
            with closing(self._caller(key, Random(self._seed))) as caller:
                meeting.collect(caller, self.ledger.met)
        return self.ledger

    def _caller(self, token, dice):
        return Caller(self._ports, token, dice, self.ledger, self._ending)

    def _app(self, receiver, types):
        key = self._house.app_key()
        with closing(self._caller(key, Random(self._seed))) as caller:
            status, body = caller.post("/v1/webhooks", {"url": receiver.url, "events": types})
            assert status == 201, body
            ids = [f"{key[4:16]}-{number}" for number in range(_PLAYERS)]
            devices = {
                each: caller.post(f"/v1/players/{each}/tokens", {})[1]["token"] for each in ids
            }
        return key, types, devices

    def _start(self, task):
        def guarded():
            try:
                task()
            except Exception as error:
                self.ledger.mishaps.append(f"{type(error).__name__}: {error}")
                self._ending.set()

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread

    def _table(self):
        while (number := next(self._numbers)) < self._matches or not self._calm.is_set():
            app = self._apps[_HOSTED[number % len(_HOSTED)]]
            players.play(number, self._seed, app, self._caller, self.ledger)

    def _meet(self, key, number):
        """The first holds tournaments, and the others seek."""
        dice = Random(f"{self._seed} meeting {number}")
        with closing(self._caller(key, dice)) as caller:
            while not (self._calm.is_set() or self._ending.is_set()):
                if number:
                    meeting.seek(caller, dice, f"seeker-{number}", self.ledger.met)
                else:
                    meeting.hold_tournament(caller, dice, self.ledger.met)

    def _strike(self, faults):
        """One after another, spread over the matches. What each leaves undone meets the next."""
        dice = Random(self._seed)
        for done, (kind, strike) in enumerate(faults):
            while len(self.ledger.matches) <= max(
                self._warm_up, done * self._matches // len(faults)
            ):
                if self._ending.wait(0.05):
                    return
            if self._ending.wait(dice.uniform(0.1, 0.6)):
                return
            struck = strike()
            self.ledger.faults.append(Fault(kind, struck, time.time()))
        self._calm.set()

    def _await_deliveries(self, progress):
        give_up = time.monotonic() + _DELIVERY_SECONDS
        for played in self.ledger.matches:
            while checker.undelivered(played, self.ledger) and time.monotonic() < give_up:
                progress(self.ledger)
                if self._ending.wait(0.1):
                    return

    def _collect_players(self):
        """Read every player's results once all have come, and then see what a rebuild changes."""
        give_up, ledger = time.monotonic() + _DELIVERY_SECONDS, self.ledger
        while not self._ending.is_set():
            for key, _, devices in self._apps:
                with closing(self._caller(key, Random(self._seed))) as caller:
                    ledger.players |= {id: caller.get(f"/v1/players/{id}/export") for id in devices}
            if not any(checker.of_results(ledger)) or time.monotonic() > give_up:
                break
            time.sleep(1)
        database = self._house.runtime.database
        times = select(results.c.match_id, results.c.recorded / 1000.0)
        ledger.recorded = {
            id: float(at) for id, at in database.read(lambda sql: sql.execute(times).all())
        }
        rebuilt = (
            pool for app in rebuilding.apps(database) for pool in rebuilding.rebuild(database, app)
        )
        ledger.rebuilt = sum(pool.changed for pool in rebuilt)
