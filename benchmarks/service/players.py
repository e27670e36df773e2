"""Who sits at the benchmark's tables, and what they choose to do."""

from functools import cache

from service.games.decks.built_in import built_in_decks
from service.games.shapes import WEEK

MACARYOSHKA, MAMIE = GAMES = "macaryoshka", "mamie-moule-maki"
SEATS = {MACARYOSHKA: 2, MAMIE: 4}
# Deadlines are kept as usual, but none may fire into another measurement.
_LONG = {f"{phase}_seconds": WEEK for phase in ("ready", "write", "challenge", "vote")}
_CHALLENGES = 0.03


def order(game, player_ids, seed=None, **options):
    """The body that creates a match between people."""
    seats = [{"name": f"Player {n}", "player_id": each} for n, each in enumerate(player_ids)]
    body = {"game": game, "seats": seats, "options": (_LONG if game == MAMIE else {}) | options}
    # As long as a secret seed, so that the stored match is no smaller.
    return body | ({} if seed is None else {"sandbox": {"seed": f"{seed:064}"}})


def choose(view, dice):
    if view["game"] == MAMIE:
        return _in_mamie(view["state"], view["legal_actions"], dice)
    return _of_a_type(view["legal_actions"], dice)


def _of_a_type(legal, dice):
    """By type first, or the many placements would crowd out the draw."""
    kind = dice.choice(sorted({action["type"] for action in legal}))
    return dice.choice([action for action in legal if action["type"] == kind])


def _in_mamie(state, legal, dice):
    """Save the slate in two halves and lock it; pass, or now and then challenge; vote to accept."""
    if state["phase"] == "inspiration" and not state["slate"][-1]:
        half = range(4, 8) if state["slate"][0] else range(4)
        answers = {str(n + 1): _answer(state["categories"][n], state["letter"], dice) for n in half}
        return {"type": "write", "round": state["round"], "answers": answers}
    challenges = [action for action in legal if action["type"] == "challenge"]
    if challenges and legal[0]["type"] == "pass" and dice.random() < _CHALLENGES:
        return dice.choice(challenges)
    return legal[0]


def _answer(category, letter, dice):
    fitting = [answer for answer in _banks()[category] if answer.upper().startswith(letter)]
    return dice.choice(fitting or [f"{letter}omething"])


@cache
def _banks():
    return {each.text: each.answers for card in built_in_decks()["en"].cards for each in card}
