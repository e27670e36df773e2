"""R17, and R18's faces of several letters."""

from msgspec.structs import replace

from tests.rules.slates import GAME, deck, entries, hand_in, play_round
from tests.support.engine import Table, bad_setup


def letters(die, rounds, seed, sandbox=None, **options):
    cards = replace(deck(), letters=die)
    table = Table(GAME, 2, {"rounds": rounds, **options}, sandbox, seed=seed, deck=cards)
    for _ in range(rounds):
        play_round(table, "", "")
    return "".join(each["letter"] for each in table.told(type="round_started"))


def test_no_letter_comes_again_until_every_face_has():
    for seed in map(str, range(20)):
        rolled = letters("ABCD", 10, seed, repeat_letters=False)
        assert sorted(rolled[:4]) == sorted(rolled[4:8]) == list("ABCD")
        assert rolled[8] != rolled[9]


def test_by_default_a_letter_may_come_twice_as_in_revision_1():
    rolls = [letters("ABCD", 4, str(seed)) for seed in range(10)]
    assert any(len(set(each)) < 4 for each in rolls)
    assert rolls == [letters("ABCD", 4, str(seed), rules_revision=1) for seed in range(10)]


def test_a_scripted_letter_counts_as_having_come():
    assert letters("ABC", 3, "seed", {"letters": "CA"}, repeat_letters=False) == "CAB"


def test_a_face_may_be_several_letters():
    dutch = replace(deck("nl"), letters="I", faces=("IJ",))
    for sandbox in (None, {"letters": ["ij"]}):
        table = hand_in(Table(GAME, 3, {}, sandbox, deck=dutch), "IJsbeer", "Ĳzer", "Iglo")
        assert table.view()["letter"] == "IJ"
        assert entries(table, "note") == [None, None, "wrong_letter"]
    assert bad_setup(Table, GAME, 2, {}, {"letters": ["CH"]}, deck=dutch).field == "sandbox.letters"
