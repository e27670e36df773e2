"""The lists that a match is in, each with its score."""

from service.matches.record import AnyMatch, Asked
from service.store import keys

# A turn with no deadline sorts after all those with one, the longest waiting first.
_NO_DEADLINE = 2**49


def places(match: AnyMatch) -> dict[str, int]:
    app, status = match.app, match.table.status
    listings = [keys.matches_of_app(app, g, s) for g in (None, match.game) for s in (None, status)]
    if match.listed and status == "waiting":
        listings += [keys.lobby(app, game) for game in (None, match.game)]
    listings += [
        keys.matches_of_player(app, guest.player_id)
        for guest in match.guests.values()
        if guest.player_id
    ]
    return {listing(match.id[-1]): 0 for listing in listings} | inboxes(match)


def inboxes(match: AnyMatch) -> dict[str, int]:
    found = {}
    for seat, asked in turns(match).items():
        guest = match.guest_in(seat)
        if guest and guest.player_id:
            found[keys.inbox(match.app, guest.player_id)(match.id[-1])] = urgency(asked)
    return found


def turns(match: AnyMatch) -> dict[int, Asked]:
    """For each person whom the table waits for, the most urgent question."""
    table = match.table
    return {
        seat: asked
        for asked in sorted(table.questions, key=urgency, reverse=True)
        for seat in asked.seats
        if table.seats[seat].guest is not None and seat not in table.stand_ins
    }


def urgency(asked: Asked) -> int:
    return _NO_DEADLINE + asked.since if asked.due is None else asked.due


def changes(before: AnyMatch | None, after: AnyMatch) -> tuple[dict[str, int], dict[str, int]]:
    """The places that may differ, before and after. A move seldom touches more than the inboxes."""
    if before is None:
        return {}, places(after)
    if before.table.status == after.table.status and before.guests is after.guests:
        return inboxes(before), inboxes(after)
    return places(before), places(after)
