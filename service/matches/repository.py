"""A match's keys in Redis, and how each is read and written."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from service.auth.idempotency import RECEIPT, RECEIPT_MS, Receipt, receipt_key
from service.decks import repository as decks
from service.errors import NoSuchMatch
from service.games.registry import GAMES
from service.games.shapes import COMMON_LEVELS
from service.matches.engine.log import Entry
from service.matches.engine.record import (
    NO_TERMS,
    AnyMatch,
    AnyOrigin,
    AnyTable,
    MatchRecord,
    Origin,
    Table,
)
from service.pacing import paced
from service.storage import keys, signals
from service.storage.commit import Commit
from service.storage.formats import FORMAT, Codec, NewerFormat
from service.storage.servers import StoreUnavailable
from service.storage.store import Call, Script, Store, command
from service.storage.tasks import Task

_LOAD = Script(__file__, "load.lua")
_LOG_PAGE = 250
_CHECKPOINTS_MS = 40 * 24 * 3600 * 1000
_LARGEST_SIGNAL = 64 * 1024


class Loaded(NamedTuple):
    """All that a request needs to know of a match, read at one instant of Redis's clock."""

    now: int
    game: str
    record: bytes | None
    deleted: bool
    """It is kept only until the tasks that need it are done."""
    receipt: bytes | None
    subscriptions: bytes | None
    log_length: int
    followed: bool
    rate_limit: int = 0
    """The reply to the call that counted the request."""

    def match(self) -> AnyMatch:
        if self.record is None:
            raise NoSuchMatch
        return record_codec(self.game).unpack(self.record)


class Signal(Struct, frozen=True, array_like=True):
    """A commit, as it is published to the match's followers. With no record, they must load it."""

    after: int = 0
    unused: list[bytes] = []
    """Empty, which tells a follower in release 1.0 to load the match."""
    now: int | None = None
    game: str = ""
    record: bytes = b""
    entries: list[bytes] = []


ENTRY, SIGNAL = Codec(Entry), Codec(Signal)
_LOOK_AGAIN = SIGNAL.pack(Signal())


@cache
def record_codec(game: str) -> Codec[AnyMatch]:
    if game not in GAMES:
        raise NewerFormat(f"This release has no game named {game}.")
    shapes = GAMES[game].shapes
    return Codec(cast(Any, MatchRecord)[shapes.options, shapes.state])


@cache
def checkpoint_codec(game: str) -> Codec[AnyTable]:
    shapes = GAMES[game].shapes
    return Codec(cast(Any, Table)[shapes.options, shapes.state], compressed=True)


@cache
def origin_codec(game: str) -> Codec[AnyOrigin]:
    shapes = GAMES[game].shapes
    return Codec(cast(Any, Origin)[shapes.options, shapes.sandbox], compressed=True)


@lru_cache(1024)
def match_key(match_id: str) -> str:
    """A hash: the record, the origin, the deck's answers, the hints and the review."""
    return keys.in_shard(keys.shard_of(match_id), f"match:{match_id}")


@lru_cache(1024)
def log_key(match_id: str) -> str:
    """A list with one entry an event, so its length is the match's version."""
    return f"{match_key(match_id)}:log"


@lru_cache(1024)
def receipts_key(match_id: str) -> str:
    """A hash of the match's receipts. Expires a day after the last."""
    return f"{match_key(match_id)}:receipts"


def code_key(join_code: str) -> str:
    """The id of the match that has this join code."""
    return keys.in_shard(keys.shard_for(join_code), f"code:{join_code}")


def checkpoints_key(match_id: str) -> str:
    """A sorted set of earlier copies of the table, by version. Expires, and can be made again."""
    return f"{match_key(match_id)}:checkpoints"


def channel(store: Store, match_id: str) -> str:
    return signals.channel(store, keys.shard_of(match_id), match_id)


def load(store: Store, match_id: str, receipt: str = "", count: Call | None = None) -> Loaded:
    """Load a match and the receipt of this name. `count` shares the round trip."""
    return _read(store, _load_call(store, match_id, receipt), count)


def load_many(store: Store, match_ids: Sequence[str]) -> list[Loaded]:
    calls = [_load_call(store, match_id) for match_id in match_ids]
    return [_loaded(reply) for reply in store.execute_many(calls)]


