"""The fault run fails when the commit is broken."""

import math

import pytest

from tests.faults import checker
from tests.faults.faults import dealt
from tests.faults.rig import Rig
from tests.faults.run import Run

pytestmark = pytest.mark.slow


# A cut answer makes the client retry, which would mend the one write that is dropped.
@pytest.mark.parametrize(
    ("broken", "cuts", "rule"), [("receipt", 2, "unacknowledged"), ("write", 0, "lost")]
)
def test_the_checker_catches_a_broken_commit(house, broken, cuts, rule):
    rig = Rig(house, broken, worker_sets=1)
    run = Run(house, rig.ports, tables=2, meets=False)
    ledger = run.play(2, dealt(rig, cuts, seed=1, kinds=["cut_client"]))
    assert rule in {breach.rule for breach in checker.breaches(ledger, longest_wait=math.inf)}
