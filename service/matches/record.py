"""A match, as it is stored."""

from functools import cache
from typing import Any, Generic, Literal, TypeVar, cast

from msgspec import Struct

from service.games.contract import AnyGame, Setup
from service.games.registry import GAMES
from service.games.shapes import Input, Level, Sandbox

OptionsT = TypeVar("OptionsT", bound=Input)
SandboxT = TypeVar("SandboxT", bound=Sandbox)
StateT = TypeVar("StateT")

Status = Literal["waiting", "active", "resolving", "finished", "aborted"]
AbortReason = Literal["by_app", "abandoned"]


class Seat(Struct, frozen=True, omit_defaults=True):
    """A person, a bot, or neither while it is open."""

    guest: int | None = None
    bot: Level | None = None
    resigned: bool = False

    @property
    def open(self) -> bool:
        return self.guest is None and self.bot is None


class Asked(Struct, frozen=True, array_like=True):
    """A question on the table, stamped with its times."""

    name: str
    wanted: str
    seats: tuple[int, ...]
    since: int
    due: int | None


class Table(Struct, Generic[OptionsT, StateT], frozen=True, omit_defaults=True):
    """The part of a match that its origin and its log rebuild. Its times are on its own clock."""

    version: int
    at: int
    status: Status
    options: OptionsT
    seats: tuple[Seat, ...]
    state: StateT | None = None
    rolls: int = 0
    questions: tuple[Asked, ...] = ()
    stand_ins: tuple[int, ...] = ()
    advanced: int = 0
    """How far a sandbox's clock has been moved."""
    credited: int = 0
    """The end of the last outage that was given back."""
    chores: int = 0
    """Commands that were not play."""
    abort_reason: AbortReason | None = None
    rematch: str | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "aborted")

    @property
    def waiting_for(self) -> list[int]:
        return sorted({seat for question in self.questions for seat in question.seats})

    @property
    def deadline(self) -> int | None:
        return min((each.due for each in self.questions if each.due is not None), default=None)

    @property
    def bots_to_play(self) -> list[int]:
        return [s for s in self.waiting_for if self.seats[s].bot or s in self.stand_ins]

    @property
    def host(self) -> int | None:
        """The seat of the person who has been seated longest."""
        guests = (seat.guest for seat in self.seats if seat.guest is not None)
        return self.seat_of(min(guests, default=None))

    def seat_of(self, guest: int | None) -> int | None:
        if guest is not None:
            for number, seat in enumerate(self.seats):
                if seat.guest == guest:
                    return number
        return None


class Guest(Struct, frozen=True, array_like=True):
    """A person. Kept out of the log, so that erasing one rewrites no history."""

    name: str | None
    player_id: str | None
    token: str
    """Its digest."""


class Match(Struct, Generic[OptionsT, StateT], frozen=True, omit_defaults=True):
    id: str
    app: str
    game: str
    created: int
    touched: int
    """When it last changed, on Redis's clock."""
    seed: str
    guests: dict[int, Guest]
    table: Table[OptionsT, StateT]
    ticket_key: bytes
    private: bool = False
    listed: bool = False
    clock: Literal["real", "manual"] | None = None
    """None outside a sandbox."""
    seeded: bool = False
    code: str | None = None
    receipt: str | None = None
    """The name of its creation's receipt, which is removed with it."""
    rematch_of: str | None = None

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    def time(self, now: int) -> int:
        """The time on the match's own clock, which never runs back."""
        base = self.created if self.clock == "manual" else now
        return max(base + self.table.advanced, self.table.at)

    @property
    def alarm(self) -> int | None:
        """When the next deadline passes by itself, on Redis's clock."""
        deadline = None if self.clock == "manual" else self.table.deadline
        return None if deadline is None else deadline - self.table.advanced

    def guest_in(self, seat: int) -> Guest | None:
        number = self.table.seats[seat].guest
        return None if number is None else self.guests.get(number)


class Origin(Struct, Generic[OptionsT, SandboxT], frozen=True):
    """What a match was created from. Its options are as they were asked, with no defaults."""

    setup: Setup[OptionsT, SandboxT]
    seats: tuple[Seat, ...]


AnyTable = Table[Any, Any]
AnyMatch = Match[Any, Any]
AnyOrigin = Origin[Any, Any]


@cache
def match_shape(game: str) -> type[AnyMatch]:
    shapes = GAMES[game].shapes
    return cast(type[AnyMatch], cast(Any, Match)[shapes.options, shapes.state])


@cache
def origin_shape(game: str) -> type[AnyOrigin]:
    shapes = GAMES[game].shapes
    return cast(type[AnyOrigin], cast(Any, Origin)[shapes.options, shapes.sandbox])
