import csv

import pytest

from tests.decks.samples import ANSWERS, HEADER, TEXTS, body, deck_of, errors, read, table, told

CLEAN = table([HEADER, *body()])


def with_cell(row, column, cell):
    rows = [HEADER, *body()]
    rows[row - 1][column] = cell
    return table(rows)


def test_a_clean_table_is_told_only_how_many_rounds_it_allows():
    deck, notices = read(CLEAN)
    assert deck == deck_of()
    assert len(notices) == 1
    assert "1 round at most" in notices[0]


SAVED = {
    "semicolons": table([HEADER, *body()], ";"),
    "tabs": table([HEADER, *body()], "\t"),
    "all quoted": table([HEADER, *body()], quoting=csv.QUOTE_ALL),
    "sep line": "sep=;\n" + table([HEADER, *body()], ";"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "ctrl-z": CLEAN + "\x1a",
    "blank rows": "\n,,\n" + CLEAN.replace("\n", "\n \n,,\n"),
    "empty columns": table([["", *row, "", ""] for row in [HEADER, *body()]]),
    "French header": table([["N° de carte", "CATÉGORIE", "Réponses (facultatif)"], *body()]),
    "other order": table([row[::-1] for row in [HEADER, *body()]]),
    "no card column": table([row[1:] for row in [HEADER, *body()]]),
    "empty card column": table([HEADER, *(["", *row[1:]] for row in body())]),
    "cards interleaved": table([HEADER, *(body()[i + j] for i in range(8) for j in (8, 0))]),
    "stray spaces": table([[f" \xa0{cell}\u200b " for cell in row] for row in [HEADER, *body()]]),
    "spaces round quotes": table([HEADER, *body()], quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "an answer a column": table(
        [["category", "answer 1", "answer 2", "answer 3"], *([t, *ANSWERS] for t in TEXTS)]
    ),
    "markdown": "| card | category | answers |\n|---|---|---|\n"
    + "".join(f"| {n} | {text} | {', '.join(ANSWERS)} |\n" for n, text, _ in body()),
    "question for category": table([["card", "question", "answers"], *body()]),
    "no header": table(body()),
    "no header, tabs": table(body(), "\t"),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_as_people_save_it_gives_the_same_deck(form):
    assert read(SAVED[form]).deck == deck_of()


@pytest.mark.parametrize(
    "spelling", ["{}.0", "{},00", "0{}", "Card {}", "carte n°{}", "#{}", '="{}"', "{}E+00", "{}."]
)
def test_a_card_number_is_read_as_spreadsheets_spell_it(spelling):
    rows = [[spelling.format(number), *rest] for number, *rest in body()]
    assert read(table([HEADER, *rows])).deck == deck_of()


def test_a_card_number_may_stand_on_the_first_row_alone():
    rows = [[row[0] if i % 8 == 0 else "", *row[1:]] for i, row in enumerate(body())]
    reading = read(table([HEADER, *rows]))
    assert reading.deck == deck_of()
    assert told(reading, "row 3", "joins the card above")


def test_cards_are_renumbered_with_a_notice():
    reading = read(table([HEADER, *([f"{n}0", *rest] for n, *rest in body())]))
    assert reading.deck == deck_of()
    assert told(reading, "10 is now 1", "20 is now 2")


@pytest.mark.parametrize("title", ["Our deck,,", "Categories", '"Quiz; night, 12"" edition'])
def test_a_title_is_skipped_with_a_notice(title):
    reading = read(f"{title}\n\n{CLEAN}")
    assert reading.deck == deck_of()
    assert told(reading, "row 1", title[1:4], "above the header")


def test_an_unknown_column_is_skipped_with_a_notice():
    reading = read(table([["", *HEADER, "Author"], *(["7", *row, "Ada"] for row in body())]))
    assert reading.deck == deck_of()
    assert told(reading, 'column "Author"')
    assert told(reading, "Skipped column 1")


def test_two_files_joined_are_one_deck():
    reading = read(table([HEADER, *body()[:8]]) + "\ufeff" + table([HEADER, *body()[8:]]))
    assert reading.deck == deck_of()
    assert told(reading, "row 10", "repeat of the header")


@pytest.mark.parametrize("quoted", [True, False])
def test_a_table_of_one_column_keeps_its_commas(quoted):
    rows = table([[text] for text in TEXTS]) if quoted else "\n".join(TEXTS)
    assert read("Category\n" + rows).deck == deck_of(answers=())


@pytest.mark.parametrize(
    ("cell", "answers"),
    [
        ("tea; jam ;", ("tea", "jam")),
        ("tea, jam\nhoney,", ("tea", "jam", "honey")),
        ("Paris, Texas|Rome", ("Paris, Texas", "Rome")),
        ("1,000 Miles, Uno", ("1,000 Miles", "Uno")),
        ("すし、そば", ("すし", "そば")),
        ('["tea, hot", "jam"]', ("tea, hot", "jam")),
        ("Tea|tea | jam", ("Tea", "jam")),
    ],
)
def test_answers_are_split_at_the_strongest_separator(cell, answers):
    assert read(with_cell(2, 2, cell)).deck.cards[0][0].answers == answers


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (with_cell(4, 2, "tea|Tea"), "kept once"),
        (with_cell(4, 2, "Paris, Texas"), 'split at ","'),
        (with_cell(4, 2, "tea, jam; honey"), '"," is part of an answer'),
        (with_cell(4, 2, ""), "bots will leave"),
        (with_cell(4, 1, TEXTS[0].upper()), "already has this category"),
        (with_cell(4, 1, "Two\nlines"), "joined"),
        (with_cell(4, 1, "Un mÃ©tier"), "garbled"),
        (CLEAN.replace(f"{TEXTS[2]},crème|Thé vert|œuf", "Hot, cold"), "ended at its comma"),
        ("category;answers\n\n\n" + "Fruit,apple\n" * 16, "Read as one category"),
    ],
    ids=lambda value: value[:24],
)
def test_a_doubtful_row_is_named_in_a_notice(content, words):
    assert told(read(content), "row 4", words)


@pytest.mark.parametrize(
    ("content", "place", "cause"),
    [
        (with_cell(5, 0, "1.5"), "row 5", '"1.5" is not a card number'),
        (with_cell(5, 1, ""), "row 5", "category is empty"),
        (with_cell(5, 1, "#NAME?"), "row 5", "spreadsheet's error"),
        (with_cell(5, 1, "x" * 201), "row 5", "the limit is 200"),
        (with_cell(5, 1, "a\0b"), "row 5", "U+0000"),
        (with_cell(5, 2, "x" * 101), "row 5", "the limit is 100"),
        (with_cell(5, 2, "x|" * 2001), "row 5", "the limit is 2000"),
        (with_cell(5, 2, "['a', 'b']"), "row 5", "not a JSON list"),
        (CLEAN.replace(f'"{TEXTS[1]}"', TEXTS[1]), "row 3", "past the header's last column"),
        (CLEAN.replace("Un métier", '"Un métier'), "row 5", "does not close"),
        (table([["category", "Catégorie"], *body()]), "row 1", '2 "category" columns'),
        (table([HEADER, *body()[:8]]), "cards", "has 1 card, and needs at least 2"),
        (CLEAN.replace("\n", ""), "row 1", "--data-binary"),
    ],
    ids=lambda value: value[:24],
)
def test_a_refusal_names_the_row_and_the_cause(content, place, cause):
    assert cause in errors(content)[place]


def test_rows_are_numbered_as_in_a_spreadsheet():
    rows = [["Title"], [], HEADER, ["1", "Fruit", "apple\nbanana"], [], ["one", "Tree", ""]]
    assert list(errors(table(rows))) == ["row 6"]
