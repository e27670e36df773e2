"""What a deck is, and how large one may be."""

from typing import Annotated

from msgspec import Meta, Struct, structs

CARD_SIZE = 8
# R2: a card is never played twice, and even a match of one round may go to a final.
MIN_CARDS = 2
MAX_CARDS = 1000
MAX_DECK_BYTES = 2 * 1024 * 1024
MAX_NAME_LENGTH = 100
MAX_LANGUAGE_LENGTH = 35
MAX_LETTERS = 200
MAX_FACE_LENGTH = 3
MAX_CATEGORY_LENGTH = 200
MAX_ANSWER_LENGTH = 100
MAX_ANSWERS = 2000

Name = Annotated[
    str, Meta(min_length=1, max_length=MAX_NAME_LENGTH, description="What players call the deck.")
]
Language = Annotated[
    str,
    Meta(
        min_length=2,
        max_length=MAX_LANGUAGE_LENGTH,
        description="A language tag (BCP 47). Function words are checked in English and French.",
        examples=["en", "fr-CA"],
    ),
]
Letters = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=MAX_LETTERS,
        description="The faces of the die, one character each.",
        examples=["ABCDEFGHILMNOPRSTW"],
    ),
]
Faces = Annotated[
    tuple[Annotated[str, Meta(min_length=1, max_length=MAX_FACE_LENGTH)], ...],
    Meta(
        max_length=MAX_LETTERS,
        description="Every face of the die, if one has several letters. `letters` then holds "
        "only the letters that they begin with.",
        examples=[["A", "B", "IJ"]],
    ),
]
CategoryText = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=MAX_CATEGORY_LENGTH,
        description="What the players are asked for.",
        examples=["Found in a desk drawer"],
    ),
]
Answer = Annotated[str, Meta(min_length=1, max_length=MAX_ANSWER_LENGTH)]


class Category(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One line of a card."""

    text: CategoryText
    answers: Annotated[
        tuple[Answer, ...],
        Meta(
            max_length=MAX_ANSWERS,
            description="The bots' bank: answers that fit, the most obvious first for each letter.",
        ),
    ] = ()


Card = Annotated[tuple[Category, ...], Meta(min_length=CARD_SIZE, max_length=CARD_SIZE)]


class Deck(Struct, frozen=True, omit_defaults=True):
    """Numbered cards of 8 categories, with their language and the letters on the die."""

    name: Name
    language: Language
    letters: Letters
    cards: Annotated[tuple[Card, ...], Meta(description="The cards in order, numbered from 1.")]
    faces: Faces = ()

    @property
    def die(self) -> tuple[str, ...]:
        """The faces of the die, whether each is one letter or several."""
        return self.faces or tuple(self.letters)

    @property
    def primary_language(self) -> str:
        """The language without its script or region: "fr" for "fr-CA"."""
        return self.language.partition("-")[0]

    @property
    def has_bank(self) -> bool:
        """Whether any category has answers for bots to write from."""
        return any(category.answers for card in self.cards for category in card)

    def without_answers(self) -> "Deck":
        """The deck as anyone but its owner may see it."""
        cards = tuple(tuple(Category(category.text) for category in card) for card in self.cards)
        return structs.replace(self, cards=cards)


class DeckUpload(Struct, frozen=True, forbid_unknown_fields=True):
    """A deck as JSON. A category is its text, or an object that adds the bots' answers.

    Give `cards` or, from a typed client, `typed_cards`. A blank `name`, `language` or `letters`
    counts as not given. JSON in another shape is read as any other file is, with notices.
    """

    cards: Annotated[
        tuple[
            Annotated[
                tuple[CategoryText | Category, ...],
                Meta(min_length=CARD_SIZE, max_length=CARD_SIZE),
            ],
            ...,
        ],
        Meta(
            min_length=MIN_CARDS,
            max_length=MAX_CARDS,
            description="A match needs one more card than it has rounds.",
        ),
    ] = ()
    typed_cards: Annotated[
        tuple[Card, ...],
        Meta(
            min_length=MIN_CARDS,
            max_length=MAX_CARDS,
            description="The same as `cards`, with every category an object. It wins over `cards`.",
        ),
    ] = ()
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)] | None = None
    language: Annotated[str, Meta(max_length=MAX_LANGUAGE_LENGTH)] | None = None
    letters: Annotated[str, Meta(max_length=MAX_LETTERS)] | None = None
    faces: Faces | None = None
    id: Annotated[
        str | None, Meta(description="Skipped, so that a deck read back can be uploaded again.")
    ] = None
