"""What a Mamie Moule Maki player can do."""

from typing import Annotated, Literal

from msgspec import Meta

from service.games.decks.deck import CARD_SIZE
from service.games.mamie.options import MAX_ROUNDS
from service.games.shapes import NO_NUL, Action, SeatNumber, TypedForm

Answer = Annotated[str, Meta(max_length=200, pattern=NO_NUL)] | None
_Slate = Annotated[tuple[Answer, ...], Meta(min_length=CARD_SIZE, max_length=CARD_SIZE)]
_Changes = dict[Literal["1", "2", "3", "4", "5", "6", "7", "8"], Answer]
Remark = Annotated[str, Meta(max_length=500, pattern=NO_NUL)]
Id = Annotated[str, Meta(max_length=16, pattern=r"^[a-z0-9]+$")]
NamedRound = Annotated[
    Annotated[int, Meta(ge=1, le=MAX_ROUNDS + 1)] | None,
    Meta(description="Name the round, and an action that arrives late is a `stale_action`."),
]


class StartRound(Action, frozen=True, tag="start_round"):
    """The keeper turns the card over, rolls the letter and starts the timer."""

    round: NamedRound = None


class Write(Action, frozen=True, tag="write"):
    """Save the whole slate as a list, or some of it by category number. Null or "" is a blank."""

    typed_forms = (
        TypedForm("slate", Annotated[_Slate, Meta(description="All eight.")], "answers"),
        TypedForm("changes", Annotated[_Changes, Meta(description="By category.")], "answers"),
    )

    answers: _Slate | _Changes
    round: NamedRound = None
    sequence: Annotated[
        Annotated[int, Meta(ge=0, le=2**53 - 1)] | None,
        Meta(description="A rising number. A category keeps the answer with the highest."),
    ] = None


class Lock(Action, frozen=True, tag="lock"):
    """Finish writing. The phase ends once every writer has."""

    round: NamedRound = None


class Challenge(Action, frozen=True, tag="challenge"):
    """Put somebody else's standing entry to a vote, with a reason if you like."""

    entry: Id
    text: Remark | None = None


class Defend(Action, frozen=True, tag="defend"):
    """Speak for your entry while it is being voted on. An empty text lets the vote close."""

    entry: Id
    text: Remark | None = None


class Appeal(Action, frozen=True, tag="appeal"):
    """Put your entry, rejected for its form or as a repeat, to a vote."""

    entry: Id
    text: Remark | None = None


class Merge(Action, frozen=True, tag="merge"):
    """Move that two entries are the same answer."""

    entry: Id
    into: Id


class Split(Action, frozen=True, tag="split"):
    """Move that the spellings in your entry are different answers."""

    entry: Id


class CastVote(Action, frozen=True, tag="vote"):
    """Cast or change a secret ballot: `accept` the entry or, in a merge or a split, the motion."""

    entry: Id
    accept: bool
    vote: Id | None = None


class Pass(Action, frozen=True, tag="pass"):
    """Give up your objections, but not your vote, in one category or in all that are open."""

    round: NamedRound = None
    category: Annotated[int, Meta(ge=1, le=CARD_SIZE)] | None = None


class VoteCreative(Action, frozen=True, tag="vote_creative"):
    """Cast or change a secret ballot for the most creative of the tied finalists."""

    seat: SeatNumber


Objection = Challenge | Appeal | Merge | Split
