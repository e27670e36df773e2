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
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# Persian and Arabic keyboards give one kaf, yeh or digit different code points.
_ARABIC = str.maketrans("کیڪ۰۱۲۳۴۵۶۷۸۹", "كيك٠١٢٣٤٥٦٧٨٩")
# Outside Arabic itself, a yeh without its dots is the same letter.
_DOTLESS_YEH = str.maketrans("ى", "ي")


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


def spellings(word: str, language: str, revision: int) -> tuple[str, ...]:
    """A word folded, and then as it would be from another keyboard (R18)."""
    folded = fold(word, language)
    if revision < 2:
        return (folded,)
    if not folded.isascii():
        folded = folded.translate(_ARABIC)
        folded = folded if language == "ar" else folded.translate(_DOTLESS_YEH)
    other = folded
    if language == "de":
        other = fold(unicodedata.normalize("NFC", word).lower().translate(_UMLAUTS), language)
    elif language in _DOTLESS_I and folded[:1] == "ı":
        other = "i" + folded[1:]
    return (folded,) if other == folded else (folded, other)


def begins_with(word: str, letter: str, language: str, revision: int) -> bool:
    wanted = spellings(letter, language, revision)
    return bool(wanted[0]) and any(
        s.startswith(wanted) for s in spellings(word, language, revision)
    )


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
