import json
from pathlib import Path

import pytest

from service.games.mamie.answers.form import may_be_appealed, note_for
from service.games.mamie.answers.sameness import same_answer

VECTORS = Path(__file__).parents[1] / "vectors"


def cases(name, revisions):
    lines = (VECTORS / name).read_text("utf-8").splitlines()
    return [json.loads(line) | {"revision": each} for line in lines for each in revisions]


CASES = cases("answers.jsonl", (1, 2)) + cases("answers-revision-2.jsonl", (2,))


@pytest.mark.parametrize("case", [case for case in CASES if "answer" in case], ids=str)
def test_an_answer_gets_its_note(case):
    note = note_for(case["answer"], case["letter"], case["language"], case["revision"])
    assert note == case["note"]
    if "appeal" in case:
        assert may_be_appealed(note, case["language"], case["revision"]) is case["appeal"]


@pytest.mark.parametrize("case", [case for case in CASES if "pair" in case], ids=str)
def test_a_pair_is_or_is_not_the_same(case):
    one, other = case["pair"]
    assert same_answer(one, other, case["language"], case["revision"]) is case["same"]
    assert same_answer(other, one, case["language"], case["revision"]) is case["same"]
