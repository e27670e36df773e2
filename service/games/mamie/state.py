"""A match of Mamie Moule Maki, secrets and all. `view.py` decides who sees what."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from service.games.contract import Ruling
from service.games.decks.deck import CARD_SIZE
from service.games.mamie.options import MamieOptions
from service.games.sealed import Sealed
from service.games.shapes import Result, Shape

Phase = Literal["ready", "inspiration", "deliberation", "creativity", "over"]
Note = Literal["wrong_letter", "repeated", "surname", "form"]
VoteKind = Literal["challenge", "appeal", "merge", "split"]
Grounds = Literal[
    "unchallenged", "challenge_failed", "appeal_won",
    "challenge_upheld", "appeal_lost", "wrong_letter", "repeated", "form",
]  # fmt: skip
Reason = Literal["most_rounds", "final", "creativity", "shared", "resignation"]
Scoring = Literal["unique", "shared", "rejected"]
Answers = tuple[str | None, ...]


class Card(Shape, frozen=True):
    number: int | None
    categories: tuple[str, ...]


class Slate(Shape, frozen=True, omit_defaults=True):
    answers: Answers = (None,) * CARD_SIZE
    sequences: dict[int, int] | None = None
    locked: bool = False


class Defence(Shape, frozen=True):
    """An author's say."""

    seat: int
    text: str


class ClosedVote(Shape, frozen=True):
    """A vote that has been counted: what was said in it, and how it went."""

    id: str
    kind: Annotated[str, Meta(description="`challenge`, `appeal`, `merge` or `split`.")]
    entry: str
    into: str | None
    opened_by: int
    text: Annotated[str | None, Meta(description="The reason for the challenge or the appeal.")]
    defences: tuple[Defence, ...]
    accepted: Annotated[bool, Meta(description="Said of the entry, or of a motion.")]
    ayes: tuple[int, ...]
    noes: tuple[int, ...]
    umpire: Annotated[str | None, Meta(description="`server` or `app`, if an umpire ruled.")]
    umpire_text: Annotated[str | None, Meta(description="The umpire's reason.")]


ClosedVotes = Annotated[
    tuple[ClosedVote, ...] | UnsetType,
    Meta(description="Its challenge or appeal, and its latest motions. From rules revision 2."),
]


class Entry(Shape, frozen=True, omit_defaults=True):
    id: str
    text: str
    authors: tuple[int, ...]
    status: Literal["standing", "accepted", "rejected"] = "standing"
    grounds: Grounds = "unchallenged"
    note: Note | None = None
    appellants: tuple[int, ...] = ()
    merged: tuple[str, ...] = ()
    closed_votes: tuple[ClosedVote, ...] = ()
    split_moved: bool = False
    apart_from: tuple[int, ...] = ()
    """The authors from whose spellings it was split, and with whom it is not shared (R16)."""


class Vote(Shape, frozen=True, omit_defaults=True):
    id: str
    kind: VoteKind
    entry: str
    into: str | None
    opened_by: int
    text: str | None
    defences: dict[int, str]
    ballots: dict[int, bool]
    heard: tuple[str, ...] = ()
    """The entries that have had a defence with text, where one is heard (R15, R20)."""
    asked_again: tuple[int, ...] = ()
    ruling: Ruling | None = None
    ruling_stands: bool = False
    """False until the umpire has ruled, and while it is asked again."""
    overdue: bool = False
    """Its deadline has come, and it waits only for the server's ruling."""

    @property
    def is_motion(self) -> bool:
        return self.kind in ("merge", "split")


class Hearing(Shape, frozen=True, omit_defaults=True):
    """One open category."""

    round: int
    category: int
    entries: tuple[Entry, ...]
    votes: tuple[Vote, ...] = ()
    votes_opened: int = 0
    moved: tuple[tuple[str, ...], ...] = ()
    passed: tuple[int, ...] = ()

    def entry(self, entry_id: str) -> Entry:
        return next(entry for entry in self.entries if entry.id == entry_id)

    def vote_on(self, entry_id: str) -> Vote | None:
        return next((vote for vote in self.votes if entry_id in (vote.entry, vote.into)), None)


