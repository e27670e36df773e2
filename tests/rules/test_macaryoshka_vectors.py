import pytest

from service.games.contract import Resolving, Waiting
from service.games.macaryoshka.game import Macaryoshka
from tests.support.engine import Table
from tests.support.vectors import CASES, comparable_actions, comparable_state, seat_count


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_engine_agrees_with_the_independent_referee(case):
    table = Table(Macaryoshka(), seat_count(case), case["options"], case["sandbox"])
    for step in case["steps"]:
        assert table.waiting_for == [step["seat"]]
        assert comparable_actions(table.legal(step["seat"])) == comparable_actions(step["legal"])
        table.act(step["seat"], **step["action"])
        assert comparable_state(table.view()) == comparable_state(step["state"])
        if step["result"] is None:
            assert isinstance(table.status, Waiting)
    if step["result"]:
        if isinstance(table.status, Resolving):
            table.resolve()
        assert table.result.items() >= step["result"].items()
        if "ranked by" in case["name"]:
            assert f"ranked by {table.result['decided_by'].replace('_', ' ')}" in case["name"]
