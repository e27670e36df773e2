"""What is kept of a removed match while messages about it may be sent: its seats and its terms."""

from msgspec.structs import replace

from service.matches import indexes, repository
from service.matches.engine.record import AnyMatch
from service.runtime import Runtime
from service.storage import keys
from service.storage.commit import Commit
from service.storage.store import Store, command
from service.webhooks.repository import DELIVERY_MS


def _key(match_id: str) -> str:
    """A record without its play or its secrets. Expires."""
    return f"{repository.match_key(match_id)}:remnant"


def _of_player(app: str, player_id: str, shard: str) -> str:
    """A sorted set of the remnants that name a player, by time. Expires with the last of them."""
    return f"{indexes.of_player(app, player_id)(shard)}:remnants"


def keep(commit: Commit, match: AnyMatch, now: int) -> None:
    guests = {number: replace(guest, token="") for number, guest in match.guests.items()}
    table = replace(match.table, state=None)
    remnant = replace(match, seed="", ticket_key=b"", code=None, guests=guests, table=table)
    packed = repository.record_codec(match.game).pack(remnant)
    commit.add("SET", _key(match.id), packed, "PX", DELIVERY_MS)
    for player_id in match.player_ids:
        index = _of_player(match.app, player_id, commit.shard)
        commit.add("ZREMRANGEBYSCORE", index, 0, now - DELIVERY_MS)
        commit.add("ZADD", index, now, match.id)
        commit.add("PEXPIRE", index, DELIVERY_MS)


def match_or_remnant(store: Store, match_id: str, game: str) -> AnyMatch | None:
    loaded = repository.load(store, match_id)
    if loaded.record and not loaded.deleted:
        return loaded.match()
    stored = store.execute(command("GET", _key(match_id)))
    return repository.record_codec(game).unpack(stored) if stored else None


def erase_player(runtime: Runtime, app: str, player_id: str) -> None:
    """Drop each remnant that names a player. Messages that are still to go then name nobody."""
    store = runtime.store
    found = [_of_player(app, player_id, shard) for shard in keys.SHARDS]
    listed = store.execute_many([command("ZRANGE", index, 0, -1) for index in found])
    for index, match_ids in zip(found, listed, strict=True):
        for key in (*(_key(each.decode()) for each in match_ids), *([index] if match_ids else [])):
            store.write(command("UNLINK", key))
