"""Which differences between letters the game ignores: case, accents and ligatures (R9, R11).

A mark is an accent in one language and makes a letter in another: a Swede's Ä is no A, a German's
is. Outside the scripts named here a mark is always part of the spelling, as a Devanagari vowel is.
"""

import unicodedata
from functools import lru_cache

from service.games import unicode

_OWN_LETTERS = {
    "az": "çğıöşü",
    "be": "ё",
    "cs": "čřšž",
    "eo": "ĉĝĥĵŝŭ",
    "et": "šžõäöü",
    "fo": "áðíóúýæø",
    "hu": "öőüű",
    "is": "áðéíóúýþæö",
    "lt": "čšž",
    "lv": "čģķļņšž",
    "mt": "ċġħż",
    "pl": "ąćęłńóśźż",
    "ro": "ăâîșț",
    "sk": "äčôšž",
    "sl": "čšž",
    "sq": "çë",
    "tr": "çğıöşü",
    "vi": "ăâđêôơư",
    **dict.fromkeys(("es", "eu", "fil", "gl"), "ñ"),
    **dict.fromkeys(("bs", "hr", "sr"), "čćđšž"),
    **dict.fromkeys(("da", "nb", "nn", "no"), "æøå"),
    **dict.fromkeys(("fi", "sv"), "åäö"),
}
_CYRILLIC_LETTERS = "йїўѓќӣӯ"
_DOTLESS_I = ("az", "tr")
_TONAL = ("vi", "yo")
_ACCENTED_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC", "HEBREW", "ARABIC", "DIGIT")
# Unicode decomposes none of these.
_SPELT_OUT = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h"}
_SPELT_OUT["ı"] = "i"
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# Older keyboards give Romanian a cedilla for its comma.
_ROMANIAN = str.maketrans("şţ", "șț")


def fold(text: str, language: str) -> str:
    """The letters and digits of a text in lower case, without accents or ligatures."""
    return _fold(unicode.masked(text), language)


@lru_cache(maxsize=4096)
def _fold(text: str, language: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    if language in _DOTLESS_I:
        text = text.replace("I", "ı").replace("İ", "i")
    text = text.casefold()
    if text.isascii():
        return "".join(filter(str.isalnum, text))
    text = text.translate(_ROMANIAN if language == "ro" else _HIRAGANA)
    clusters: list[str] = []
    for char in unicodedata.normalize("NFD", text):
        if char.isalnum():
            clusters.append(char)
        elif clusters and unicodedata.category(char)[0] == "M":
            clusters[-1] += char
    return "".join(_fold_letter(cluster[0], cluster[1:], language) for cluster in clusters)


def capital(letter: str, language: str) -> str:
    """A folded letter as it would stand on the die."""
    if letter == "i" and language in _DOTLESS_I:
        return "İ"
    return unicode.upper(letter)


def _fold_letter(base: str, marks: str, language: str) -> str:
    if not unicodedata.name(base, "").startswith(_ACCENTED_SCRIPTS):
        # Left decomposed, so that が is found under か and 강 under ㄱ, as in a dictionary.
        return base + marks
    own = _OWN_LETTERS.get(language, "") + _CYRILLIC_LETTERS
    letter = base if base in own else _SPELT_OUT.get(base, base)
    for mark in marks:
        marked = unicodedata.normalize("NFC", base + mark)
        if marked in own:
            letter, marks = marked, marks.replace(mark, "")
            break
    return letter + marks if language in _TONAL else letter
