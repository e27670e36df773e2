"""Macaryoshka matches for browsers to sit at, and how a move is made on the page."""

from tests.support.vectors import CASES, seat_count


def from_vector(api, name, seats=None, **options):
    """A match in a recorded position, and the steps that were played from there."""
    case = next(case for case in CASES if case["name"] == name)
    options = case["options"] | options
    match = api.create(seats=seats or seat_count(case), options=options, sandbox=case["sandbox"])
    return match, case["steps"]


def tap(player, action):
    if action["type"] == "draw":
        player.press("Draw")
    elif action["type"] == "nest":
        player.press(" and ".join(action.get("areas") or action["colours"]))
    else:
        player.button(action["colour"]).first.click()
        player.area(action["area"]).click()
