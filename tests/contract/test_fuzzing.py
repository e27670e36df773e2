"""Schemathesis, with every check on, finds nothing off the contract."""

import re

import pytest

from service.games.registry import GAMES
from tests.contract.fuzzing import fuzz


@pytest.mark.parametrize(
    ("seed", "examples", "phases"),
    [
        (1, 5, "fuzzing,stateful"),
        pytest.param(3, 20, "examples,coverage,fuzzing,stateful", marks=pytest.mark.slow),
    ],
    ids=["short", "every phase"],
)
def test_no_generated_request_gets_a_5xx_or_an_answer_off_the_contract(
    house, seed, examples, phases
):
    outcome = fuzz(house, seed, examples, "--phases", phases)
    assert outcome.passed, outcome.report
    assert max(status for _, status, _ in outcome.traffic) < 500
    assert int(re.search(r"API Links: +(\d+) covered", outcome.report)[1]) >= 10, outcome.report
    for game in GAMES:
        for reached in [("create_match", 201), ("take_action", 200), ("export_match", 200)]:
            assert outcome.traffic[(*reached, game)], f"{reached} was never reached in {game}."
