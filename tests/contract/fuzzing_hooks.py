"""What Schemathesis needs to be told of Parlour. It loads this module in its own process."""

import itertools
import json
import os
import random
import re
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import schemathesis
from schemathesis.core.failures import AcceptedNegativeData
from schemathesis.openapi.checks import (
    AllowHeaderMismatch,
    RejectedPositiveData,
    UnsupportedMethodResponse,
    UseAfterFree,
)

from service.http.contract import examples
from service.matches.schemas import MAX_WAIT_SECONDS
from tests.contract import fuzzing_tables
from tests.support.client import Client

_OF_OPTIONS = [
    r"options.mode: \w+ takes \d seats",
    "options.first: Name a seat from 0 to",
    "options.mediums: The five-medium variant is for duo only",
    r"options.colours: Give each of the \d seats a different colour",
    "options.deck: There is no such deck",
    "options.avoid_cards: This deck's cards are numbered",
    r"options.(rounds|avoid_cards): \d+ round\(s\) and a final need",
]
# What a request's schema cannot state. One that fits the contract may get a 422 only if each of
# its errors, written as "field: message", matches one of its operation's patterns.
BEYOND_SCHEMA = {
    # These depend on the match that the path names, or tie one field to another or to a deck.
    ".*": [
        "(Parlour-Seat|seat): This match's seats are numbered",
        r"[\w.]*bots?: Mamie Moule Maki's bots are",
        r"[\w.]*name: Must show something",
        "player_id: (Must not be blank|Length must be)",
    ],
    "take_action": [
        "type: Must be one of",
        "body: Give either `colours` or `areas`",
        "answers: This field is required",
    ],
    "create_rematch|update_match": [r"options.\w+: Unknown field", *_OF_OPTIONS],
    "create_seek|create_tournament": [
        r"options.\w+: (Unknown field|In a (rated|paired) match|The pairing says)",
        "seats: ",
        "bot_after: The seek would expire first",
        "starts_at: ",
        *_OF_OPTIONS,
    ],
    "create_seek|enter_tournament": ["player_id: (Say whom|An entrant is)", "bot: A rated"],
    "send_message": ["text: (Must show something|This app allows only)"],
    "join_match": ["name: Missing data"],
    "void_matches": ["body: Give a `player_id` or a `match_id`"],
    "get_match": ["at: The match is only at version", "at: The past does not change"],
    "create_match": [
        "listed: A private match cannot be listed",
        "seats: Give each seat a different `player_id`",
        r"seats.\d+.handle: No player of this app",
        "(seats|sandbox|late_joins): A rated match",
        r"options.\w+: In a rated match",
        "secret_seed: Give a `sandbox` with a `seed`",
        *_OF_OPTIONS,
        "sandbox.position: ",
        "sandbox.letters: .* is not one letter",
    ],
    # What a file holds, what counts as a letter, and what a URL may point at.
    "create_webhook": ["url: (This is not a URL|Give an http|Percent-encode|Leave out|Private)"],
    "upload_deck": [
        r"cards: (A deck needs a list of cards|The deck has [\d,]+ cards?\b)",
        r"(file|rows? \d+|letters|language): ",
        r"(name|(typed_)?cards[.\w]*): .*(is empty|holds a control character)",
    ],
}

_ON_A_PLAYER = {"GET", "PUT", "DELETE"}
_ENDED_SEEKS = {"cancelled", "expired"}
_TRAFFIC = Path(os.environ["FUZZING_TRAFFIC"])
_APP = Client(os.environ["FUZZING_URL"], os.environ["FUZZING_KEY"])
_EXAMPLES = json.loads(examples.FILE.read_text("utf-8"))
_ORDERS = [each["request"] for each in _EXAMPLES["create_match"].values()]
_requests = itertools.count()


def _name(case):
    return case.operation.definition.raw["operationId"]


def _starts_a_chain(operation, *_):
    return "{" not in operation.path and operation.path != "/v1/joins"


# Schemathesis has no setting for this. It takes `player_id` for the key of something that must be
# created first, and so would never begin by creating a match.
patch("schemathesis.specs.openapi.stateful.is_likely_root_transition", _starts_a_chain).start()


@schemathesis.hook
def before_call(context, case, kwargs):
    # Nothing would come to end a long-poll.
    with suppress(TypeError, ValueError, KeyError, OverflowError):
        if 0.01 < float(case.query["wait"]) <= MAX_WAIT_SECONDS:
            case.query["wait"] = 0.01
    if case.meta is None or not case.meta.generation.mode.is_positive:
        return
    # The same few keys are drawn again and again, and a reused one stops a request at the door.
    if key := (case.headers or {}).get("Idempotency-Key"):
        case.headers["Idempotency-Key"] = f"{next(_requests)}-{key}"[:255].rstrip()
    if case.meta.phase.name.value != "stateful":
        fuzzing_tables.seat(_APP, _name(case), case)
    elif _name(case) == "create_match":
        # The rules refuse most random set-ups, and a chain of links needs a match to start from.
        # The draw itself must choose: Hypothesis gives up if a replay goes another way.
        case.body = random.Random(repr(case.body)).choice(_ORDERS)
    else:
        # A random version or a picture would end the chain. The other phases try those.
        if _name(case) in ("get_match", "take_action"):
            case.query = {}
        case.headers = {k: v for k, v in (case.headers or {}).items() if not k.startswith("If-")}


@schemathesis.hook
def after_call(context, case, response):
    if response.request.method == case.operation.method.upper():
        is_json = "application/json" in response.headers.get("content-type", [""])[0]
        game = response.json().get("game") if is_json else None
        with _TRAFFIC.open("a") as traffic:
            print(json.dumps([_name(case), response.status_code, game]), file=traffic)


@schemathesis.hook
def filter_failure(context, failure, case, response):
    """False for one that is expected."""
    if isinstance(failure, RejectedPositiveData) and response.status_code == 422:
        rules = [r for op, each in BEYOND_SCHEMA.items() if re.match(op, _name(case)) for r in each]
        errors = [
            f"{at}: {each}" for at, told in response.json()["errors"].items() for each in told
        ]
        return not all(any(re.match(rule, error) for rule in rules) for error in errors)
    # The version is checked before whatever depends on the game, be that right or wrong.
    if (
        isinstance(failure, RejectedPositiveData | AcceptedNegativeData)
        and response.status_code == 412
    ):
        return "If-Match" not in case.headers
    if isinstance(failure, AcceptedNegativeData):
        # The schema is a deck's own shape, but any other that lists categories is read too.
        if _name(case) == "upload_deck" and "in body" in failure.message:
            return False
        # HTTP has a server ignore the headers that it does not know.
        return not failure.message.endswith("header - object with unexpected properties")
    # DELETE only cancels a seek, so that whoever waits on it can read why it ended.
    if isinstance(failure, UseAfterFree) and _name(case) in ("get_seek", "cancel_seek"):
        return response.status_code != 200 or response.json()["status"] not in _ENDED_SEEKS
    if case.operation.path.startswith("/v1/players/{player_id}/"):
        # A player's id may hold a slash, so "ID/inbox" is also the path of a player of that id.
        if isinstance(failure, AllowHeaderMismatch):
            return not set(failure.undocumented_methods) <= _ON_A_PLAYER
        if isinstance(failure, UnsupportedMethodResponse):
            return failure.method not in _ON_A_PLAYER
        # Every id has an inbox, a stream and a list of tokens. An erased player's are empty.
        if isinstance(failure, UseAfterFree):
            return response.status_code != 200 or any(response.json().values())
    return True
