"""The fault run fails when the commit is broken."""

import math

import pytest

from tests.faults import checker
from tests.faults.faults import dealt
from tests.faults.rig import Rig
from tests.faults.run import Run


@pytest.mark.parametrize(("broken", "rule"), [("receipt", "unacknowledged"), ("write", "lost")])
def test_the_checker_catches_a_broken_commit(house, broken, rule):
    rig = Rig(house, broken, worker_sets=1)
    ledger = Run(house, rig.ports, tables=2).play(2, dealt(rig, 2, seed=1, kinds=["cut_client"]))
    assert rule in {breach.rule for breach in checker.breaches(ledger, longest_wait=math.inf)}
