"""The sorted sets that list matches: an app's, a lobby's, a player's, and a player's inbox."""

import hashlib
from functools import lru_cache

from service.matches.engine.record import AnyMatch, OpenQuestion
from service.storage import keys
from service.storage.commit import Commit
from service.storage.keys import Listing

# A turn with no deadline sorts after all those with one, the longest waiting first.
_NO_DEADLINE = 2**49


def of_app(app: str, game: str | None, status: str | None) -> Listing:
    return _listing(f"matches:{app}:{game or ''}:{status or ''}")


def lobby(app: str, game: str | None) -> Listing:
    return _listing(f"lobby:{app}:{game or ''}")


def of_player(app: str, player_id: str) -> Listing:
    return _listing(f"player:{_player(app, player_id)}")


def inbox(app: str, player_id: str) -> Listing:
    return _listing(f"inbox:{_player(app, player_id)}")


def _listing(name: str) -> Listing:
    return lambda shard: keys.in_shard(shard, name)


@lru_cache(1024)
def _player(app: str, player_id: str) -> str:
    return hashlib.sha256(f"{app} {player_id}".encode()).hexdigest()[:24]


def update(commit: Commit, match_id: str, before: AnyMatch | None, after: AnyMatch | None) -> None:
    """Move a match between lists. It has no `before` when new, and no `after` when removed."""
    # A move seldom changes more than whose turn it is.
    same = before and after and before.guests is after.guests
    same = same and before and after and before.table.status == after.table.status
    places = _inboxes if same else _every_place
    was_in, is_in = places(before) if before else {}, places(after) if after else {}
    for key in was_in.keys() - is_in.keys():
        commit.add("ZREM", key, match_id)
    for key, score in is_in.items() - was_in.items():
        commit.add("ZADD", key, score, match_id)


def _every_place(match: AnyMatch) -> dict[str, int]:
    """Return the key of each list that holds the match, with its score there."""
    app, status = match.app, match.table.status
    listings = [of_app(app, g, s) for g in (None, match.game) for s in (None, status)]
    if match.listed and status == "waiting":
        listings += [lobby(app, game) for game in (None, match.game)]
    listings += [of_player(app, each.player_id) for each in match.guests.values() if each.player_id]
    return {listing(keys.shard_of(match.id)): 0 for listing in listings} | _inboxes(match)


def _inboxes(match: AnyMatch) -> dict[str, int]:
    return {
        inbox(match.app, guest.player_id)(keys.shard_of(match.id)): urgency(question)
        for seat, question in awaited(match).items()
        if (guest := match.guest_in(seat)) and guest.player_id
    }


def awaited(match: AnyMatch) -> dict[int, OpenQuestion]:
    """Return the turns or, in a lobby, the invitations as if they were questions."""
    if match.table.status != "waiting":
        return turns(match)
    return {
        number: OpenQuestion("invitation", "accept", (number,), match.created, match.must_start_by)
        for number, seat in enumerate(match.table.seats)
        if seat.invited
    }


def turns(match: AnyMatch) -> dict[int, OpenQuestion]:
    """Return the most urgent question for each person whom the table waits for, by seat."""
    table = match.table
    return {
        seat: question
        for question in sorted(table.questions, key=urgency, reverse=True)
        for seat in question.seats
        if table.seats[seat].guest is not None and seat not in table.stand_ins
    }


def urgency(question: OpenQuestion) -> int:
    return _NO_DEADLINE + question.since if question.due is None else question.due
