"""Schemathesis, with every check on, finds nothing off the contract."""

import re

import pytest

from service.games.registry import GAMES
from tests.contract.fuzzing import fuzz


@pytest.mark.parametrize(
    ("seed", "examples"),
    [(1, 5), *(pytest.param(seed, 20, marks=pytest.mark.slow) for seed in (2, 3))],
)
def test_no_generated_request_gets_a_5xx_or_an_answer_off_the_contract(house, seed, examples):
    # The other phases do not depend on the seed, so they are run once.
    outcome = fuzz(house, seed, examples, *(["--phases", "fuzzing,stateful"] if seed > 1 else []))
    assert outcome.passed, outcome.report
    assert max(status for _, status, _ in outcome.traffic) < 500
    assert int(re.search(r"API Links: +(\d+) covered", outcome.report)[1]) >= 10, outcome.report
    for game in GAMES:
        for reached in [("create_match", 201), ("take_action", 200), ("export_match", 200)]:
            assert outcome.traffic[(*reached, game)], f"{reached} was never reached in {game}."
