"""Dealing lists of any length into cards of 8, leaving no category out."""

from collections.abc import Sequence

from service.games.decks.deck import CARD_SIZE, MAX_CARDS, MIN_CARDS
from service.games.decks.draft import Lists, Slot
from service.games.decks.findings import Findings, counted, listed, shown

_USUAL_ROUNDS = 5


def deal(lists: Lists, findings: Findings) -> Lists:
    """Make cards. A list of 8 stays one card; the others are dealt in order, and filled up."""
    lists = [each for each in lists if each]
    slots = [slot for each in lists for slot in each]
    _check_card_count(slots, findings)
    if len(lists) == 1 and not len(slots) % CARD_SIZE:
        return [slots[start : start + CARD_SIZE] for start in range(0, len(slots), CARD_SIZE)]
    uneven = [each for each in lists if len(each) != CARD_SIZE]
    if len(lists) > 1 and uneven:
        sizes = [f"{len(each)} from {each[0].place}" for each in uneven]
        findings.notice(
            f"A card holds {CARD_SIZE} categories, so lists of another length were dealt again, "
            f"in order: {listed(sizes)}."
        )
    dealt = _dealt([slot for each in uneven for slot in each])
    cards = [each for each in lists if len(each) == CARD_SIZE] + dealt
    order = {id(slot): position for position, slot in enumerate(slots)}
    cards.sort(key=lambda card: order[id(card[0])])
    if added := [slot for card in dealt for slot in _fill(card, slots)]:
        texts = listed([f'"{shown(slot.category.text)}"' for slot in added])
        findings.notice(
            f"{len(slots)} categories were dealt into {len(cards)} cards of {CARD_SIZE}, filled up "
            f"with {len(added)} from other cards: {texts}. Add {len(added)} to repeat none."
        )
    return cards


def _dealt(slots: Sequence[Slot]) -> Lists:
    """Deal in order, but pass a category on to a later card if this one has it already."""
    cards: Lists = [[] for _ in range(0, len(slots), CARD_SIZE)]
    with_room = list(cards)
    for slot in slots:
        nearest = enumerate(with_room[:CARD_SIZE])
        index = next((index for index, card in nearest if not _holds(card, slot)), 0)
        with_room[index].append(slot)
        if len(with_room[index]) == CARD_SIZE:
            del with_room[index]
    return cards


def _fill(card: list[Slot], slots: Sequence[Slot]) -> list[Slot]:
    """Fill up a card from all over the deck, so that no one card is much like it."""
    size = len(card)
    if size < CARD_SIZE:
        spread = slots[:: len(slots) // (CARD_SIZE - size)]
        for slot in (*spread, *slots):
            if len(card) < CARD_SIZE and not _holds(card, slot):
                card.append(slot)
        card.extend(slots[: CARD_SIZE - len(card)])
    return card[size:]


def _holds(card: Sequence[Slot], slot: Slot) -> bool:
    text = slot.category.text.casefold()
    return any(each.category.text.casefold() == text for each in card)


def _check_card_count(slots: Sequence[Slot], findings: Findings) -> None:
    count = -(-len(slots) // CARD_SIZE)
    has = f"The deck has {counted(count, 'card')}"
    if count < MIN_CARDS:
        end = f" It ends at {slots[-1].place}." if slots else ""
        findings.refuse(
            "cards",
            f"{has}, and needs at least {MIN_CARDS}: one more than a match has rounds. With "
            f"{counted(len(slots), 'category', 'categories')} it allows no round: add "
            f"{(MIN_CARDS - 1) * CARD_SIZE + 1 - len(slots)} or more.{end}",
        )
    if count > MAX_CARDS:
        findings.refuse("cards", f"{has}; the limit is {MAX_CARDS}.")
    # R2: one card is kept for the final.
    if (rounds := count - 1) < _USUAL_ROUNDS:
        findings.notice(
            f"{has}, which allows {counted(rounds, 'round')} at most: set the match's `rounds`. "
            f"The usual {_USUAL_ROUNDS} rounds need {_USUAL_ROUNDS + 1} cards."
        )
