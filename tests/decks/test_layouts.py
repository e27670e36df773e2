"""One list of categories, laid out in the ways that people and their programs do."""

import json

import pytest

from service.games.decks.reader import read_deck
from tests.decks.samples import PLAIN, errors, lines, read, table, texts_of, told

ANSWERS = ("Apple", "Bean", "Cod")


def sections(parts, heading, item="{}", gap="\n"):
    """`heading` may use the section's number {n}, that number spelt out, and its name."""
    labels = zip((1, 2), ("ONE", "TWO"), ("Indoors", "Outdoors"), strict=True)
    return gap.join(
        lines([heading.format(n=n, spelt=spelt, name=name, caps=name.upper())])
        + lines([item.format(text, i=i) for i, text in enumerate(part, 1)])
        for part, (n, spelt, name) in zip(parts, labels, strict=True)
    )


def as_text(texts, a, b):
    def each(pattern):
        return lines([pattern.format(text, i=i) for i, text in enumerate(texts, 1)])

    patterns = ["* {}", "•{}", "-{}", "- [ ] {}", "{i}) {}", "{i}.{}", "{i} {}", "{i}: {}", "{},"]
    patterns += ['"{}",', "'{}',", "“{}”", '  "{}";', "- **{}**", "- [{}](#x)", '{i}. "{}"']
    headings = ["List {n}", "LIST {spelt}:", "Liste n°{n}", "Round {n} - {name}", "{n}", "{name}:"]
    headings += ["## {name}", "**{name}**", "[{name}]", "=== {name} ===", "// {name}", "#{name}"]
    return {
        **{pattern: each(pattern) for pattern in patterns},
        **{heading: sections((a, b), heading) for heading in headings},
        **{f"{heading}, tight": sections((a, b), heading, gap="") for heading in headings},
        **{f"{heading}, bullets": sections((a, b), heading, "- {}") for heading in headings},
        "capitals": sections((a, b), "{caps}"),
        "underlined": sections((a, b), "{name}\n-----"),
        "standing alone": sections((a, b), "{name}\n"),
        "bare over numbers": sections((a, b), "{name}", "{i}. {}", ""),
        "indented": sections((a, b), "{name}", "    {}", ""),
        "nested bullets": sections((a, b), "- {name}", "  - {}", ""),
        "a lost bullet": each("- {}").replace(f"- {texts[5]}", texts[5]),
        "a lost bullet under a heading": sections((a, b), "## {name}", "- {}").replace(
            f"- {a[2]}", a[2]
        ),
        "empty quoted cells": "category\n" + each('"{}",""'),
        "a page": "---\ntitle: Ours\n---\n# Ours\n\nThese are the ones that we like.\n\n"
        + sections((a, b), "## {name}\n\nSome of these are hard.\n", "{i}. {}")
        + "\nFrom https://example.com/games\n",
        "a title over lists": "Game night\n\n" + sections((a, b), "List {n}"),
        "a title that names the game": "Scattergories for kids\n" + each("{}"),
        "a heading that names them": "# Categories\n\n" + each("- {}"),
        "a German header": "Kategorie\n" + each("{}"),
        "a header over lists": "Categories\n" + sections((a, b), "List {n}"),
        "one line": ", ".join(texts),
        "one line, quoted": ",".join(f'"{text}"' for text in texts),
        "one line, semicolons": ";".join(texts),
        "a line a list": f"List 1: {', '.join(a)}\nList 2: {', '.join(b)}",
    }


def as_table(texts, a, b):
    numbered = [[1 + (text in b), text] for text in texts]
    indexed = list(enumerate(texts, 1))
    columns = [[*pair] for pair in zip(a, [*b, ""], strict=False)]
    return {
        "no header": table(numbered),
        "a lost number": table([["", texts[0]], *numbered[1:]]),
        "row numbers": table(indexed, ";"),
        "row numbers and tabs": table(indexed, "\t"),
        "id and name": table([["id", "name"], *indexed]),
        "unknown header": table([["Nr", "Zadanie"], *indexed]),
        "round and prompt": table([["Round", "Prompt"], *numbered]),
        "named cards": table(
            [["card", "category"], *([f"Deck {'AB'[n - 1]}", t] for n, t in numbered)]
        ),
        "themes": table([["category", "question"], *(["Home", text] for text in texts)]),
        "themes, no header": table([["Easy", text, "1"] for text in texts]),
        "a list a column": table([["List 1", "List 2"], *columns]),
        "named columns": table([["Indoors", "Outdoors"], *columns], ";"),
        "a list a row": table([a, b]),
        "numbered rows": table([[1, *a], [2, *b]]),
        "translations": table([["English", "Deutsch"], *([text, "Ding"] for text in texts)]),
        "Markdown": "| # | Topic |\n|--|--|\n" + lines([f"| {n} | {t} |" for n, t in indexed]),
        "HTML table": "<table><tr><th>Card<th>Category"
        + "".join(f"<tr><td>{n}</td><td><p>{t}</p></td></tr>" for n, t in numbered),
    }


