"""Guessing a deck's language and script from its categories."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

from service.games.decks.built_in import built_in_decks
from service.games.decks.findings import Findings

UNDETERMINED = "und"
_NAMES = {
    "en": "English",
    "fr": "French",
    "de": "German",
    "es": "Spanish",
    "it": "Italian",
    "nl": "Dutch",
    "pt": "Portuguese",
    "sv": "Swedish",
}
# Function words, the commonest one-word categories, and spellings that few other languages share.
_TELLING = {
    "en": r"\b(?:the|of|to|in|your?|that|with|for|and|at|it|something|things?|what|when|from)\b",
    "fr": r"\b(?:une|les|du|des|qui|pour|dans|avec|sur|aux?|et|ce|à|quelque|choses?|pays|villes?"
    r"|couleurs?|animaux|objets?|marques?|fleurs?|metiers?|prenoms?)\b"
    r"|\b(?:qu|l|d)['’]|[èêçœ]|\bé|é[es]*\b|^un\b",
    "de": r"\b(?:eine?[mnrs]?|etwas|der|das|dem|und|oder|im|zum|zur|mit|auf|aus|für|beim?|dinge"
    r"|stadt|fluss|beruf|tiere?|pflanze|farbe|marke|essen)\b|ß|[äöü]\w*(?:ch|nk|rz|nd)|\wung\b",
    "es": r"\b(?:el|los|las|del|algo|cosas?|y|nombres?|ciudad(?:es)?|colores|comidas?|animales"
    r"|apellidos?|países|frutas?)\b|ñ|ción\b|[¿¡]",
    "it": r"\b(?:il|gli|di|che|della|nel|nella|qualcosa|cose|nomi|città|animali|frutta|colori"
    r"|mestieri|fiori)\b|zion[ei]\b",
    "nl": r"\b(?:een|het|iets|dingen|voor|uit|bij|dieren?|beroep|kleur|\w*naam)\b|ij[dfklmnsz]",
    "pt": r"\b(?:uma?|coisas?|em|cidades?|cor|cores|animais|nomes)\b|ão\b|ões\b",
    "sv": r"\b(?:och|ett|som|något|saker|vad|på|av|städer|länder|djur|yrken?|\w*namn)\b|å",
}
_PATTERNS = {tag: re.compile(pattern, re.MULTILINE) for tag, pattern in _TELLING.items()}
# English borrows é, as in café, but few other letters.
_FOREIGN_LETTER = re.compile(r"^.*?[ß-èê-öø-ž]", re.MULTILINE)
_STEM = re.compile(r"\b[^\W\d_]{4}[^\W\d_]?")
_FEWEST_STEMS = 12


def guess_language(texts: Sequence[str], findings: Findings) -> str:
    """English unless the categories show otherwise. The header plays no part: JSON has none."""
    text = "\n".join(texts).lower()
    tag = _latin_language(text, len(texts)) if main_script(text) == "LATIN" else UNDETERMINED
    if tag == UNDETERMINED:
        findings.notice(
            "No language was given and none could be told, so function words are not checked. "
            "Give `language` to label the deck."
        )
    else:
        findings.notice(
            f"No language was given, so {_NAMES[tag]} was assumed. Give `language` to change it."
        )
    return tag


def _latin_language(text: str, count: int) -> str:
    signs = {tag: len(pattern.findall(text)) for tag, pattern in _PATTERNS.items()}
    best = max(signs, key=signs.__getitem__)
    if best != "en" and signs[best] > count / 8:
        return best
    if len(_FOREIGN_LETTER.findall(text)) > max(signs["en"], count / 8):
        return best if best != "en" and signs[best] > 1 else UNDETERMINED
    stems = set(_STEM.findall(text))
    if len(stems) < _FEWEST_STEMS or (best == "en" and signs["en"] > count / 8):
        return "en"
    # With few telling words, the vocabulary decides. Plurals speak for English that is technical.
    english, french = (len(stems & _stems_of(tag)) / len(stems) for tag in ("en", "fr"))
    if french > max(english + 0.2, 0.5):
        return "fr"
    plurals = len(re.findall(r"[^aiou]s$", text, re.MULTILINE))
    if english > 0.35 or plurals > count / 4:
        return "en"
    return best if best != "en" and signs[best] > 1 else UNDETERMINED


@cache
def _stems_of(deck_id: str) -> frozenset[str]:
    """The starts of the words in a built-in deck, which stand in for a dictionary."""
    cards = built_in_decks()[deck_id].cards
    texts = (text for card in cards for each in card for text in (each.text, *each.answers))
    return frozenset(_STEM.findall(" ".join(texts).lower()))


def script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def main_script(text: str) -> str:
    """The script of most of the letters, as Unicode names it."""
    scripts: Counter[str] = Counter()
    for character, count in Counter(text).items():
        if character.isalpha():
            scripts[script(character)] += count
    return max(scripts, key=scripts.__getitem__, default="LATIN")
