"""Reading a deck from a file of any format, as people really save it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from service.games.decks.deck import (
    CARD_SIZE,
    MAX_CARDS,
    MAX_DECK_BYTES,
    MAX_NAME_LENGTH,
    MIN_CARDS,
    Deck,
)
from service.games.decks.decoding import decode, with_plain_line_ends
from service.games.decks.die import default_letters, given_faces, initials
from service.games.decks.draft import Draft, Slot
from service.games.decks.findings import BadDeck, Findings, counted, shown
from service.games.decks.from_json import is_json, read_json
from service.games.decks.from_lines import read_lines
from service.games.decks.from_table import read_table
from service.games.decks.header import find_header
from service.games.decks.language import guess_language, language_tag
from service.games.decks.wording import checked, tidy

__all__ = ["BadDeck", "Reading", "read_deck"]

DEFAULT_NAME = "Custom deck"
_USUAL_ROUNDS = 5
# Each of these would otherwise pass for lines of plain text.
_OTHER_FORMATS = {
    "HTML or XML": re.compile(r"\A\s*+<(?:[?!]|\w++(?:>\s*+<|\s++\w++[=:]))"),
    "TOML": re.compile(r"^\[\[[a-z]++\]\]|^cards *+= *+\[", re.MULTILINE),
    "YAML": re.compile(r"^cards: *+\r?\n *+- ", re.MULTILINE),
}

_CODE_FENCE = re.compile(r"(\s*+)```\w*+(\s.*)```", re.DOTALL)


class Reading(NamedTuple):
    """A deck, and a sentence for each thing that was skipped or assumed in reading it."""

    deck: Deck
    notices: tuple[str, ...]


def read_deck(
    data: bytes, *, name: str | None = None, language: str | None = None, letters: str | None = None
) -> Reading:
    """Read JSON, CSV, TSV or plain text, told apart by the bytes alone, or raise `BadDeck`.

    `name`, `language` and `letters` win over the file's own. A blank one counts as not given.
    """
    findings = Findings()
    if len(data) > MAX_DECK_BYTES:
        findings.refuse("file", f"The file is over the limit of {MAX_DECK_BYTES // 2**20} MiB.")
    language = tidy(language or "")
    hint = language_tag(language, findings).partition("-")[0] if language else None
    draft = _draft(decode(data, hint, findings), findings)
    findings.stop_if_errors()
    _check_card_count(draft.cards, findings)
    slots = [slot for card in draft.cards for slot in card]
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
    cards = tuple(tuple(slot.category for slot in card) for card in draft.cards)
    return Reading(Deck(name, language, initials(die), cards, faces), findings.notices())


def _draft(text: str, findings: Findings) -> Draft:
    if not tidy(text):
        findings.refuse("file", "The file is empty. With curl, send it with --data-binary @FILE.")
    for kind, pattern in _OTHER_FORMATS.items():
        if pattern.search(text):
            findings.refuse("file", f"This is {kind}: send JSON, CSV, TSV or a category a line.")
    if fenced := _CODE_FENCE.fullmatch(text.rstrip()):
        findings.notice("Skipped the lines of ``` around the deck.")
        text = fenced[1] + fenced[2]
    if is_json(text):
        return read_json(text, findings)
    text = with_plain_line_ends(text)
    header = find_header(text) if "\n" in text.strip() else None
    return read_table(text, header, findings) if header else read_lines(text, findings)


def _check_card_count(cards: Sequence[Sequence[Slot]], findings: Findings) -> None:
    has = f"The deck has {counted(len(cards), 'card')}"
    if len(cards) < MIN_CARDS:
        end = f" It ends at {cards[-1][-1].place}." if cards else ""
        findings.refuse(
            "cards",
            f"{has}, and needs at least {MIN_CARDS} ({MIN_CARDS * CARD_SIZE} categories): "
            f"one more than a match has rounds.{end}",
        )
    if len(cards) > MAX_CARDS:
        findings.refuse("cards", f"{has}; the limit is {MAX_CARDS}.")
    # R2: one card is kept for the final.
    if (rounds := len(cards) - 1) < _USUAL_ROUNDS:
        findings.notice(
            f"{has}, which allows {counted(rounds, 'round')} at most: set the match's `rounds`. "
            f"The usual {_USUAL_ROUNDS} rounds need {_USUAL_ROUNDS + 1} cards."
        )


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