class Verdict(Shape, frozen=True):
    """What became of an entry, and why. A blank has no entry, and scores nothing."""

    entry: str
    category: int
    text: str
    authors: tuple[int, ...]
    status: Literal["accepted", "rejected"]
    note: Note | None
    reason: Grounds
    points: Annotated[int, Meta(description="For each author.")]
    scoring: Scoring
    explanation: Annotated[
        str, Meta(description="For players: in French with a French deck, else in English.")
    ]
    texts: Annotated[
        Answers | UnsetType,
        Meta(description="What each author typed, merged answers too. From rules revision 2."),
    ] = UNSET
    closed_votes: ClosedVotes = UNSET


class FinishedRound(Shape, frozen=True):
    """A round that has been scored. `slates` and `points` are by seat."""

    round: int
    final: bool
    keeper: int
    card: Annotated[int | None, Meta(description="Its number, as `avoid_cards` takes it.")]
    letter: str
    categories: tuple[str, ...]
    slates: tuple[Answers | None, ...]
    verdicts: tuple[Verdict, ...]
    points: tuple[int, ...]
    winners: tuple[int, ...]


class Revisions(Shape, frozen=True, array_like=True):
    count: int = 0
    characters: int = 0


class Round(Shape, frozen=True, omit_defaults=True):
    number: int
    keeper: int
    card: Card
    slates: dict[int, Slate]
    """One for each writer."""
    points: tuple[int, ...]
    revisions: dict[int, Revisions]
    letter: str | None = None
    hearings: tuple[Hearing, ...] = ()
    objecting: bool = False
    verdicts: tuple[Verdict, ...] = ()
    attended: bool = False
    acted: tuple[int, ...] = ()
    """The people who have done something in it. Kept only with `forfeit_after`."""

    def texts(self, entry: Entry, category: int) -> Answers:
        """What each of an entry's authors typed."""
        return tuple(self.slates[seat].answers[category - 1] for seat in entry.authors)


class Creativity(Shape, frozen=True):
    candidates: tuple[int, ...]
    ballots: dict[int, int]


class MamieStanding(Shape, frozen=True):
    """A seat's record. `round_wins` and `points` leave the final out."""

    seat: int
    round_wins: int
    points: int
    final_points: int | None
    creativity_votes: int | None
    resigned: bool


class MamieResult(Result, frozen=True):
    """How a Mamie Moule Maki match ended."""

    reason: Reason
    standings: Annotated[tuple[MamieStanding, ...], Meta(description="Best first.")]


class State(Shape, frozen=True, omit_defaults=True):
    options: MamieOptions
    seats: int
    people: tuple[int, ...]
    language: str
    die: str
    first: int
    round: Round
    phase: Phase
    round_wins: tuple[int, ...]
    """By seat. The final does not count."""
    cards: tuple[Card, ...] = ()
    """Face down, for the rounds to come."""
    scripted_letters: tuple[str, ...] = ()
    sealed_rounds: bytes = b""
    resigned: tuple[int, ...] = ()
    silent_rounds: int = 0
    creativity: Creativity | None = None
    resolving: bool = False
    result: MamieResult | None = None
    faces: tuple[str, ...] = ()
    """In place of `die`, if a face has several letters."""
    rolled: tuple[str, ...] = ()
    """The faces that have come since they last all had. Kept only without `repeat_letters`."""
    absences: dict[int, int] = field(default_factory=dict)
    """By seat: the rounds in a row in which a person has done nothing."""

    @property
    def revision(self) -> int:
        return self.options.revision

    @property
    def final(self) -> bool:
        return self.round.number > self.options.rounds

    @property
    def players(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in self.resigned]

    @property
    def writers(self) -> list[int]:
        return [seat for seat in self.round.slates if seat not in self.resigned]

    @property
    def judges(self) -> list[int]:
        """Those who do not write or, where everybody does, everybody (R12)."""
        players = self.players
        return [seat for seat in players if seat not in self.round.slates] or players

    @property
    def rounds(self) -> Sealed[FinishedRound]:
        return Sealed(FinishedRound, self.sealed_rounds)
