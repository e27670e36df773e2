"""Decks saved as .xlsx and .ods."""

import subprocess

import pytest

from service.decks import reading
from service.games.decks.archive import MAX_PARTS, MAX_UNPACKED_BYTES
from service.games.decks.deck import MAX_CARDS
from tests.decks.samples import HEADER, PLAIN, TEXTS, body, deck_of, errors, read, texts_of, told
from tests.decks.workbooks import archive, ods, ods_cell, ods_row, xlsx

either = pytest.mark.parametrize("save", [xlsx, ods])
TABLE = [HEADER, *([int(number), *rest] for number, *rest in body())]
COLUMN = [[text] for text in TEXTS]


@either
def test_a_sheet_gives_the_same_deck_as_its_csv(save):
    assert read(save({"Deck": TABLE})).deck == deck_of()
    assert read(save({"Deck": [["Ours"], [], *(["", *row] for row in TABLE)]})).deck == deck_of()
    assert read(save({"Deck": COLUMN, "Empty": []})).deck == deck_of(answers=())


@either
def test_every_sheet_of_categories_is_read(save):
    notes = [["Made for the party"], ["Ask Ada"], ["Do not sort"]]
    result = read(save({"Notes": notes, "One": COLUMN[:8], "Two": COLUMN[8:]}))
    assert result.deck == deck_of(answers=())
    assert told(result, 'Skipped the sheet "Notes"')


@either
def test_a_sheet_may_hold_a_list_a_column(save):
    rows = [["Our lists"], ["List 1", "List 2"], *zip(PLAIN[:12], PLAIN[12:], strict=True)]
    assert texts_of(read(save({"Deck": rows}))) == PLAIN


@either
def test_an_error_names_the_sheet_and_the_row(save):
    assert list(errors(save({"One": TABLE, "Two": [[], HEADER, [1, "x" * 201]]}))) == ["Two, row 3"]


def test_what_cannot_be_seen_is_left_out_with_a_notice():
    broken = '<row><c t="e"><v>#REF!</v></c></row>'
    result = read(xlsx({"Deck": TABLE, "Old": COLUMN, "Sums": broken}, hidden=["Old"]))
    assert result.deck == deck_of()
    assert told(result, 'hidden sheet "Old"')
    assert told(result, "1 of the cells", "error")


@either
def test_the_largest_deck_fits_in_a_workbook(save):
    rows = [[n // 8 + 1, f"Thing {n}", "Apple|Bean"] for n in range(8 * MAX_CARDS)]
    assert len(read(save({"Deck": [HEADER, *rows]})).deck.cards) == MAX_CARDS


def test_a_declared_size_is_not_believed():
    assert read(xlsx({"Deck": TABLE}, before='<dimension ref="A1:XFD1048576"/>')).deck == deck_of()


FAR = '<row><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
SHARED = '<row><c t="s"><v>0</v></c></row>' * 1000
TOO_LARGE = {
    "padding": (lambda: xlsx({"Deck": " " * MAX_UNPACKED_BYTES}), "limit of 16 MiB"),
    "parts": (lambda: archive({str(n): "" for n in range(MAX_PARTS + 1)}), "2000 parts"),
    "a far cell": (lambda: xlsx({"Deck": FAR}), "row 1048576, column 16384"),
    "a shared text": (lambda: xlsx({"Deck": SHARED}, shared=["x" * 30_000]), "limit of 2 MiB"),
    "rows": (lambda: xlsx({"Deck": [["a"]] * 12_001}), "too long"),
    "repeats": (lambda: ods({"Deck": ods_row(ods_cell("a", 16_000), 10**6)}), "spans more than"),
    "a repeated text": (lambda: ods({"Deck": ods_row(ods_cell("x" * 9999), 9999)}), "of 2 MiB"),
    "spaces": (lambda: ods({"Deck": [['<text:s text:c="2000000000"/>']]}), "limit of 2 MiB"),
    "a gap": (lambda: ods({"Deck": ods_row("", 10**12) + ods_row(ods_cell(1))}), "spans more"),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_a_small_file_that_stands_for_too_much_is_refused(kind):
    make, cause = TOO_LARGE[kind]
    assert cause in errors(make())["file"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx({"Deck": TABLE})[:-40], "damaged"),
        (xlsx({"Deck": "<row>"}), "damaged"),
        (archive({"xl/workbook.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "damaged"),
        (xlsx({"Deck": []}), "empty"),
    ],
    ids=["cut short", "broken XML", "entities", "empty"],
)
def test_a_workbook_that_cannot_be_read_says_why(data, cause):
    assert cause in errors(data)["file"]


def test_even_a_small_workbook_is_read_by_a_child(monkeypatch):
    data = xlsx({"Deck": TABLE})
    assert len(data) < reading.LARGEST_IN_PROCESS
    monkeypatch.setattr(reading, "read_deck", None)
    assert reading.read("app", data, {}).card_count == 2


def test_a_workbook_that_ends_the_child_is_refused(monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], -6))
    assert "damaged" in reading.read("app", xlsx({"Deck": TABLE}), {}).detail
