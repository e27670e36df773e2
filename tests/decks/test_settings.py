"""A deck's name, language and letters."""

import msgspec
import pytest

from service.games.decks.built_in import built_in_letters
from service.games.decks.reader import read_deck
from tests.decks.samples import document, errors, lines, read, told


def repeated(*texts):
    return lines([f"{texts[number % len(texts)]} {number}" for number in range(16)])


@pytest.mark.parametrize(
    ("given", "tag", "primary"),
    [
        (" FR_ca ", "fr-CA", "fr"),
        ("Français", "fr", "fr"),
        ("German", "de", "de"),
        ("Español-MX", "es-MX", "es"),
        ("ｅｎ", "en", "en"),
        ("zh-hant-tw", "zh-Hant-TW", "zh"),
    ],
)
def test_a_language_tag_is_normalised(given, tag, primary):
    deck = read(lines(), language=given).deck
    assert (deck.language, deck.primary_language) == (tag, primary)


@pytest.mark.parametrize(
    ("content", "tag"),
    [(lines(), "fr"), (repeated("Found in a café", "A fruit"), "en"), (repeated("Thing"), "en")],
    ids=["French", "English", "no clue"],
)
def test_what_is_not_given_is_assumed_aloud(content, tag):
    reading = read_deck(content.encode(), name=" ", language="", letters="")
    deck = reading.deck
    assert (deck.name, deck.language, deck.letters) == ("Custom deck", tag, built_in_letters(tag))
    assert all(told(reading, f"Give `{field}`") for field in ("name", "language", "letters"))


@pytest.mark.parametrize(
    ("texts", "tag"),
    [
        ("Stadt,Land,Fluss,Name,Tier,Beruf,Hobby,Promi,Film,Lied", "de"),
        ("Nombre,Apellido,Ciudad,Animal,Color,Fruta,Cosa,Marca,Profesión", "es"),
        ("Nomi,Cose,Città,Animali,Frutta,Verdura,Film,Marche,Sport", "it"),
        ("Jongensnaam,Dier,Stad,Land,Beroep,Iets rond,Merk,Sport,Eten", "nl"),
        ("Nome,Cor,Cidade,Animal,Profissão,Objeto,Carro,Filme,Coisa", "pt"),
        ("Pays,Ville,Animal,Couleur,Fruit,Sport,Marque,Objet,Plante", "fr"),
        (
            "Państwo,Miasto,Rzeka,Roślina,Zwierzę,Imię,Zawód,Kolor,Rzecz,Potrawa,Napój,Owoc,Ptak",
            "und",
        ),
        ("Gutt,Jente,By,Land,Øy,Fjell,Turistmål,Flyplass,Frukt", "und"),
        ("Haiwan,Negara,Bandar,Makanan,Warna,Buah,Sukan,Pekerjaan,Sungai,Bunga,Lagu,Kereta", "und"),
        ("Town,Country,River,Job,Colour,Fruit,Brand,Film,Plant,Drink,Bird,Tool,Song,Café", "en"),
        ("Alleles,Genes,Osmosis,Eukaryotes,Ribosomes,Lysosomes,Mitosis,Enzymes,Phenotypes", "en"),
    ],
    ids=lambda value: ascii(value[:8]),
)
def test_a_language_is_told_from_single_words_or_left_undetermined(texts, tag):
    assert read(lines(texts.split(",")), language=None).deck.language == tag


def test_a_setting_wins_over_the_files_own_with_a_notice():
    reading = read(document(name="Old", letters="XYZ"), name="New", letters=None)
    assert (reading.deck.name, reading.deck.letters) == ("New", "XYZ")
    assert told(reading, '"New" in place of', '"Old"')


@pytest.mark.parametrize(
    ("given", "letters"),
    [
        ("a, b; c", "ABC"),
        ("a-dR-T", "ABCDRST"),
        ("A-C-E", "ACE"),
        ("ABaB", "AB"),
        ("абв", "АБВ"),
        ("あ、か", "あか"),
    ],
)
def test_letters_are_read_as_people_list_them(given, letters):
    assert read(lines(), letters=given).deck.letters == letters


@pytest.mark.parametrize(
    ("given", "die"),
    [
        ("A, B, IJ", "A B IJ"),
        ("a b c ch ll", "A B C CH LL"),
        ("A-C, Sch", "A B C SCH"),
        ("CH/LL", "CH LL"),
        ("きゃ、か", "きゃ か"),
        ("IJ", "I J"),
        ("ABC, DEF", "A B C D E F"),
        ("AB CD E", "A B C D E"),
        ("ABCD, E, FG", "A B C D E F G"),
        ("A-CRS, T", "A B C R S T"),
    ],
)
def test_r18_a_face_is_several_letters_where_the_faces_are_separated(given, die):
    deck = read(lines(), letters=given).deck
    assert deck.die == tuple(die.split())
    assert bool(deck.faces) == any(len(face) > 1 for face in deck.die)
    assert read_deck(msgspec.json.encode(deck)).deck == deck


def test_r18_faces_are_stored_only_when_one_has_several_letters():
    assert "faces" not in msgspec.to_builtins(read(lines(), letters="A, B").deck)
    assert read(lines(), letters="A, I, IJ").deck.letters == "AI"


def test_r18_the_files_faces_win_over_its_letters_and_a_setting_over_both():
    content = document(letters="XY", faces=["ij"])
    reading = read(content, letters=None)
    assert reading.deck.die == ("IJ",)
    assert told(reading, "letters", "Skipped")
    assert read(content, letters="AB").deck.die == ("A", "B")
    assert "too long" in errors(document(faces=["ABCD"]), letters=None)["letters"]


@pytest.mark.parametrize(
    ("field", "given", "cause"),
    [
        ("language", "Klingon", "not a language tag"),
        ("letters", "AB1?", 'remove "1?"'),
        ("letters", "Z-A", "not a range"),
        ("letters", ",", "at least one"),
        ("letters", "A" * 1000, "at most 200"),
        ("name", "x" * 101, "the limit is 100"),
        ("name", "a\udcff", "surrogate"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_bad_setting_is_refused_by_name(field, given, cause):
    assert cause in errors(lines(), **{field: given})[field]


def test_turkish_keeps_its_two_letters_i():
    assert read(lines(), language="tr", letters="ıi").deck.letters == "Iİ"


def test_another_latin_language_gets_common_letters():
    assert read(repeated("Ein Tier"), language="de", letters=None).deck.letters == "ABDEFGILMNOPRST"


def test_another_alphabet_gets_the_initials_of_its_own_words():
    content = repeated("Домашнее животное", "Большой город", "Любимый фрукт и pizza")
    deck = read_deck(content.encode()).deck
    assert (deck.language, deck.letters) == ("und", "БГДЖЛФ")


def test_a_script_with_no_alphabet_is_asked_for_its_letters():
    content = repeated("好きな食べ物")
    assert "Give `letters`" in errors(content, language="ja", letters=None)["letters"]
    assert read(content, language="ja", letters="あかさ").deck.letters == "あかさ"


@pytest.mark.parametrize(("cards", "short"), [(5, True), (6, False)])
def test_r2_a_deck_too_short_for_five_rounds_says_so(cards, short):
    assert told(read("Fruit\n" * 8 * cards), f"allows {cards - 1} rounds") == short
