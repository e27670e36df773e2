"""Word matches for browsers to sit at, and the parts of their screen."""

from tests.support.client import MAMIE

CARD = ["<b>An animal</b>", *(f"Category {n}" for n in range(2, 9))]
PATIENT = {f"{timer}_seconds": 600 for timer in ("ready", "write", "challenge", "vote")}


def table(api, seats=3, late_joins=False, **options):
    sandbox = {"seed": "page", "letters": "MMM", "cards": [CARD] * 3}
    options = PATIENT | {"rounds": 1} | options
    return api.create(MAMIE, seats, sandbox=sandbox, options=options, late_joins=late_joins)


def deliberate(match, *slates):
    """Play up to the deliberation. A slate is its first answers, between bars."""
    match.act(match.view()["waiting_for"][0], "start_round")
    for seat, slate in enumerate(slates):
        answers = {str(n): answer for n, answer in enumerate(slate.split("|"), 1)}
        match.act(seat, "write", answers=answers)
        match.act(seat, "lock")


def entry(player, text):
    return player.find(".entry").filter(has=player.find(".answer", has_text=text))


def line(player, category):
    return player.find(".slate input").nth(category - 1)
