"""All that a picture is drawn from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from service.games.pictures.lettering import cells, clipped, listed
from service.games.shapes import Action, Input, Result, Shape

OptionsT = TypeVar("OptionsT", bound=Input)
ViewT = TypeVar("ViewT", bound=Shape)
ResultT = TypeVar("ResultT", bound=Result)

_NAME_CELLS = 24


class Sitter(NamedTuple):
    name: str | None
    bot: bool = False
    open: bool = False
    resigned: bool = False
    invited: bool = False


@dataclass(frozen=True)
class Scene(Generic[OptionsT, ViewT, ResultT]):
    """A caller's view of a match, and the latest events as that caller is shown them."""

    match_id: str
    status: str
    version: int
    you: int | None
    seats: Sequence[Sitter]
    waiting_for: Sequence[int]
    deadline: str | None
    now: str
    options: OptionsT
    state: ViewT
    """None until the match starts. A game is not asked to picture that."""
    actions: Sequence[Action]
    result: ResultT | None
    abort_reason: str | None
    join_code: str | None
    events: Sequence[Mapping[str, Any]]
    goal: str = ""
    """In a puzzle, a sentence on how the attempt stands."""

    @cached_property
    def names(self) -> list[str]:
        """By seat, harmless and short. A name that is erased or invisible gives way to a number."""
        names = (clipped(seat.name or "", _NAME_CELLS) for seat in self.seats)
        shown = [name if cells(name) else f"Seat {seat}" for seat, name in enumerate(names)]
        # Long names may differ only in the part that was clipped.
        return [
            clipped(f"{seat}. {name}", _NAME_CELLS) if shown.count(name) > 1 else name
            for seat, name in enumerate(shown)
        ]

    def named(self, seats: Iterable[int]) -> str:
        return listed([self.names[seat] for seat in seats])

    def badges(self, seat: int) -> list[str]:
        sitter = self.seats[seat]
        holds = {
            "winner": self.won(seat),
            "you": seat == self.you,
            "bot": sitter.bot,
            "resigned": sitter.resigned,
            "invited": sitter.invited,
        }
        return [badge for badge, held in holds.items() if held]

    def won(self, seat: int) -> bool:
        return self.result is not None and seat in self.result.winners

    def time_until(self, deadline: str) -> str:
        left = datetime.fromisoformat(deadline) - datetime.fromisoformat(self.now)
        minutes, seconds = divmod(max(0, round(left.total_seconds())), 60)
        hours, minutes = divmod(minutes, 60)
        if hours:
            return f"{hours} h {minutes} min"
        return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"


AnyScene = Scene[Any, Any, Any]
