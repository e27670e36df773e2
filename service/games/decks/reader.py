"""Reading a deck from a file of any format, as people really save it."""

from collections.abc import Sequence
from typing import NamedTuple

from service.games.decks.dealing import deal
from service.games.decks.deck import MAX_DECK_BYTES, MAX_NAME_LENGTH, Deck
from service.games.decks.die import default_letters, given_faces, initials
from service.games.decks.draft import Draft, Slot
from service.games.decks.findings import BadDeck, Findings, shown
from service.games.decks.formats import read_draft
from service.games.decks.language import guess_language
from service.games.decks.language_tags import language_tag
from service.games.decks.wording import checked, tidy

__all__ = ["BadDeck", "Reading", "read_deck"]

DEFAULT_NAME = "Custom deck"


class Reading(NamedTuple):
    """A deck, and a sentence for each thing that was skipped or assumed in reading it."""

    deck: Deck
    notices: tuple[str, ...]


def read_deck(
    data: bytes, *, name: str | None = None, language: str | None = None, letters: str | None = None
) -> Reading:
    """Read a file of any format that lists categories, or raise `BadDeck`.

    `name`, `language` and `letters` win over the file's own. A blank one counts as not given.
    """
    findings = Findings()
    if len(data) > MAX_DECK_BYTES:
        findings.refuse("file", f"The file is over the limit of {MAX_DECK_BYTES // 2**20} MiB.")
    language = tidy(language or "")
    hint = language_tag(language, findings).partition("-")[0] if language else None
    draft = read_draft(data, hint, findings)
    findings.stop_if_errors()
    dealt = deal(draft.lists, findings)
    slots = [slot for each in draft.lists for slot in each]
    _notice_repeats_and_gaps(slots, findings)
    texts = [slot.category.text for slot in slots]

    if name := _chosen("name", name, draft.name, findings):
        name = checked(name, "name", MAX_NAME_LENGTH, "name", findings)
    else:
        name = DEFAULT_NAME
        findings.notice(f'No name was given, so the deck is "{name}". Give `name` to change it.')
    if language := _chosen("language", language, draft.language, findings):
        language = language_tag(language, findings)
    else:
        language = guess_language(texts, findings)
    primary = language.partition("-")[0]
    die = _die(letters, draft, primary, findings) or default_letters(primary, texts, findings)
    faces = tuple(die) if any(len(face) > 1 for face in die) else ()

    findings.stop_if_errors()
    cards = tuple(tuple(slot.category for slot in card) for card in dealt)
    return Reading(Deck(name, language, initials(die), cards, faces), findings.notices())


def _notice_repeats_and_gaps(slots: Sequence[Slot], findings: Findings) -> None:
    has_bank = any(slot.category.answers for slot in slots)
    seen: set[str] = set()
    for place, category, _ in slots:
        if (text := category.text.casefold()) in seen:
            findings.notice("Kept, though the deck already has this category.", place)
        seen.add(text)
        if has_bank and not category.answers:
            findings.notice("With no answers, bots will leave this category blank.", place)


def _die(given: str | None, draft: Draft, language: str, findings: Findings) -> Sequence[str]:
    """The faces that the upload or its file gives, if either does."""
    if draft.faces and not tidy(given or ""):
        faces = given_faces(draft.faces, language, findings)
        if tidy(draft.letters or "") not in ("", initials(faces)):
            findings.notice("Skipped, since `faces` gives the die.", "letters")
        return faces
    letters = _chosen("letters", given, ", ".join(draft.faces) or draft.letters, findings)
    return given_faces(letters, language, findings) if letters else ()


def _chosen(field: str, given: str | None, own: str | None, findings: Findings) -> str:
    given, own = tidy(given or ""), tidy(own or "")
    if given and own and given != own:
        findings.notice(f'Used "{shown(given)}" in place of the file\'s "{shown(own)}".', field)
    return given or own
