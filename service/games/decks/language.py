"""A deck's language: the tag that its author gave, or a guess from its words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from service.games.decks.deck import MAX_LANGUAGE_LENGTH
from service.games.decks.findings import Findings, shown

UNDETERMINED = "und"
_TAG = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{1,8})*")
_ALIASES = {
    **dict.fromkeys(["eng", "english", "anglais"], "en"),
    **dict.fromkeys(["fra", "fre", "french", "français", "francais"], "fr"),
}
_TELLING_WORDS = {
    "en": re.compile(
        r"\b(?:the|of|to|in|your?|that|with|for|and|at|it|something|things?|what|when|from)\b"
    ),
    "fr": re.compile(
        r"\b(?:une|les|du|des|qui|pour|dans|avec|sur|aux?|et|ce|à|quelque|choses?)\b"
        r"|\b(?:qu|l|d)['’]|[èêçœ]|\bé|é[es]*\b|^un\b",
        re.MULTILINE,
    ),
}


def language_tag(given: str, findings: Findings) -> str:
    """The tag in its usual spelling: "fr-CA" for "FR_ca"."""
    typed = unicodedata.normalize("NFKC", given[: MAX_LANGUAGE_LENGTH + 1])
    primary, *rest = typed.lower().replace("_", "-").split("-")
    primary = _ALIASES.get(primary, primary)
    tag = "-".join([primary, *rest])
    if max(len(given), len(tag)) > MAX_LANGUAGE_LENGTH or not _TAG.fullmatch(tag):
        findings.refuse(
            "language", f'"{shown(given)}" is not a language tag, such as en, fr, de or pt-BR.'
        )
    cased = ({2: part.upper(), 4: part.capitalize()}.get(len(part), part) for part in rest)
    return "-".join([primary, *cased])


def guess_language(texts: Sequence[str], findings: Findings) -> str:
    """English unless the categories show otherwise. The header plays no part: JSON has none."""
    text = "\n".join(texts).lower()
    if main_script(text) != "LATIN":
        findings.notice(
            "No language was given and the script is not Latin, so function words are not "
            "checked. Give `language` to label the deck."
        )
        return UNDETERMINED
    english, french = (len(_TELLING_WORDS[tag].findall(text)) for tag in ("en", "fr"))
    tag, name = ("fr", "French") if french > max(english, len(texts) / 8) else ("en", "English")
    findings.notice(f"No language was given, so {name} was assumed. Give `language` to change it.")
    return tag


def script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def main_script(text: str) -> str:
    """The script of most of the letters, as Unicode names it."""
    scripts: Counter[str] = Counter()
    for character, count in Counter(text).items():
        if character.isalpha():
            scripts[script(character)] += count
    return max(scripts, key=scripts.__getitem__, default="LATIN")
