"""Playing a match of either game to its end, beside bots, and comparing answers of two releases."""

from tests.support.client import refusal


def kept(then, now):
    """`now`, with only what `then` had: a later release may add fields, and the clock moves."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {k: v if k == "server_time" else kept(v, now[k]) for k, v in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(kept, then, now))
    return now


def assert_same(then, now):
    assert kept(then, now) == then


def play_out(match, enough=lambda view: view["status"] == "finished"):
    """Gives the views that the people's actions were answered with, by seat."""
    seen = []

    def people(view):
        return [] if enough(view) else [seat for seat in view["waiting_for"] if match.tokens[seat]]

    while seats := people(match.until(lambda view: people(view) or enough(view))):
        for action in match.view(seats[0])["legal_actions"][:1]:
            answer = match.send(seats[0], action)
            if answer.ok:
                seen.append((seats[0], answer.json()))
            else:
                assert refusal(answer) in ((409, "stale_action"), (409, "match_over"))
    return seen
