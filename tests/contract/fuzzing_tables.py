"""Live matches for generated requests to land on. Without them, nearly all find theirs ended."""

from collections import defaultdict
from itertools import cycle

from service.games.registry import GAMES
from tests.support.client import ok
from tests.support.word_tables import hand_in, word_table, writing

_GAMES = defaultdict(lambda: cycle(GAMES))
_WORD_ACTIONS = ("challenge", "defend", "appeal", "merge", "split", "vote", "pass", "vote_creative")


def seat(app, operation, case):
    """Points the case at a match in which the rest of it has a chance."""
    if operation == "join_match":
        case.body = case.body | {"code": _lobby(app).created["join_code"]}
    elif operation in ("start_match", "vacate_seat", "change_join_code", "update_match"):
        case.path_parameters["match_id"] = _lobby(app).id
    elif operation in ("export_match", "create_rematch"):
        match = app.create(next(_GAMES[operation]))
        ok(app.post(f"{match.path}/abort"))
        case.path_parameters["match_id"] = match.id
        case.headers = {k: v for k, v in (case.headers or {}).items() if k != "Parlour-Seat"}
    elif operation == "give_ruling":
        match = writing(app, seats=2, umpire="app")
        hand_in(match, {0: ["Maki"], 1: ["Moule"]})
        match.act(0, "challenge", entry="r1c1e2")
        case.path_parameters["match_id"] = match.id
        case.body = case.body | {"entry": "r1c1e2", "vote": None}
    elif operation in ("take_action", "ask_for_hint", "get_hint"):
        match = _ready_for(app, case.body["type"] if operation == "take_action" else "hint")
        case.path_parameters["match_id"] = match.id
        case.headers = {**(case.headers or {}), "Parlour-Seat": "0"}
        case.headers.pop("If-Match", None)
        if operation == "get_hint":
            hint = ok(app.post(f"{match.path}/hints", seat=0), 202)
            case.path_parameters["version"] = hint["version"]


def _lobby(app):
    return app.create(seats=[{"name": "Ada"}, {"open": True}, {"open": True}])


def _ready_for(app, action):
    if action == "start_round":
        return word_table(app)
    if action in ("write", "lock"):
        return writing(app)
    if action in _WORD_ACTIONS:
        match = writing(app, seats=2)
        hand_in(match, {0: ["Maki"], 1: ["Moule"]})
        return match
    return app.create(options={"hints": True})