def load_for_creation(store: Store, receipt: str, app: str, shard: str = "") -> Loaded:
    """Load what creating a match needs, by default from the shard of the creation's receipt."""
    shard = shard or keys.shard_for(receipt)
    key, subscriptions = receipt_key(receipt, shard), keys.subscriptions(shard)
    return _read(store, _LOAD((key, key, subscriptions), receipt, app), None)


def _load_call(store: Store, match_id: str, receipt: str = "") -> Call:
    subscriptions = keys.subscriptions(keys.shard_of(match_id))
    own = match_key(match_id), receipts_key(match_id), subscriptions, log_key(match_id)
    followers = "SHARDNUMSUB" if store.clustered else "NUMSUB", channel(store, match_id)
    return _LOAD(own, receipt, "", *followers)


def _read(store: Store, call: Call, count: Call | None) -> Loaded:
    loaded = _loaded(*store.execute_many((call, count) if count else (call,)))
    if loaded.receipt and store.replicas:
        # A retry is an acknowledgement too, of a write that may have reached no replica.
        return _loaded(store.write(call), loaded.rate_limit)
    return loaded


def _loaded(reply: list[Any], rate_limit: int = 0) -> Loaded:
    now, stored_format, game, record, deleted, receipt, subscriptions, length, followers = reply
    if record and int(stored_format) > FORMAT:
        raise NewerFormat(f"It is in format {int(stored_format)}, and this release has {FORMAT}.")
    game = (game or b"").decode()
    rest = subscriptions, length, bool(followers), rate_limit
    return Loaded(now, game, record, bool(deleted), receipt, *rest)


def read_log(store: Store, match_id: str, after: int, until: int) -> Iterator[tuple[int, Entry]]:
    """Yield entries with their numbers, a few at a time so that a long log holds up nobody."""
    for start in range(after, until, _LOG_PAGE):
        call = command("LRANGE", log_key(match_id), start, min(start + _LOG_PAGE, until) - 1)
        if not (page := store.execute(call)):
            raise StoreUnavailable("The match left Redis while its log was read.")
        yield from paced(enumerate(map(ENTRY.unpack, page), start + 1))


def origin(store: Store, match: AnyMatch) -> AnyOrigin:
    if not (stored := store.execute(command("HGET", match_key(match.id), "origin"))):
        raise NoSuchMatch
    found = origin_codec(match.game).unpack(stored)
    if found.shared_deck:
        cards = decks.load(store, found.shared_deck).cards
        found = replace(found, setup=replace(found.setup, deck=cards))
    later = {
        deck_id: replace(deck, cards=decks.load(store, deck_id).cards) if deck.shared else deck
        for deck_id, deck in found.later_decks.items()
    }
    return replace(found, later_decks=later)


def checkpoint(store: Store, match: AnyMatch, version: int) -> AnyTable | None:
    """Return the latest copy of the table that is no later than this version."""
    call = command("ZREVRANGEBYSCORE", checkpoints_key(match.id), version, 0, "LIMIT", 0, 1)
    found = store.execute(call)
    return checkpoint_codec(match.game).unpack(found[0]) if found else None


def app_of(store: Store, task: Task) -> str:
    """Return the app of the match that a task is about."""
    return str((store.execute(command("HGET", match_key(task.subject), "app")) or b"").decode())


def bank(store: Store, match_id: str) -> bytes:
    """Return the packed deck with its answers, if the match has a copy for its bots."""
    return store.execute(command("HGET", match_key(match_id), "bank")) or b""


def review(store: Store, match_id: str) -> bytes | None:
    """Return the packed review, which is empty from when it is asked for until it is made."""
    found: bytes | None = store.execute(command("HGET", match_key(match_id), "review"))
    return found


def save_review(commit: Commit, match_id: str, packed: bytes) -> None:
    commit.add("HSET", match_key(match_id), "review", packed)


def match_with_code(store: Store, code: str) -> str:
    return str((store.execute(command("GET", code_key(code))) or b"").decode())


