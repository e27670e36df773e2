"""All that the clients were told, and all that was done to the service. The checker reads it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tests.faults.meeting import Met


class Answer(NamedTuple):
    """The last answer to an action, after any retries. A refusal has no version."""

    seat: int
    action: dict
    status: int
    version: int | None


class Fault(NamedTuple):
    """From when it struck until its victim was back, in seconds since 1970."""

    kind: str
    start: float
    end: float


@dataclass
class Played:
    id: str
    game: str
    bots: list[int]
    webhook_types: list[str]
    answers: list[Answer] = field(default_factory=list)
    streamed: list[dict] = field(default_factory=list)
    """What seat 0's stream brought."""
    seat_events: list[dict] = field(default_factory=list)
    """What seat 0 reads once the match is over."""
    public_events: list[dict] = field(default_factory=list)
    export: dict | None = None
    player_ids: list[str] = field(default_factory=list)
    """By seat, if it is rated."""

    @property
    def owed_to_webhook(self):
        wanted = self.webhook_types
        return [each for each in self.public_events if each["type"] in wanted or "*" in wanted]


@dataclass
class Ledger:
    matches: list[Played] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    delivered: dict[str, list[dict]] = field(default_factory=dict)
    """By match, the events that the webhook receiver got, repeats and all."""
    players: dict[str, dict] = field(default_factory=dict)
    """By id, each player's export once the run is over."""
    met: Met = field(default_factory=Met)
    rebuilt: int = 0
    """How many ratings a rebuild then changed."""
    retries: list[str] = field(default_factory=list)
    """Why each request or stream had to be sent again."""
    recorded: dict[str, float] = field(default_factory=dict)
    """By match, when the database recorded its result."""
    mishaps: list[str] = field(default_factory=list)
    """What no fault excuses: a 500, a match that stalls, a fault that could not be dealt."""
