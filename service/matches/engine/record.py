"""A match, as it is stored."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from service.games.contract import AnyGame, Referral, Setup, Withheld
from service.games.decks.deck import Deck
from service.games.registry import GAMES
from service.games.shapes import MAX_SEATS, Input, Level, Sandbox

OptionsT = TypeVar("OptionsT", bound=Input)
SandboxT = TypeVar("SandboxT", bound=Sandbox)
StateT = TypeVar("StateT")

Status = Literal["waiting", "active", "resolving", "finished", "aborted"]
AbortReason = Literal["by_app", "abandoned", "by_host"]
OutReason = Literal["resigned", "timeout", "removed"]
RematchRule = Literal["any", "all", "off"]
JoinRule = Literal["anyone", "app"]


class Seat(Struct, frozen=True, omit_defaults=True):
    """A person, a bot, or neither while it is open."""

    guest: int | None = None
    bot: Level | None = None
    resigned: bool = False
    invitation: Literal["pending", "accepted"] | None = None
    label: int | None = None
    """Where the record keeps the name of this seat's bot. It stays if seats are renumbered."""
    displaced: Level | None = None
    """The bot from which a latecomer took the seat."""
    out: OutReason | None = None
    """Why it is `resigned`. Release 1.0 did not note that."""

    @property
    def invited(self) -> bool:
        return self.invitation == "pending"

    @property
    def open(self) -> bool:
        return self.guest is None and self.bot is None


class OpenQuestion(Struct, frozen=True, array_like=True):
    """Something that the table waits for, with when it was asked and when it is due."""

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
    questions: tuple[OpenQuestion, ...] = ()
    stand_ins: tuple[int, ...] = ()
    advanced: int = 0
    """How far a sandbox's clock has been moved."""
    credited: int = 0
    """The end of the last outage that was given back."""
    admin_commands: int = field(default=0, name="chores")
    """The number of joins, hints, new tokens and clock moves so far."""
    abort_reason: AbortReason | None = None
    rematch: str | None = None
    asked: OptionsT | None = None
    """The options with no defaults, if they have been changed since the origin."""
    first_guest: int = MAX_SEATS
    """Those who join are numbered from here. A rematch's guests may hold high numbers already."""
    bot_played_for: tuple[int, ...] | None = None
    """None if release 1.0, which kept no count, has had a part in the match."""
    referrals: tuple[Referral, ...] = ()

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
        """The seat of the person seated longest: the inviter, the invited, then who joined."""
        people = [
            (seat.guest >= self.first_guest, seat.invitation is not None, seat.guest, number)
            for number, seat in enumerate(self.seats)
            if seat.guest is not None and not (seat.invited or seat.resigned)
        ]
        return min(people)[-1] if people else None

    def seat_of(self, guest: int | None) -> int | None:
        if guest is not None:
            for number, seat in enumerate(self.seats):
                if seat.guest == guest:
                    return number
        return None


