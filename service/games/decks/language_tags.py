"""Languages as people name them: in a setting, or over the translations in a file."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import pycountry

from service.games.decks.deck import MAX_LANGUAGE_LENGTH
from service.games.decks.findings import Findings, listed, shown

_TAG = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{1,8})*")
_MOST_TRANSLATIONS = 30
# pycountry has the English names. These are the languages' own, and some French ones.
_ALIASES = {
    name: tag
    for tag, names in {
        "en": "eng english anglais",
        "fr": "fra fre french français francais",
        "de": "deutsch allemand",
        "es": "español espanol castellano espagnol",
        "it": "italiano italien",
        "nl": "nederlands néerlandais",
        "pt": "português portugues portugais",
        "sv": "svenska",
        "pl": "polski",
        "ru": "русский",
        "el": "greek ελληνικά",
    }.items()
    for name in names.split()
}


def language_tag(given: str, findings: Findings) -> str:
    """The tag in its usual spelling: "fr-CA" for "FR_ca", and "de" for "German"."""
    typed = unicodedata.normalize("NFKC", given[: MAX_LANGUAGE_LENGTH + 1])
    primary, *rest = typed.lower().replace("_", "-").split("-")
    primary = _ALIASES.get(primary, primary)
    if not _TAG.fullmatch(primary):
        primary = _known_languages().get(primary, primary)
    tag = "-".join([primary, *rest])
    if max(len(given), len(tag)) > MAX_LANGUAGE_LENGTH or not _TAG.fullmatch(tag):
        findings.refuse(
            "language", f'"{shown(given)}" is not a language tag, such as en, fr, de or pt-BR.'
        )
    cased = ({2: part.upper(), 4: part.capitalize()}.get(len(part), part) for part in rest)
    return "-".join([primary, *cased])


def chosen_translation(names: Sequence[str], wanted: str | None, findings: Findings) -> int | None:
    """If the names are all languages, the position of the one to read: `wanted`, or the first."""
    if not 1 < len(names) <= _MOST_TRANSLATIONS:
        return None
    primaries = [re.sub(r"[-_][a-z]{2}$", "", name.lower()) for name in names]
    # Loading pycountry's table takes a tenth of a second, so a common language must be there.
    if not any(name in _ALIASES or name in _ALIASES.values() for name in primaries):
        return None
    tags = [_ALIASES.get(name) or _known_languages().get(name) for name in primaries]
    if None in tags or len(set(tags)) == 1:
        return None
    chosen = tags.index(wanted) if wanted in tags else 0
    findings.notice(
        f'The file has translations ({listed(names)}), and "{names[chosen]}" was read. '
        "Give `language` to choose another."
    )
    return chosen


@cache
def _known_languages() -> dict[str, str]:
    """The two-letter tag of each language that has one, by that tag and by its English name."""
    tagged = [each for each in pycountry.languages if hasattr(each, "alpha_2")]
    names = {each.name.lower().partition(" (")[0]: each.alpha_2 for each in tagged}
    # As a field's name, "id" is never Indonesian.
    return names | {each.alpha_2: each.alpha_2 for each in tagged if each.alpha_2 != "id"}
