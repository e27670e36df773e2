"""Schemathesis, with every check on, finds nothing off the contract."""

import re

from service.games.registry import GAMES
from tests.contract.fuzzing import fuzz


def test_no_generated_request_gets_a_5xx_or_an_answer_off_the_contract(house):
    outcome = fuzz(house, seed=1, examples=5)
    assert outcome.passed, outcome.report
    assert max(status for _, status, _ in outcome.traffic) < 500
    assert int(re.search(r"API Links: +(\d+) covered", outcome.report)[1]) >= 10, outcome.report
    for game in GAMES:
        for reached in [("create_match", 201), ("take_action", 200), ("export_match", 200)]:
            assert outcome.traffic[(*reached, game)], f"{reached} was never reached in {game}."
