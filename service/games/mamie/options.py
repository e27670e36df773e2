"""How a Mamie Moule Maki match may be set up."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from service.games import unicode
from service.games.contract import BadSetup, Setup
from service.games.decks.deck import CARD_SIZE, MAX_CARDS, MAX_CATEGORY_LENGTH
from service.games.mamie.answers.word_lists import LATEST
from service.games.seating import FIRST_FORMS, First, check_first
from service.games.shapes import MAX_SEATS, NO_NUL, Input, Sandbox, Seconds, TypedForm

MAX_ROUNDS = 10

_Letter = Annotated[str, Meta(min_length=1, max_length=4)]
_Letters = Annotated[tuple[_Letter, ...], Meta(max_length=MAX_ROUNDS + 1)]
_Category = Annotated[str, Meta(min_length=1, max_length=MAX_CATEGORY_LENGTH, pattern=NO_NUL)]
_Card = Annotated[tuple[_Category, ...], Meta(min_length=CARD_SIZE, max_length=CARD_SIZE)]

# Release 1.0 lacks these. A match of its making leaves them out, and so is stored as it was.
_LATER_DEFAULTS: dict[str, Any] = {
    "rules_revision": LATEST,
    "umpire": "none",
    "repeat_letters": True,
    "forfeit_after": None,
    "host_controls": False,
    "hearing": False,
}


def _later(name: str, description: str) -> Meta:
    return Meta(description=description, extra_json_schema={"default": _LATER_DEFAULTS[name]})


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
    umpire: Annotated[
        Literal["none", "server", "app"] | UnsetType,
        _later("umpire", "Who decides a vote that has fewer than two impartial judges."),
    ] = UNSET
    hearing: Annotated[
        bool | UnsetType,
        _later("hearing", "A defence asks the judges who have voted to vote again."),
    ] = UNSET
    repeat_letters: Annotated[
        bool | UnsetType,
        _later("repeat_letters", "If false, no letter comes again until every face has come."),
    ] = UNSET
    forfeit_after: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | UnsetType | None,
        _later("forfeit_after", "A person who does nothing for this many rounds in a row resigns."),
    ] = UNSET
    host_controls: Annotated[
        bool | UnsetType,
        _later("host_controls", "The host may make another seat resign, and abort the match."),
    ] = UNSET
    people_start: Annotated[
        bool | UnsetType,
        Meta(
            description="A person starts any round that a bot keeps, after reading the scores.",
            extra_json_schema={"default": False},
        ),
    ] = UNSET
    rules_revision: Annotated[
        Annotated[int, Meta(ge=1, le=LATEST)] | UnsetType,
        _later("rules_revision", "1 is release 1.0's rules. A view that lacks it has those too."),
    ] = UNSET

    @property
    def revision(self) -> int:
        return self.rules_revision or 1

    @property
    def suit_first_release(self) -> bool:
        return all(getattr(self, name) is UNSET for name in (*_LATER_DEFAULTS, "people_start"))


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
        return tuple("".join(map(unicode.upper, face)) for face in composed)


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
            "seats",
            "Bots write from a deck's answer bank, and this deck has no `answers`, nor any "
            "category that Parlour has answers to.",
        )
    for letter in sandbox.faces:
        is_one = len(letter) == 1 and unicode.is_letter(letter)
        if not (is_one or letter in setup.deck.faces):
            raise BadSetup("sandbox.letters", f"{letter!r} is not one letter.")
    size = len(setup.deck.cards)
    if max(options.avoid_cards, default=0) > size:
        raise BadSetup("options.avoid_cards", f"This deck's cards are numbered from 1 to {size}.")
    available = len(dealable_cards(setup)) + len(sandbox.cards)
    if available <= options.rounds:
        raise BadSetup(
            "options.avoid_cards" if options.avoid_cards else "options.rounds",
            f"{options.rounds} round(s) and a final need {options.rounds + 1} cards (R2), and "
            f"{available} can be dealt. {_what_to_do(available)}",
        )
    if options.suit_first_release:
        return options
    unset = {k: v for k, v in _LATER_DEFAULTS.items() if getattr(options, k) is UNSET}
    return replace(options, **unset | {"rules_revision": options.revision})


def _what_to_do(cards: int) -> str:
    if cards < 2:
        return "Play with more cards."
    return f"That allows {cards - 1} round(s): set `rounds` to it, or play with more cards."
