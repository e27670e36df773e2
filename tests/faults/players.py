"""One match, played by a thread for each person and followed by another."""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

from tests.faults.caller import GaveUp
from tests.faults.ledger import Answer, Played

_PERSON, _BOT = {"name": "Player"}, {"bot": "easy"}
_WORDS = {"rounds": 1, "deliberation": "all_at_once"}
_HURRIED = {"write_seconds": 4, "challenge_seconds": 2, "vote_seconds": 2}
_ORDERS = (
    ("macaryoshka", [_PERSON, _BOT], {"turn_seconds": 2}),
    ("mamie-moule-maki", [_PERSON, _PERSON, _BOT], _WORDS | _HURRIED),
    ("macaryoshka", [_PERSON, _PERSON, _BOT], {}),
    ("mamie-moule-maki", [_PERSON, _PERSON, _PERSON, _BOT], _WORDS),
    ("macaryoshka", [_PERSON, _PERSON], None),
    ("mamie-moule-maki", [_PERSON, _PERSON, _PERSON], None),
)
"""One with no options is rated, and its people move with players' tokens."""
_NOUNS = ("apple", "river", "engine", "window", "tiger", "ladder", "basket", "mirror")
_STALL_SECONDS = 90


def play(number, seed, app, caller_for, ledger):
    """`caller_for` takes a token and dice. `app` is a key, its webhook's types and its devices."""
    (key, webhook_types, devices), (game, seats, options) = app, _ORDERS[number % len(_ORDERS)]

    def part(name, token, task):
        dice = Random(f"{seed} {number} {name}")
        with closing(caller_for(token, dice)) as caller:
            return task(caller, dice)

    order = {"game": game, "seats": seats, "options": options}
    rated = [] if options is not None else Random(number).sample(list(devices), len(seats))
    if rated:
        order |= {"rated": True, "seats": [_PERSON | {"player_id": each} for each in rated]}
        order["options"] = {} if game == "macaryoshka" else _WORDS
    status, created = part("host", key, lambda caller, _: caller.post("/v1/matches", order))
    if status != 201:
        raise GaveUp(f"Creating a match answered {status}: {created}")
    path, tokens = f"/v1/matches/{created['id']}", created["tokens"]
    tokens = [devices[each] for each in rated] or tokens
    bots = [seat for seat, token in enumerate(tokens) if not token]
    played = Played(created["id"], game, bots, webhook_types, player_ids=rated)
    ledger.matches.append(played)

    def sit(caller, dice):
        # A whole game of Macaryoshka costs as much as five of the others.
        short = game == "macaryoshka" and number // len(_ORDERS) % 3 != 1
        _sit(caller, dice, path, played.answers, dice.randint(6, 20) if short else math.inf)

    def follow(caller, _):
        caller.follow(path, played.streamed)
        played.seat_events = caller.events(path)

    def collect(caller, _):
        played.export, played.public_events = caller.get(f"{path}/export"), caller.events(path)

    with ThreadPoolExecutor(len(seats) + 1) as threads:
        stream = threads.submit(part, "stream", tokens[0], follow)
        for sitting in [threads.submit(part, n, t, sit) for n, t in enumerate(tokens) if t]:
            sitting.result()
        part("reader", key, collect)
        stream.result()


def _sit(caller, dice, path, answers, stamina):
    """`stamina` is how many actions the table's people take before they resign."""
    view, moved = caller.get(path), time.monotonic()
    while view["status"] not in ("finished", "aborted"):
        version = view["version"]
        if view["you"] in view["waiting_for"] and view["legal_actions"]:
            view = _act(caller, dice, path, view, answers, stamina)
        else:
            view = caller.get(f"{path}?after={version}&wait=5")
        if view["version"] != version:
            moved = time.monotonic()
        elif time.monotonic() - moved > _STALL_SECONDS:
            raise GaveUp(f"{path} stood still for {_STALL_SECONDS} s at version {version}.")


def _act(caller, dice, path, view, answers, stamina):
    action = {"type": "resign"} if len(answers) >= stamina else _choose(view, dice)
    if view["deadline"] and dice.random() < 0.01:
        time.sleep(2.2)  # Long enough to miss the short deadlines.
    # A client that is out of date, so that sound actions are refused too.
    headers = {"If-Match": '"1"'} if dice.random() < 0.03 else {}
    status, body = caller.post(f"{path}/actions", action, headers)
    answers.append(Answer(view["you"], action, status, body.get("version")))
    return body if status == 200 else caller.get(path)


def _choose(view, dice):
    by_type = {}
    for action in view["legal_actions"]:
        by_type.setdefault(action["type"], []).append(action)
    if "write" in by_type and (not any(view["state"]["slate"]) or dice.random() < 0.5):
        words = [view["state"]["letter"] + dice.choice(_NOUNS) + noun for noun in _NOUNS[:2]]
        return by_type["write"][0] | {"answers": [*words, *[None] * 6]}
    for kind in ("lock", "pass"):
        if kind in by_type and (kind == "lock" or dice.random() < 0.7):
            return by_type[kind][0]
    return dice.choice(view["legal_actions"])