def as_data(texts, a, b):
    documents = {
        "list": texts,
        "lists": [a, b],
        "with gaps": [*a, "", None, *b],
        "flat cards": {"cards": texts},
        "under a key": {"version": 2, "title": "Ours", "categories": texts, "colours": ["red"]},
        "under names": {"Indoors": a, "Outdoors": b},
        "under numbers": {"list2": b, "list1": a},
        "deep": {"data": {"lists": [{"id": 1, "items": a}, {"id": 2, "items": b}]}},
        "named": [{"name": "In", "categories": a}, {"name": "Out", "categories": b}],
        "themed": [{"category": "In", "items": a}, {"category": "Out", "items": b}],
        "records": [{"id": n, "name": text, "tags": ["easy"]} for n, text in enumerate(texts)],
        "records with a theme": [{"category": "Home", "text": text} for text in texts],
        "records with a card": [{"card": 1 + (t in b), "question": t} for t in [*b, *a]],
        "records by id": {f"c{n}": {"label": text} for n, text in enumerate(texts)},
        "texts by id": dict(enumerate(texts)),
        "texts as keys": dict.fromkeys(texts, True),
        "by language": {"en": texts, "de": ["Ding"] * 20},
        "translated": [{"id": "x", "en": text, "de": "Ding"} for text in texts],
    }
    quoted = "".join(f"  '{text}',  // easy\n" for text in texts)
    return {
        **{name: json.dumps(document, indent=1) for name, document in documents.items()},
        "JSON Lines": lines([json.dumps({"text": text}) for text in texts]),
        "loose JSON": f"// Ours\n{{categories: [\n{quoted}],}}",
        "a lost comma": json.dumps(texts, indent=1).replace(",", "", 1),
        "JavaScript": f"import {{ a }} from 'b'\nexport const all: string[] = [\n{quoted}];\n",
        "with other lists": f"const LETTERS = ['A', 'B', 'C'];\nconst CATEGORIES = {texts};",
        "Python": f"# Ours\nimport random\nLISTS = [{a}, {b}]\nprint(random.choice(LISTS))",
        "Kotlin": f"val all = listOf({json.dumps(texts)[1:-1]})",
        "YAML": "name: Ours\ncards:\n" + sections((a, b), "  -", "    - {}", ""),
        "YAML records": lines([f"- id: 1\n  text: {text}" for text in texts]),
        "TOML": lines([f'[[category]]\ntext = "{text}"' for text in texts]),
        "HTML": "<!DOCTYPE html><nav><li>Home</nav><h1>Ours</h1><ol>"
        + lines([f"<li><b>{text}</b></li>" for text in texts]),
        "XML": '<?xml version="1.0"?><all>' + "".join(f'<category name="{t}"/>' for t in texts),
    }


def forms():
    # 14 and two headings would pass for two whole cards.
    for count in (14, 16, 19, 24):
        texts, half = PLAIN[:count], (count + 1) // 2
        for layouts in (as_text, as_table, as_data):
            for name, content in layouts(texts, texts[:half], texts[half:]).items():
                yield pytest.param(content, texts, id=f"{layouts.__name__}: {name}: {count}")


@pytest.mark.parametrize(("content", "texts"), list(forms()))
def test_a_list_is_read_whole_however_it_is_laid_out(content, texts):
    assert sorted(texts_of(read(content))) == sorted(texts)