class Guest(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A person in a match. Guests are not in the log, so erasing one rewrites no history."""

    name: str | None
    player_id: str | None
    token: str
    """The digest of the seat's token."""
    handle: str | None = None

    def erased(self) -> "Guest":
        return Guest(None, None, self.token)


class Departure(Struct, frozen=True, array_like=True):
    """A moment in a match, as its game dates text and as its log does."""

    stage: int
    version: int


class Attempt(Struct, frozen=True, omit_defaults=True):
    """The puzzle that a match was made from."""

    id: str
    turns: int
    lost_at: int | None = None
    """The version at which the win stopped being forced."""


class Terms(Struct, frozen=True, omit_defaults=True):
    """What an app has laid down for a match, besides the game's options. A rematch keeps them."""

    metadata: dict[str, str] = {}
    rematch: RematchRule = "any"
    joins: JoinRule = "anyone"
    late_joins: bool = False
    expires_in: int | None = None
    secret_seed: bool = False
    bot_names: dict[int, str] = {}
    """By the `label` of their seats."""
    hidden_guests: frozenset[int] = frozenset()
    hidden_until: dict[int, Departure] = {}
    """By seat: when a hidden latecomer left it. What is written there later is somebody else's."""
    rated: bool = False
    keep: bool = False
    """Whether it outlives Redis, in the archive. A rated match does."""
    chat: bool = False
    paired: bool = False
    """Whether a seek or a tournament brought its people together."""
    puzzle: Attempt | None = None


NO_TERMS = Terms()


class MatchRecord(Struct, Generic[OptionsT, StateT], frozen=True, omit_defaults=True):
    """A match as it is now: its table, and all that the log does not hold."""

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
    listeners: dict[str, str] = {}
    """The task kinds that must hear of its end or its removal, each with its trigger."""
    replay_cost: int = 0
    """The microseconds that its commands have taken since its last checkpoint."""
    terms: Terms = NO_TERMS
    edits: int = 0
    """The number of changes so far to its names, options, code, metadata and hidden seats."""
    ended_tokens: dict[str, str] = {}
    """Why each of the latest stopped working, by the start of its digest."""
    ended: int | None = None
    """When it ended, on Redis's clock. It is noted only for the tasks that hear of that."""
    players_chose: bool = False
    """Whether the people of a rated match came together without the app's choosing them."""
    tournament: str | None = None

    @property
    def hidden(self) -> frozenset[int]:
        """The seats whose present holder is hidden, or whose bot follows a hidden latecomer."""
        guests, left = self.terms.hidden_guests, self.terms.hidden_until
        seats = enumerate(self.table.seats if guests or left else ())
        return frozenset(n for n, seat in seats if seat.guest in guests or (seat.bot and n in left))

    def withheld_from(self, reader: int | None) -> Withheld | None:
        """Return whose text is kept from a seat or a spectator, if anybody's is."""
        guests, left = self.terms.hidden_guests, self.terms.hidden_until
        if not (guests or left):
            return None
        authors = frozenset(n for n, seat in enumerate(self.table.seats) if seat.guest in guests)
        earlier = {seat: departure.stage for seat, departure in left.items()}
        return Withheld(authors - {reader}, reader, earlier) if authors or left else None

    def with_seat_hidden_so_far(self, seat: int) -> "AnyMatch":
        now = Departure(self.rules.stage(self.table.state), self.table.version)
        terms = replace(self.terms, hidden_until=self.terms.hidden_until | {seat: now})
        return replace(self, terms=terms)

    @property
    def seat_for_a_latecomer(self) -> int | None:
        """A bot's seat, but not one that still holds a hidden latecomer's drafts."""
        table, left = self.table, self.terms.hidden_until
        if not (self.terms.late_joins and table.status in ("active", "resolving")):
            return None
        stage = self.rules.stage(table.state)
        free = (n for n, seat in enumerate(table.seats) if seat.bot and not seat.resigned)
        return next((n for n in free if n not in left or left[n].stage < stage), None)

    @property
    def takes_joins(self) -> bool:
        """Whether its code is in use: in the lobby, or in play if latecomers are let in."""
        return self.table.status == "waiting" or (self.terms.late_joins and not self.table.over)

    @property
    def has_host_controls(self) -> bool:
        return self.rules.gives_host_controls(self.table.options)

    @property
    def must_start_by(self) -> int | None:
        """On the match's own clock."""
        seconds = self.terms.expires_in if self.table.status == "waiting" else None
        return seconds and self.created + 1000 * seconds

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    def time(self, now: int) -> int:
        """Return the time on the match's own clock, which never runs back."""
        base = self.created if self.clock == "manual" else now
        return max(base + self.table.advanced, self.table.at)

    @property
    def next_deadline(self) -> int | None:
        """When the next deadline passes by itself, on Redis's clock."""
        deadline = None if self.clock == "manual" else self.table.deadline
        return None if deadline is None else deadline - self.table.advanced

    @property
    def player_ids(self) -> list[str]:
        return [guest.player_id for guest in self.guests.values() if guest.player_id]

    def guest_of(self, player_id: str) -> int | None:
        return next((n for n, each in self.guests.items() if each.player_id == player_id), None)

    def without_player(self, player_id: str) -> "AnyMatch":
        """Return the record with a player erased, for a match whose log can take no more."""
        guests = {n: g.erased() if g.player_id == player_id else g for n, g in self.guests.items()}
        return replace(self, guests=guests)

    def guest_in(self, seat: int) -> Guest | None:
        number = self.table.seats[seat].guest
        return None if number is None else self.guests.get(number)


class LaterDeck(Struct, frozen=True):
    """A deck that a change of options named. One that is shared is stored without its cards."""

    cards: Deck | None
    has_bank: bool
    shared: bool = False


class Origin(Struct, Generic[OptionsT, SandboxT], frozen=True, omit_defaults=True):
    """What a match was created from. Its options are as they were asked, with no defaults."""

    setup: Setup[OptionsT, SandboxT]
    seats: tuple[Seat, ...]
    shared_deck: str | None = None
    """The id of a deck too large to copy. The origin is then stored without its cards."""
    later_decks: dict[str, LaterDeck] = {}
    """By id. This is the one part that can grow after the match is created."""


AnyTable = Table[Any, Any]
AnyMatch = MatchRecord[Any, Any]
AnyOrigin = Origin[Any, Any]