def insert(commit: Commit, match: AnyMatch, origin: AnyOrigin, bank: bytes) -> None:
    """Write the parts of a new match that seldom or never change."""
    # The oldest format that will do, so that as many releases as possible can read the match.
    fields = {"format": 2 if origin.shared_deck else 1, "app": match.app, "game": match.game}
    commit.add("HSET", match_key(match.id), *chain(*fields.items()))
    save_origin(commit, match, origin, bank)
    if match.code:
        save_code(commit, match.id, match.code)


def save_origin(commit: Commit, match: AnyMatch, origin: AnyOrigin, bank: bytes) -> None:
    """Write the origin without the cards of any shared deck, and the bank of the deck in use."""
    if origin.shared_deck:
        origin = replace(origin, setup=replace(origin.setup, deck=None))
    later = {n: replace(d, cards=None) if d.shared else d for n, d in origin.later_decks.items()}
    packed = origin_codec(match.game).pack(replace(origin, later_decks=later))
    commit.add("HSET", match_key(match.id), "bank", bank, "origin", packed)


def save_code(commit: Commit, match_id: str, code: str) -> None:
    commit.require_absent(code_key(code))
    commit.add("SET", code_key(code), match_id)


def save(commit: Commit, loaded: Loaded, before: AnyMatch | None, match: AnyMatch) -> bytes:
    """Write a match's record, and return it."""
    codec = record_codec(match.game)
    known = before and loaded.record
    record = codec.repack(known, before, match) if known and before else codec.pack(match)
    # Release 1.0 would drop these, or fail on their commands, so it must leave the match alone.
    is_newer = match.terms != NO_TERMS or match.edits or any(s.invited for s in match.table.seats)
    is_newer = is_newer or any(s.bot and s.bot not in COMMON_LEVELS for s in match.table.seats)
    is_newer = is_newer or match.rules.stored_format(match.table.options) > 1
    commit.add("HSET", match_key(match.id), "record", record, *(("format", 2) if is_newer else ()))
    return record


def append(commit: Commit, match_id: str, entries: list[bytes]) -> None:
    for start in range(0, len(entries), _LOG_PAGE):  # Lua can pass on only so many at once.
        commit.add("RPUSH", log_key(match_id), *entries[start : start + _LOG_PAGE])


def replace_log(commit: Commit, match_id: str, entries: list[Entry]) -> None:
    for key in (log_key(match_id), checkpoints_key(match_id)):
        commit.add("DEL", key)
    append(commit, match_id, [ENTRY.pack(entry) for entry in entries])


def publish(commit: Commit, store: Store, match_id: str, signal: Signal | None = None) -> None:
    """Tell a match's followers of a commit. With no signal, or too large a one, they must load."""
    message = SIGNAL.pack(signal) if signal else _LOOK_AGAIN
    small = len(message) <= _LARGEST_SIGNAL
    commit.publish(channel(store, match_id), message if small else _LOOK_AGAIN, store.clustered)


def save_checkpoint(commit: Commit, match: AnyMatch) -> None:
    key, packed = checkpoints_key(match.id), checkpoint_codec(match.game).pack(match.table)
    commit.add("ZADD", key, match.table.version, packed)
    commit.add("PEXPIRE", key, _CHECKPOINTS_MS)


def save_receipt(commit: Commit, match_id: str, name: str, receipt: Receipt) -> None:
    """A creation's receipt has a key of its own, since a retry does not know the match's id."""
    key = receipt_key(name) if receipt.match else receipts_key(match_id)
    if receipt.match:
        commit.require_absent(key)
    commit.add("HSET", key, name, RECEIPT.pack(receipt))
    commit.add("PEXPIRE", key, RECEIPT_MS)


def delete(commit: Commit, match: AnyMatch, keep_for_tasks: bool) -> None:
    """Remove a match's keys or, while tasks need them, only mark it as deleted."""
    commit.even_when_full = True  # Removing matches is how a full Redis gets room again.
    if keep_for_tasks:
        commit.add("HSET", match_key(match.id), "deleted", 1)
        return
    owned = [match_key(match.id), log_key(match.id), receipts_key(match.id)]
    owned.append(checkpoints_key(match.id))
    owned += [code_key(match.code)] if match.code else []
    owned += [receipt_key(match.receipt)] if match.receipt else []
    for key in owned:
        commit.add("UNLINK", key)
