"""A player's profile, devices and export, and their erasure from the database."""

from msgspec.structs import asdict, replace
from sqlalchemy import Connection

from service import times
from service.archive import repository as archive
from service.auth import credentials, directory, player_tokens, rate_limits
from service.auth.callers import Caller
from service.auth.directory import PlayerRow
from service.auth.idempotency import IdempotencyKey, run_once
from service.auth.player_tokens import Place, Token
from service.errors import NoSuchPlayer, Refusal
from service.matches import indexes, lists
from service.players import results
from service.players.schemas import (
    MAX_EXPORTED,
    CreatedPlayer,
    CreatedPlayerToken,
    Player,
    PlayerExport,
    PlayerToken,
    PoolRating,
    ResultPage,
)
from service.ratings import repository as ratings
from service.runtime import Runtime
from service.storage import health, listings
from service.storage.sql.database import lock_app

MAX_SIGN_UPS = 120
"""A minute, from one address with no key."""


def find(runtime: Runtime, app: str, player_id: str) -> PlayerRow:
    """Return a player. One who has a seat, and as yet no result, comes to exist here."""
    if player := runtime.database.read(lambda sql: directory.by_id(sql, app, player_id)):
        return player
    if (name := _name_at_a_table(runtime, app, player_id)) is None:
        raise NoSuchPlayer
    return save(runtime, app, player_id, name, rename=False)


def _name_at_a_table(runtime: Runtime, app: str, player_id: str) -> str | None:
    ids = listings.newest(runtime.store, indexes.of_player(app, player_id), None, 5)
    guests = (g for match in lists.load_each(runtime, ids) if match for g in match.guests.values())
    return next((guest.name for guest in guests if guest.player_id == player_id), None)


def save(runtime: Runtime, app: str, player_id: str, name: str | None, rename: bool) -> PlayerRow:
    runtime.database.require()
    facts = player_id, directory.handle_of(runtime.store, app, player_id), name
    now = health.now(runtime.store)
    return runtime.database.write(lambda sql: directory.save(sql, app, *facts, now, rename))


def profile(runtime: Runtime, player: PlayerRow) -> Player:
    now = health.now(runtime.store)

    def read(connection: Connection) -> Player:
        rated = [
            PoolRating(
                pool, each.points, round(each.deviation(now)), each.matches, not each.established
            )
            for pool, each in ratings.by_pool(connection, player.pk).items()
        ]
        counted = results.totals_of(connection, player.pk)
        who = player.player_id, player.handle, player.name
        return Player(*who, times.shown(player.created), rated, counted)

    return runtime.database.read(read)


def rename(runtime: Runtime, app: str, key: IdempotencyKey, player_id: str, name: str) -> Player:
    run_once(runtime.store, key, lambda now: save(runtime, app, player_id, name, rename=True))
    return profile(runtime, find(runtime, app, player_id))


def sign_up(
    runtime: Runtime, caller: Caller, key: IdempotencyKey, name: str, device: str | None
) -> CreatedPlayer:
    if not caller.app:
        rate_limits.check(runtime.store, f"sign-ups:{caller.address}", MAX_SIGN_UPS, "new players")
    app, player_id = caller.acting_app, credentials.made_player_id(key.secret("player"))
    token = add_token(runtime, app, key, player_id, device, name)
    player = profile(runtime, find(runtime, app, player_id))
    return CreatedPlayer(**asdict(player), token=token.token, token_id=token.id)


def add_token(
    runtime: Runtime,
    app: str,
    key: IdempotencyKey,
    player_id: str,
    device: str | None,
    name: str | None = None,
) -> CreatedPlayerToken:
    """Give a player a token. A retry gives the same one, and does not revive it if it has ended."""
    token = credentials.player_token(app, player_id, key.secret("token"))

    def add(now: int) -> None:
        save(
            runtime, app, player_id, name or _name_at_a_table(runtime, app, player_id), rename=False
        )
        player_tokens.add(runtime.store, token, Token(app, player_id, now, device))

    created = run_once(runtime.store, key, add)
    return CreatedPlayerToken(Place.of(token).id, device, times.shown(created), token)


def tokens(runtime: Runtime, app: str, player_id: str) -> list[PlayerToken]:
    found = player_tokens.of_player(runtime.store, app, player_id).items()
    return [PlayerToken(id, each.device, times.shown(each.created)) for id, each in found]


def end_token(runtime: Runtime, caller: Caller, token_id: str) -> None:
    place = Place.of_id(token_id)
    token = place and player_tokens.find(runtime.store, place)
    if not (place and token and token.app == caller.acting_app and caller.may_see(token.player_id)):
        raise Refusal("not_found", "There is no such token. `GET …/tokens` lists a player's.")
    player_tokens.end(runtime.store, place)


def export(runtime: Runtime, caller: Caller, player_id: str, cursor: str | None) -> PlayerExport:
    """The cursor has a part for each of the three lists, which is empty once that is done."""
    app, player = caller.acting_app, find(runtime, caller.acting_app, player_id)
    live_from, kept_from, results_from = cursor.split("_") if cursor else (None, None, None)
    live_size, kept_size, results_size = (
        0 if start == "" else MAX_EXPORTED for start in (live_from, kept_from, results_from)
    )
    live = lists.MatchPage([], None)
    if live_size:
        live = lists.of_app(
            runtime, caller, live_from, live_size, game=None, status=None, player_id=player_id
        )
    kept = runtime.database.read(
        lambda sql: archive.of_player(sql, app, player_id, kept_size, kept_from)
    )
    played = ResultPage([], None)
    if results_size:
        played = runtime.database.read(
            lambda sql: results.page(sql, caller, player.pk, results_from, results_size)
        )
    more = live.next_cursor, kept[-1] if len(kept) == MAX_EXPORTED else None, played.next_cursor
    following = "_".join(each or "" for each in more) if any(more) else None
    devices = tokens(runtime, app, player_id)
    hooks = [kind.on_export for kind in runtime.task_kinds.values() if kind.on_export]
    of_features = dict(each for hook in hooks for each in hook(runtime, app, player_id).items())
    held = devices, live.matches, kept, played.results
    return replace(PlayerExport(profile(runtime, player), *held, following), **of_features)


def erase(runtime: Runtime, app: str, player_id: str) -> None:
    """Leave a stand-in with no id, name or rating, so that the others' ratings can be rebuilt."""

    def work(connection: Connection) -> None:
        lock_app(connection, app)
        if player := directory.by_id(connection, app, player_id):
            ratings.remove_player(connection, app, player.pk)
            results.make_anonymous(connection, player.pk)

    if runtime.database.is_configured:
        runtime.database.write(work)
