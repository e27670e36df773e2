import json
from pathlib import Path

import pytest

from service.games.mamie.answers.form import note_for
from service.games.mamie.answers.sameness import same_answer

LINES = (Path(__file__).parents[1] / "vectors" / "answers.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", [case for case in CASES if "answer" in case], ids=str)
def test_an_answer_gets_its_note(case):
    assert note_for(case["answer"], case["letter"], case["language"]) == case["note"]


@pytest.mark.parametrize("case", [case for case in CASES if "pair" in case], ids=str)
def test_a_pair_is_or_is_not_the_same(case):
    one, other = case["pair"]
    assert same_answer(one, other, case["language"]) is case["same"]
    assert same_answer(other, one, case["language"]) is case["same"]
