"""What a bot is given, and what it must provide."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from service.games.contract import Referral, Ruling
from service.games.decks.deck import Deck
from service.games.shapes import Action, Level

OptionsT = TypeVar("OptionsT")
ViewT = TypeVar("ViewT")


class Sight(NamedTuple, Generic[OptionsT, ViewT]):
    """A seat's view: the same that a person in that seat would get, and never the seed."""

    seat: int
    options: OptionsT
    state: ViewT
    legal_actions: Sequence[Action]
    resigned: tuple[int, ...] = ()
    deck: Deck | None = None
    """The whole deck, with its answer banks, in a game that has one."""


class Effort(NamedTuple):
    level: Level
    dice: int
    """Seeds the bot's own randomness. 63 bits, fixed for one seat of one match."""
    seconds: float | None = None
    """The most that it may think. With None it does a fixed amount of work, and so repeats."""


class Bot(ABC, Generic[OptionsT, ViewT]):
    def warm(self) -> None:
        """Load or compile what the first decision would otherwise wait for."""

    @abstractmethod
    def choose(self, sight: Sight[OptionsT, ViewT], effort: Effort) -> Action:
        """One action. Called again for as long as the table waits for this seat."""

    def rank(self, sight: Sight[OptionsT, ViewT], effort: Effort) -> list[tuple[Action, float]]:
        """Every legal action with its win chance, best first. Only for a game that gives hints."""
        raise NotImplementedError

    def rule(self, state: ViewT, deck: Deck | None, referral: Referral) -> Ruling:
        """Decide a question as the umpire, from a spectator's view. Only if the game has one."""
        raise NotImplementedError
