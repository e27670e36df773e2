"""What a player is told as it happens, in any of their matches.

A notice is published and never stored. One that is missed is worked out again, in `following.py`.
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from service import times
from service.auth.credentials import player_key
from service.games.shapes import Shape, Time
from service.matches import indexes
from service.matches.engine.record import AnyMatch, OpenQuestion
from service.matches.transaction import Transaction
from service.storage import keys, signals
from service.storage.commit import Commit
from service.storage.formats import Codec
from service.storage.store import Store


class PlayerEvent(Shape, frozen=True):
    """Something that a player should know. A field that does not apply to its type is null."""

    id: Annotated[
        int,
        Meta(
            description="Its time, in milliseconds. Two events may share one.",
            extra_json_schema={"format": "int64"},
        ),
    ]
    type: Annotated[
        str,
        Meta(
            description="`your_turn`, `invited`, `match_started`, `match_ended`, `result`, "
            "`seek_ended`, `tournament_round`, `tournament_ended` or `chat`. "
            "Later releases may add more."
        ),
    ]
    match_id: str | None
    game: str
    seat: int | None
    version: int | None = None
    wanted: str | None = None
    deadline: Time | None = None
    rank: int | None = None
    rating_change: int | None = None
    seek_id: str | None = None
    tournament_id: str | None = None
    status: Annotated[str | None, Meta(description="The seek's, or the tournament's.")] = None
    round: int | None = None
    message_id: int | None = None


Addressed = tuple[str, PlayerEvent]
"""A notice, with the id of its player."""

NOTICE = Codec(PlayerEvent)


def channels(store: Store, app: str, player_id: str) -> set[str]:
    """On a cluster a commit can publish only in its own shard, so there is a channel in each."""
    return {_channel(store, shard, app, player_id) for shard in keys.SHARDS}


def _channel(store: Store, shard: str, app: str, player_id: str) -> str:
    return signals.channel(store, shard, f"player:{player_key(app, player_id)}")


def add(commit: Commit, store: Store, app: str, player_id: str, notice: PlayerEvent) -> None:
    channel = _channel(store, commit.shard, app, player_id)
    commit.publish(channel, NOTICE.pack(notice), store.clustered)


def send(store: Store, app: str, player_id: str, notice: PlayerEvent) -> None:
    add(commit := Commit(keys.shard_for(player_id)), store, app, player_id, notice)
    store.execute(commit.call())


def about(match: AnyMatch, kind: str, seat: int, asked: OpenQuestion | None = None) -> PlayerEvent:
    question = (asked.wanted, times.shown_if_any(asked.due)) if asked else (None, None)
    return PlayerEvent(
        match.touched, kind, match.id, match.game, seat, match.table.version, *question
    )


def on_commit(txn: Transaction) -> None:
    match = txn.match
    for seat, notice in _caused(txn.before, match) if match.player_ids else ():
        if (guest := match.guest_in(seat)) and guest.player_id:
            add(txn.writes, txn.runtime.store, match.app, guest.player_id, notice)


def _caused(before: AnyMatch | None, match: AnyMatch) -> Iterator[tuple[int, PlayerEvent]]:
    table, seats = match.table, range(len(match.table.seats))
    if table.status == "waiting":
        for seat in indexes.new_invitations(before, match):
            yield seat, about(match, "invited", seat, indexes.awaited(match)[seat])
    if table.state is not None and (before is None or before.table.state is None):
        yield from ((seat, about(match, "match_started", seat)) for seat in seats)
    for seat, asked in indexes.new_turns(before, match).items():
        yield seat, about(match, "your_turn", seat, asked)
    if table.over and not (before and before.table.over):
        yield from ((seat, about(match, "match_ended", seat)) for seat in seats)
