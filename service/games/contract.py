"""What a game must provide to be hosted: a pure state machine, and the shapes that it speaks."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, cast

from service.games.chance import Chance
from service.games.decks.deck import Deck
from service.games.pictures import plain
from service.games.pictures.offers import Offer, grouped
from service.games.pictures.scene import AnyScene
from service.games.pictures.svg import Panel
from service.games.shapes import Action, Event, Input, Level, Result, Sandbox, Shape

OptionsT = TypeVar("OptionsT", bound=Input)
SandboxT = TypeVar("SandboxT", bound=Sandbox)
StateT = TypeVar("StateT")

RefusalCode = Literal["not_your_turn", "illegal_action", "stale_action", "limit_reached"]


class IllegalAction(Exception):
    """A well-formed action that the rules refuse. The message names the rule."""

    def __init__(self, message: str, code: RefusalCode = "illegal_action") -> None:
        super().__init__(message)
        self.code: RefusalCode = code


class BadSetup(Exception):
    """Options, seats or a sandbox from which no match can start."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class Setup(Shape, Generic[OptionsT, SandboxT], frozen=True):
    """All that a match starts from, chance aside."""

    options: OptionsT
    seats: int
    bots: tuple[int, ...] = ()
    sandbox: SandboxT | None = None
    deck: Deck | None = None
    """Without its answers, which only bots need."""
    has_bank: bool = False

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.seats) if seat not in self.bots)


class Whisper(NamedTuple):
    """An event that one seat sees whole. Everybody else sees its cover."""

    seat: int
    event: Event
    cover: Event


Happening = Event | Whisper


class Step(NamedTuple, Generic[StateT]):
    state: StateT
    events: Sequence[Happening]


class Question(NamedTuple):
    """Something on the table. It keeps its name, and so its deadline, until it is settled."""

    name: str
    wanted: str
    seats: tuple[int, ...]
    seconds: int | None


class Referral(Shape, frozen=True, array_like=True):
    """A question that an umpire is to rule on."""

    question: str
    entry: str
    umpire: Literal["server", "app"]
    asking: int = 1
    """Rises when something new has been said, and the umpire is asked again."""


class Waiting(NamedTuple):
    questions: tuple[Question, ...]
    stand_ins: tuple[int, ...] = ()
    """People's seats that a bot is to play for now."""
    referrals: tuple[Referral, ...] = ()


class Ruling(Shape, frozen=True):
    """An umpire's answer to a referral."""

    umpire: Literal["server", "app"]
    entry: str
    accept: bool
    question: str | None = None
    """If it is given, the ruling is for no later question on the same entry."""
    text: str | None = None


class Resolving(NamedTuple):
    """Play has stopped until a worker calls `resolve`."""

    for_good: bool = True


class Finished(NamedTuple):
    result: Result


class Abandoned(NamedTuple):
    """The people at the table have all gone quiet."""


Status = Waiting | Resolving | Finished | Abandoned


class EndingAction(NamedTuple):
    """A legal action that would end the match."""

    action: Action
    reason: str
    winners: tuple[int, ...]


class Withheld(NamedTuple):
    """Whose text is to be kept from whom."""

    authors: frozenset[int]
    reader: int | None
    """The seat that may need some of it in order to play. None for a spectator, or the past."""
    earlier: Mapping[int, int] = {}
    """Seats whose hidden author has left, each with the last `stage` in which they could write."""

    def covers(self, seat: int, stage: int) -> bool:
        return seat in self.authors or stage <= self.earlier.get(seat, -1)


class Shapes(NamedTuple):
    """A game's types. `name` prefixes the ones that the contract derives from them."""

    name: str
    options: type[Input]
    sandbox: type[Sandbox]
    state: type[Shape]
    view: type[Shape]
    result: type[Result]
    actions: tuple[type[Action], ...]
    events: tuple[type[Event], ...]


class Mode(Shape, frozen=True):
    """A way to play a game."""

    id: str
    description: str
    min_seats: int
    max_seats: int


