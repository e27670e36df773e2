import json

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from service.games.decks.deck import Category, Deck
from service.games.decks.reader import BadDeck, read_deck
from tests.decks.samples import HEADER, SETTINGS, TEXTS, body, document, lines, read, table

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

CLEAN = [table([HEADER, *body()]), table([HEADER, *body()], "\t"), lines(), document(**SETTINGS)]
CLEAN += [
    table(body()),
    table([TEXTS[:8], TEXTS[8:]]),
    f"export const all = {TEXTS};",
    "cards:\n" + lines([f"  - text: {json.dumps(text)}" for text in TEXTS]),
    "## One\n" + lines([f"- {text}" for text in TEXTS]) + "\n## Two\n1. More",
    "<ul>" + lines([f"<li>{text}</li>" for text in TEXTS]),
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
TROUBLE = [*'",;\t|\n\r\0{}[]-#\\\ufeff\uffff\ud800é', "category", "Card 1\n", "\\ud800", "```"]
any_text = st.lists(st.sampled_from(TROUBLE) | st.characters(), max_size=12).map("".join)
any_json = st.recursive(
    st.none() | st.floats() | st.integers() | any_text,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["text", "answers"]) | any_text, inner, max_size=3)
    ),
    max_leaves=6,
)
words = st.sampled_from(["thé", "Où", "l'été", "cœur", "d’or", '"oui"', "sel,", "3", "B&B", "=1"])
phrases = st.lists(words, max_size=3).map(lambda chosen: " ".join(["Un", *chosen, "mot"]))
categories = st.builds(
    Category, phrases, st.lists(phrases, max_size=2, unique_by=str.casefold).map(tuple)
)


def gives_a_sound_deck_or_a_refusal(data, **given_settings):
    try:
        deck, notices = read_deck(data, **given_settings)
    except BadDeck as refusal:
        assert refusal.errors
        assert all(place and causes for place, causes in refusal.errors.items())
        assert str(refusal).isprintable()
        assert msgspec.json.encode(refusal.errors)
    else:
        assert all(notice.isprintable() for notice in notices)
        stored = msgspec.json.encode(deck)
        assert msgspec.json.decode(stored, type=Deck) == deck
        assert read_deck(stored).deck == deck


@seeded
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"{", b"category,"]), st.binary())
def test_any_bytes_give_a_deck_or_a_refusal(start, rest):
    gives_a_sound_deck_or_a_refusal(start + rest)


@seeded
@given(
    st.sampled_from(CLEAN),
    st.lists(st.tuples(st.integers(0, 900), st.integers(0, 9), any_text), max_size=3),
    st.sampled_from(["utf-8", "utf-16", "utf-16-be"]),
)
def test_a_damaged_file_gives_a_deck_or_a_refusal(text, edits, encoding):
    for position, cut, inserted in edits:
        text = text[:position] + inserted + text[position + cut :]
    gives_a_sound_deck_or_a_refusal(text.encode(encoding, "surrogatepass"))


@seeded
@given(st.sampled_from(["cards", "name", "language", "letters", "category"]), any_json)
def test_any_json_value_gives_a_deck_or_a_refusal(field, value):
    fields = {"cards": [[value] * 8] * 2} if field == "category" else {field: value}
    gives_a_sound_deck_or_a_refusal(document(**fields).encode())


@seeded
@given(st.sampled_from(list(SETTINGS)), any_text)
def test_any_setting_gives_a_deck_or_a_refusal(field, value):
    gives_a_sound_deck_or_a_refusal(lines().encode(), **{field: value})


@settings(seeded, max_examples=60)
@given(
    st.lists(categories, min_size=16, max_size=16),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.permutations(range(3)),
)
def test_the_same_content_gives_the_same_deck_however_it_is_saved(chosen, end, order):
    deck = Deck(**SETTINGS, cards=(tuple(chosen[:8]), tuple(chosen[8:])))
    rows = [[i // 8 + 1, c.text, "|".join([*c.answers, ""])] for i, c in enumerate(chosen)]
    rows = [[row[column] for column in order] for row in [HEADER, *rows]]
    as_json = json.dumps(msgspec.to_builtins(deck), ensure_ascii=False, indent=1)
    files = [as_json.replace("\n", end), *(table(rows, delimiter, end) for delimiter in ",;\t")]
    plain = end.join(category.text for category in chosen)
    for encoding in ENCODINGS:
        for file in files:
            assert read(file.encode(encoding)).deck == deck
        assert read(plain.encode(encoding)).deck == deck.without_answers()
