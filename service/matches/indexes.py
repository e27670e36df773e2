"""The sorted sets that list matches: an app's, a lobby's, a player's, and a player's inbox."""

from service.auth.credentials import player_key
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
    return _listing(f"player:{player_key(app, player_id)}")


def inbox(app: str, player_id: str) -> Listing:
    return _listing(f"inbox:{player_key(app, player_id)}")


def _listing(name: str) -> Listing:
    return lambda shard: keys.in_shard(shard, name)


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


def list_for_erasure(commit: Commit, match: AnyMatch) -> None:
    """Put a match that callers' lists leave out on its players', where an erasure will find it."""
    for player_id in match.player_ids:
        commit.add("ZADD", of_player(match.app, player_id)(commit.shard), 0, match.id)


def _every_place(match: AnyMatch) -> dict[str, int]:
    """Return the key of each list that holds the match, with its score there."""
    app, status = match.app, match.table.status
    listings = [of_app(app, g, s) for g in (None, match.game) for s in (None, status)]
    if match.listed and status == "waiting":
        listings += [lobby(app, game) for game in (None, match.game)]
    listings += [of_player(app, player_id) for player_id in match.player_ids]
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


def new_turns(before: AnyMatch | None, match: AnyMatch) -> dict[int, OpenQuestion]:
    """Return the most urgent of the questions that a commit has put to each person."""
    earlier = before.table.questions if before else ()
    waited = turns(before) if before else {}
    # What was asked of a seat's bot is new to its latecomer.
    known = {(asked.name, seat) for asked in earlier for seat in asked.seats if seat in waited}
    found = {}
    for seat in turns(match):
        new = [q for q in match.table.questions if seat in q.seats and (q.name, seat) not in known]
        if new:
            found[seat] = min(new, key=urgency)
    return found


def new_invitations(before: AnyMatch | None, match: AnyMatch) -> list[int]:
    earlier = {seat.guest for seat in before.table.seats if seat.invited} if before else ()
    return [n for n, s in enumerate(match.table.seats) if s.invited and s.guest not in earlier]


def urgency(question: OpenQuestion) -> int:
    return _NO_DEADLINE + question.since if question.due is None else question.due
