"""What happens in Mamie Moule Maki."""

from service.games.mamie.state import Note, Verdict, VoteKind
from service.games.shapes import Event, Shape


class RoundOpened(Event, frozen=True, tag="round_opened"):
    """A card was dealt face down."""

    round: int
    final: bool
    keeper: int
    writers: tuple[int, ...]


class RoundStarted(Event, frozen=True, tag="round_started"):
    """The card was turned over and the letter rolled. `seat` is null if the server did it."""

    round: int
    seat: int | None
    card: int | None
    letter: str
    categories: tuple[str, ...]


class SlateSaved(Event, frozen=True, tag="slate_saved"):
    """A seat wrote. It alone sees `answers`: the categories that changed, by number."""

    seat: int
    answers: dict[str, str | None] | None


class SlateLocked(Event, frozen=True, tag="slate_locked"):
    """A seat finished writing."""

    seat: int


class RevealedEntry(Shape, frozen=True):
    """An entry as its category opens."""

    id: str
    text: str
    authors: tuple[int, ...]
    note: Note | None


class CategoryOpened(Event, frozen=True, tag="category_opened"):
    """A category's answers were shown."""

    round: int
    category: int
    entries: tuple[RevealedEntry, ...]


class VoteOpened(Event, frozen=True, tag="vote_opened"):
    """A seat challenged, appealed, or moved to merge or to split."""

    vote: str
    kind: VoteKind
    entry: str
    into: str | None
    seat: int
    text: str | None


class Defended(Event, frozen=True, tag="defended"):
    """An author spoke for their entry."""

    vote: str
    entry: str
    seat: int
    text: str


class BallotCast(Event, frozen=True, tag="ballot_cast"):
    """A judge voted. That judge alone sees `accept`."""

    vote: str
    seat: int
    accept: bool | None


class VoteClosed(Event, frozen=True, tag="vote_closed"):
    """A vote was counted. `accepted` is said of the entry or, in a merge or a split, the motion."""

    vote: str
    kind: VoteKind
    entry: str
    into: str | None
    accepted: bool
    ayes: tuple[int, ...]
    noes: tuple[int, ...]


class UmpireRuled(Event, frozen=True, tag="umpire_ruled"):
    """The umpire gave its ruling. One against an entry waits for an author's say, or the time."""

    vote: str
    entry: str
    umpire: str
    accept: bool
    text: str | None


class EntrySplit(Event, frozen=True, tag="entry_split"):
    """Each spelling of an entry became an entry of its own. The first keeps its id."""

    entry: str
    entries: tuple[RevealedEntry, ...]


class Forfeited(Event, frozen=True, tag="forfeited"):
    """A person did nothing for `forfeit_after` rounds in a row, and so resigns."""

    seat: int


class Passed(Event, frozen=True, tag="passed"):
    """A seat gave up its objections in these categories."""

    seat: int
    categories: tuple[int, ...]


class ObjectionsEnded(Event, frozen=True, tag="objections_ended"):
    """The time for objections ran out. Open votes go on."""

    categories: tuple[int, ...]


class CategoryClosed(Event, frozen=True, tag="category_closed"):
    """A category was scored."""

    round: int
    category: int
    verdicts: tuple[Verdict, ...]


class RoundClosed(Event, frozen=True, tag="round_closed"):
    """A round was scored. `points` are by seat."""

    round: int
    points: tuple[int, ...]
    winners: tuple[int, ...]


class CreativityOpened(Event, frozen=True, tag="creativity_opened"):
    """The final was tied, and everybody else votes for the most creative."""

    candidates: tuple[int, ...]


class CreativeBallotCast(Event, frozen=True, tag="creative_ballot_cast"):
    """A seat voted on creativity. It alone sees `candidate`."""

    seat: int
    candidate: int | None


ALL = (
    RoundOpened,
    RoundStarted,
    SlateSaved,
    SlateLocked,
    CategoryOpened,
    VoteOpened,
    Defended,
    BallotCast,
    VoteClosed,
    Passed,
    ObjectionsEnded,
    CategoryClosed,
    RoundClosed,
    CreativityOpened,
    CreativeBallotCast,
    UmpireRuled,
    EntrySplit,
    Forfeited,
)
