import zlib

import pytest

from service.decks import reading
from service.games.mamie.answers.form import note_for
from tests.decks.workbooks import ods, xlsx
from tests.support.client import MAMIE, ok, people, refusal, wrong_fields

CATEGORIES = [f"Thing à {number}, or so" for number in range(16)]
CARDS = [
    [{"text": text, "answers": ["Mango", "Melon"]} for text in CATEGORIES[n : n + 8]]
    for n in (0, 8)
]
DECK = {"name": "Party", "language": "en", "letters": "M", "cards": CARDS}
SHEET = "Category;Answers\r\n" + "".join(f"{text};Mango|Melon\r\n" for text in CATEGORIES)
ROWS = [row.split(";") for row in SHEET.splitlines()]
SETTINGS = {name: DECK[name] for name in ("name", "language", "letters")}
ADA_AND_A_BOT = [{"name": "Ada"}, {"bot": "hard"}]


def upload(client, deck=DECK):
    return ok(client.post("/v1/decks", deck), 201)["id"]


@pytest.mark.parametrize(
    "sent",
    [
        {"body": DECK},
        {"data": SHEET.encode("utf-16"), "params": SETTINGS},
        {"files": {"file": ("deck.csv", SHEET.encode("cp1252"))}, "params": SETTINGS},
        {"files": {"deck": ("deck.csv", SHEET.encode("utf-8-sig"))}, "data": SETTINGS},
        {"files": {"file": ("deck.xlsx", xlsx({"Deck": ROWS}))}, "data": SETTINGS},
        {"data": ods({"Deck": ROWS}), "params": SETTINGS},
    ],
    ids=["json", "raw", "multipart", "multipart with fields", "xlsx", "ods"],
)
def test_a_deck_reads_back_the_same_however_it_was_sent(api, sent):
    answer = api.post("/v1/decks", **sent)
    assert ok(api.get(answer.headers["Location"])) == DECK | {"id": ok(answer, 201)["id"]}


def test_r18_faces_of_several_letters_are_shown_and_survive_a_second_upload(app):
    first = ok(app.post("/v1/decks", DECK | {"letters": "A, B, IJ"}), 201)
    second = upload(app, ok(app.get(f"/v1/decks/{first['id']}")))
    shown = [first, ok(app.get(f"/v1/decks/{second}")), *ok(app.get("/v1/decks"))["decks"][2:]]
    assert [(each["letters"], each["faces"]) for each in shown] == [("ABI", ["A", "B", "IJ"])] * 4


@pytest.mark.parametrize(("letters", "version"), [("A, B", 1), ("A, IJ", 2)])
def test_only_a_deck_that_release_1_would_misread_is_stored_in_version_2(letters, version):
    packed = reading.read("app", SHEET.encode(), {"letters": letters}).packed
    assert zlib.decompress(packed)[0] == version
    assert reading.DECK.unpack(packed).die == tuple(letters.split(", "))


def test_a_refusal_names_the_row(api):
    refused = api.post("/v1/decks", data=f"{SHEET};An answer to nothing\r\n".encode())
    assert "row 18" in wrong_fields(refused)


def test_answers_are_shown_to_the_owner_alone(api, app):
    path = f"/v1/decks/{upload(app)}"
    assert ok(app.get(path))["cards"] == CARDS
    assert ok(api.get(path))["cards"][0][0] == {"text": CATEGORIES[0]}
    built_in = ok(app.get("/v1/decks/fr"))["cards"]
    assert len(built_in) == 24
    assert not any("answers" in category for card in built_in for category in card)


def test_the_list_has_the_built_in_decks_and_the_apps_own(app):
    deck = upload(app)
    assert [each["id"] for each in ok(app.get("/v1/decks"))["decks"]] == ["en", "fr", deck]
    ok(app.delete(f"/v1/decks/{deck}"), 204)
    assert len(ok(app.get("/v1/decks"))["decks"]) == 2
    assert refusal(app.delete("/v1/decks/en")) == (403, "forbidden")


def test_a_match_keeps_its_cards_and_its_bots_their_bank_when_the_deck_is_deleted(app):
    deck = upload(app)
    match = app.create(MAMIE, ADA_AND_A_BOT, options={"deck": deck, "rounds": 1})
    ok(app.delete(f"/v1/decks/{deck}"), 204)
    assert match.act(0, "start_round")["state"]["categories"][0] in CATEGORIES
    assert "Mango" in match.play_out()["state"]["rounds"][0]["slates"][1]
    assert ok(app.post(f"{match.path}/rematch"), 201)["options"]["deck"] == deck


def test_another_apps_deck_cannot_be_played(api, app):
    body = {"game": MAMIE, "seats": people(2), "options": {"deck": upload(app), "rounds": 1}}
    assert wrong_fields(api.post("/v1/matches", body)) == ["options.deck"]


def test_bots_are_refused_a_deck_with_no_bank(app):
    options = {"deck": upload(app, {"cards": [CATEGORIES[:8], CATEGORIES[8:]]}), "rounds": 1}
    refused = app.post("/v1/matches", {"game": MAMIE, "seats": ADA_AND_A_BOT, "options": options})
    assert "bank" in ok(refused, 422)["detail"]
    lobby = app.create(MAMIE, [{"name": "Ada"}, {"open": True}], options=options)
    assert refusal(app.post(f"{lobby.path}/start", {"bots": "easy"})) == (409, "cannot_start")


def test_a_group_can_skip_the_cards_that_it_has_had(api):
    match = api.create(MAMIE, options={"rounds": 1, "avoid_cards": list(range(1, 23))})
    assert match.act(0, "start_round")["state"]["card"] in (23, 24)


def test_bots_play_a_deck_with_no_answers_whose_categories_parlour_knows(app):
    known = "Animals|Countries|Vegetables|Jobs|Colours|Birds|Sports|Drinks".split("|")  # noqa: SIM905
    deck = ok(app.post("/v1/decks?letters=C", {"cards": [known, known[::-1]]}), 201)["id"]
    seats, options = [{"bot": "hard"}] * 2, {"deck": deck, "rounds": 1}
    view = app.create(MAMIE, seats, options=options).until_status("finished")
    answers = [answer for slate in view["state"]["rounds"][0]["slates"] for answer in slate]
    assert len(answers) == 16
    assert all(answers)
    assert [answer for answer in answers if " c" not in f" {answer.lower()}"] == []
    # The letter begins an answer's head, which in "White cabbage" is not its first word.
    assert [answer for answer in answers if note_for(answer, "C", "en")] == []
