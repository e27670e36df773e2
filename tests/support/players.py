"""Players with tokens, and short matches between them."""

from tests.support.client import Stream, ok
from tests.support.servers import eventually

DUO = "macaryoshka-duo"


def seats_of(*player_ids):
    return [{"name": each.capitalize(), "player_id": each} for each in player_ids]


def device(app, player_id):
    """A client with a new token of this player's, whose id is its `token_id`."""
    ok(app.put(f"/v1/players/{player_id}", {"name": player_id.capitalize()}))
    made = ok(app.post(f"/v1/players/{player_id}/tokens"), 201)
    client = app.bearing(made["token"])
    client.token_id = made["id"]
    return client


def results(app, player_id, count=0, **params):
    """A player's results, once there are at least so many."""

    def look():
        found = app.get(f"/v1/players/{player_id}/results", params={"limit": 200, **params})
        return found.ok and len(found.json()["results"]) >= count and found.json()

    return eventually(look)["results"]


def beat(app, winner, loser, wait=True, rated=True, **fields):
    """A match that the loser resigns at once. By default it returns once that is recorded."""
    match = app.create(seats=seats_of(winner, loser), rated=rated, **fields)
    match.act(1, "resign")
    if wait:
        eventually(lambda: match.id in [each["match_id"] for each in results(app, winner)])
    return match


def board(client, pool=DUO, **params):
    return ok(client.get(f"/v1/leaderboards/{pool}", params=params))["entries"]


def follow(client, player_id="me", resume=None):
    headers = {"Accept": "text/event-stream", "Last-Event-ID": resume and str(resume)}
    return Stream(client.get(f"/v1/players/{player_id}/events", headers=headers, stream=True))