@pytest.mark.parametrize("count", [16, 19])
@pytest.mark.parametrize("at", [0, 5, -1])
@pytest.mark.parametrize(
    "odd",
    [
        *(
            "Name",
            "Card games",
            "List 3 things",
            "1984",
            "DNA",
            "Page 3",
            "Categories of storm",
            "# of legs",
            "1. Weltkrieg",
        ),
        *("Red, white or blue", "Names, titles", '"Hello"', "It makes you say wow!", "X = (a sum)"),
    ],
)
def test_a_category_that_looks_like_layout_is_kept(odd, at, count):
    texts = PLAIN[:count]
    texts[at] = odd
    assert texts_of(read(lines(texts))) == texts


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(dict.fromkeys(PLAIN, ANSWERS)),
        json.dumps({text: {"answers": {a[0]: [a] for a in ANSWERS}} for text in PLAIN}),
        json.dumps([{"name": text, "examples": ANSWERS} for text in PLAIN]),
        json.dumps([{"category": text, "words": ANSWERS} for text in PLAIN]),
        json.dumps([{"text": text, "answers": ", ".join(ANSWERS)} for text in PLAIN]),
        json.dumps([[text, ANSWERS] for text in PLAIN]),
        table([[text, "|".join(ANSWERS)] for text in PLAIN]),
        table([PLAIN, *([answer] * len(PLAIN) for answer in ANSWERS)]),
        table([["Frage", "Antworten"], *([text, "|".join(ANSWERS)] for text in PLAIN)]),
        "".join(f"## {text}\n" + lines([f"- {a}" for a in ANSWERS]) for text in PLAIN),
    ],
    ids=range(10),
)
def test_categories_with_answers_are_not_taken_for_lists_under_names(content):
    reading = read(content)
    assert texts_of(reading) == PLAIN
    assert {each.answers for card in reading.deck.cards for each in card} == {ANSWERS}


def test_a_row_may_hold_a_category_and_an_answer_a_cell():
    reading = read(table([[text, f"Apple{n}", f"Bean{n}"] for n, text in enumerate(PLAIN)]))
    assert texts_of(reading) == PLAIN
    assert reading.deck.cards[0][1].answers == ("Apple1", "Bean1")


def test_names_that_may_be_categories_are_pointed_out():
    reading = read(json.dumps({"Fruit": list("abcdef"), "Tree": list("ghijkl")}))
    assert told(reading, '"Fruit", "Tree"', "If they are categories with answers")


def test_the_language_chooses_among_translations():
    content = json.dumps({"en": PLAIN, "fr": [f"Chose {n}" for n in range(16)]})
    reading = read(content, language="fr-CA")
    assert texts_of(reading)[0] == "Chose 0"
    assert told(reading, "translations", '"fr" was read')


def test_another_programs_settings_are_used():
    fields = {"title": "Ours", "lang": "Dutch", "alphabet": ["a", "ij"], "categories": PLAIN}
    deck = read_deck(json.dumps(fields).encode()).deck
    assert (deck.name, deck.language, deck.die) == ("Ours", "nl", ("A", "IJ"))


@pytest.mark.parametrize(
    ("content", "place", "cause"),
    [
        (table([[text, text[::-1]] for text in PLAIN]), "row 1", "not clear which"),
        (table([["card", "answers"], *([1, "a|b"] for _ in PLAIN)]), "row 1", 'named "category"'),
        (table([["n/a", "A hat"], *([1, text] for text in PLAIN)]), "row 1", "not a card number"),
        (("a," * 400 + "\n") * 251, "file", "100000 cells have no header"),
        ("".join(PLAIN) + ", or, so" * 9, "row 1", "--data-binary"),
        ('["A", "B", "C", "Say "hi" now"]', "line 1", "not valid JSON"),
        ("const all = [\n'a', 'b', 'c',\n...others]", "line 3", "source code"),
        ("if (a) {\n  b();\n}\n" * 8, "file", "source code"),
        ("cards:\n  - a\n - b: [\n", "line 3", "not valid YAML"),
        ("cards:\n  - &a [x, y]\n  - [*a, *a]\n", "file", "not valid YAML"),
        ("cards: " + "[" * 100, "file", "nested"),
        ("[[category]]\ntext = Fruit\n", "line 2", "not valid TOML"),
        ("<html><body><p>Fruit</p></body></html>", "file", "no one list"),
    ],
    ids=lambda value: value[:16],
)
def test_what_is_unclear_is_refused_with_its_cause(content, place, cause):
    assert cause in errors(content)[place]
