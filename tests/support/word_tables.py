"""Word matches in a known state, on a clock that stands still."""

from tests.support.client import MAMIE

CARD = [f"Category {number}" for number in range(1, 9)]


def slate(*answers):
    return [*answers, *[None] * (8 - len(answers))]


def word_table(client, seats=3, clock="manual", **options):
    sandbox = {"clock": clock, "letters": "MM", "cards": [CARD, CARD]}
    return client.create(MAMIE, seats, options={"rounds": 1, **options}, sandbox=sandbox)


def writing(client, seats=3, **more):
    match = word_table(client, seats, **more)
    match.act(0, "start_round")
    return match


def hand_in(match, slates):
    """`slates` are by seat. Gives the last writer's view."""
    for seat, answers in slates.items():
        match.act(seat, "write", answers=slate(*answers))
        view = match.act(seat, "lock")
    return view


def pass_through(match):
    """Pass until the deliberation ends. Gives the last view."""
    view = match.view()
    while view["status"] == "active" and view["state"]["phase"] == "deliberation":
        view = match.act(view["waiting_for"][0], "pass")
    return view