class Game(ABC, Generic[OptionsT, SandboxT, StateT]):
    """The rules of one game. No method changes its arguments, `chance` aside."""

    id: ClassVar[str]
    title: ClassVar[str]
    modes: ClassVar[tuple[Mode, ...]]
    shapes: ClassVar[Shapes]
    pictured_events: ClassVar[int] = 0
    """How many of the latest events its pictures need in their scene."""
    ladder: ClassVar[Mapping[Level, int]] = {}
    """Its bots' measured ratings, weakest first, if it has more levels than every game has."""
    has_reviews: ClassVar[bool] = False

    def deck_id(self, options: OptionsT) -> str | None:
        """The deck that the host must put in the setup."""
        return None

    def gives_hints(self, options: OptionsT) -> bool:
        return False

    def gives_host_controls(self, options: OptionsT) -> bool:
        """Whether the host may make another seat resign, and abort the match."""
        return False

    def has_answers_to(self, category: str, language: str) -> bool:
        """Whether its bots can play a category that an uploaded deck gives no answers to."""
        return False

    def needs_bank(self, options: OptionsT) -> bool:
        """Whether a worker needs the deck's answers even at a table with no bot."""
        return False

    @property
    def pools(self) -> tuple[str, ...]:
        """The names under which its ratings are kept apart."""
        return (self.id,)

    def pool(self, options: OptionsT) -> str:
        """The pool of a match with these settled options."""
        return self.id

    def for_rated_match(self, options: OptionsT) -> OptionsT:
        """The options with no help for anybody, and a forfeit for whoever stays away."""
        return options

    def for_paired_match(self, options: OptionsT) -> OptionsT:
        """The options for a casual match between strangers: a forfeit for whoever stays away."""
        return self.for_rated_match(options)

    def for_new_match(self, options: OptionsT) -> OptionsT:
        """The options to store for a new match: a game whose rules have changed adds a revision."""
        return options

    def stored_format(self, options: OptionsT) -> int:
        """The oldest stored format whose releases can play a match with these options."""
        return 1

    @abstractmethod
    def settle(self, setup: Setup[OptionsT, SandboxT]) -> OptionsT:
        """The options with every default filled in. Raises BadSetup."""

    @abstractmethod
    def reseat(self, options: OptionsT, kept: Sequence[int]) -> OptionsT:
        """The options for a table that starts with only these of its seats."""

    @abstractmethod
    def rotate(self, options: OptionsT, state: StateT) -> OptionsT:
        """The options for a rematch: the next seat goes first."""

    @abstractmethod
    def start(self, setup: Setup[OptionsT, SandboxT], chance: Chance) -> Step[StateT]:
        """Open the match, from settled options."""

    @abstractmethod
    def apply(self, state: StateT, seat: int, action: Action, chance: Chance) -> Step[StateT]:
        """Take an action, `Resign` included. Raises IllegalAction."""

    @abstractmethod
    def expire(self, state: StateT, question: str, chance: Chance) -> Step[StateT]:
        """Time ran out on this question, which must then leave the table."""

    @abstractmethod
    def resolve(self, state: StateT, chance: Chance) -> Step[StateT]:
        """Settle a ranking or a tie. Only a worker calls it."""

    @abstractmethod
    def status(self, state: StateT) -> Status: ...

    @abstractmethod
    def view(self, state: StateT, seat: int | None, deadlines: Mapping[str, str]) -> Shape:
        """What a seat, or a spectator, may see. `deadlines` are by question."""

    @abstractmethod
    def legal_actions(self, state: StateT, seat: int) -> Sequence[Action]: ...

    def ending_actions(self, state: StateT, legal: Sequence[Action]) -> Sequence[EndingAction]:
        """Those of a seat's legal actions that are sure to end the match."""
        return ()

    def explained(self, state: StateT, result: Any) -> Result:
        """The result with whatever the final state can add to it, and need not be stored."""
        return cast(Result, result)

    def ranks(self, result: Any, seats: int) -> tuple[int, ...]:
        """Each seat's place, from 1. By default the winners tie, and so do the rest."""
        return tuple(1 if s in result.winners else len(result.winners) + 1 for s in range(seats))

    def rule(self, state: StateT, ruling: Ruling) -> Step[StateT]:
        """Take an umpire's ruling. Raises IllegalAction."""
        raise IllegalAction("This game has no umpire.")

    def with_bots(self, state: StateT, bots: tuple[int, ...]) -> StateT:
        """The state once a latecomer has come or gone, and these seats are the bots'."""
        return state

    def stage(self, state: StateT) -> int:
        """A rising number, such as the round, by which a piece of text can be dated."""
        return 0

    def withheld_view(self, state: StateT, view: Any, withheld: Withheld) -> Shape:
        """A view without what some seats wrote. A game in which players write must give it."""
        return cast(Shape, view)

    def withheld_event(
        self, state: StateT | None, event: dict[str, Any], withheld: Withheld
    ) -> dict[str, Any]:
        """The same for an event, as plain data. `state` is the present one, if it is known."""
        return event

    def caption(self, scene: AnyScene) -> str:
        """For both pictures: what an active match waits for, or how a finished one was won."""
        return plain.caption(scene)

    def text(self, scene: AnyScene) -> Sequence[str]:
        """The lines that show the table in a terminal."""
        return plain.text(scene)

    def offers(self, scene: AnyScene) -> Iterable[Offer]:
        """The scene's actions, as the text ends with them."""
        return grouped(scene.actions)

    def panels(self, scene: AnyScene) -> Iterable[Panel]:
        """The table as the SVG shows it, from top to bottom."""
        return plain.panels(scene)


AnyGame = Game[Any, Any, Any]
AnySetup = Setup[Any, Any]
