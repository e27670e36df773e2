"""How a Mamie Moule Maki match may be set up."""

from typing import Annotated, Literal

from msgspec import Meta

from service.games import unicode
from service.games.contract import BadSetup, Setup
from service.games.decks.deck import CARD_SIZE, MAX_CARDS, MAX_CATEGORY_LENGTH
from service.games.seating import FIRST_FORMS, First, check_first
from service.games.shapes import MAX_SEATS, NO_NUL, Input, Sandbox, Seconds, TypedForm

MAX_ROUNDS = 10

_Letter = Annotated[str, Meta(min_length=1, max_length=4)]
_Letters = Annotated[tuple[_Letter, ...], Meta(max_length=MAX_ROUNDS + 1)]
_Category = Annotated[str, Meta(min_length=1, max_length=MAX_CATEGORY_LENGTH, pattern=NO_NUL)]
_Card = Annotated[tuple[_Category, ...], Meta(min_length=CARD_SIZE, max_length=CARD_SIZE)]


class MamieOptions(Input, frozen=True):
    """Mamie Moule Maki's options. A view shows them with the defaults filled in."""

    typed_forms = FIRST_FORMS

    deck: Annotated[
        str, Meta(max_length=64, description="`en`, `fr`, or the id of one of your app's decks.")
    ] = "en"
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 5
    first: Annotated[First, Meta(description='The first keeper: a seat, or "random".')] = 0
    ready_seconds: Annotated[Seconds, Meta(description="For the keeper to start a round.")] = 30
    write_seconds: Annotated[Seconds, Meta(description="For writing.")] = 120
    challenge_seconds: Annotated[Seconds, Meta(description="For objections.")] = 30
    vote_seconds: Annotated[Seconds, Meta(description="For each vote.")] = 30
    deliberation: Annotated[
        Literal["by_category", "all_at_once"],
        Meta(description="Open the categories one at a time, or all eight together."),
    ] = "by_category"
    avoid_cards: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=MAX_CARDS)], ...],
        Meta(max_length=MAX_CARDS, description="The numbers of cards not to deal."),
    ] = ()


class MamieSandbox(Sandbox, frozen=True):
    """Fixes a Mamie Moule Maki match, for integration tests."""

    typed_forms = (
        TypedForm("letter_list", Annotated[_Letters, Meta(description="One a round.")], "letters"),
    )

    letters: Annotated[
        _Letters | Annotated[str, Meta(max_length=MAX_ROUNDS + 1)],
        Meta(description="The letter of each round, in order. Then the die takes over."),
    ] = ()
    cards: Annotated[
        tuple[_Card, ...],
        Meta(
            max_length=MAX_ROUNDS + 1,
            description="The 8 categories of each round, in order. Then the deck takes over.",
        ),
    ] = ()

    @property
    def faces(self) -> tuple[str, ...]:
        letters, compose = self.letters, unicode.composed
        composed = compose(letters) if isinstance(letters, str) else map(compose, letters)
        return tuple(map(unicode.upper, composed))


MamieSetup = Setup[MamieOptions, MamieSandbox]


def dealable_cards(setup: MamieSetup) -> list[int]:
    assert setup.deck
    avoided = set(setup.options.avoid_cards)
    return [number for number in range(1, len(setup.deck.cards) + 1) if number not in avoided]


def settle(setup: MamieSetup) -> MamieOptions:
    options, sandbox = setup.options, setup.sandbox or MamieSandbox()
    assert setup.deck
    if not 2 <= setup.seats <= MAX_SEATS:
        raise BadSetup("seats", f"Mamie Moule Maki takes 2 to {MAX_SEATS} seats (R1).")
    check_first(options.first, setup.seats)
    if setup.bots and not setup.has_bank:
        raise BadSetup(
            "seats", "Bots write from a deck's answer bank, and this deck has no `answers`."
        )
    for letter in sandbox.faces:
        if len(letter) != 1 or not unicode.is_letter(letter):
            raise BadSetup("sandbox.letters", f"{letter!r} is not one letter.")
    size = len(setup.deck.cards)
    if max(options.avoid_cards, default=0) > size:
        raise BadSetup("options.avoid_cards", f"This deck's cards are numbered from 1 to {size}.")
    available = len(dealable_cards(setup)) + len(sandbox.cards)
    if available <= options.rounds:
        raise BadSetup(
            "options.avoid_cards" if options.avoid_cards else "options.rounds",
            f"{options.rounds} round(s) and a final need {options.rounds + 1} cards (R2), and "
            f"{available} can be dealt. Play fewer rounds, or with more cards.",
        )
    return options
