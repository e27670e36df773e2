"""The figures in docs/limits.md are the code's."""

import json
import re
from dataclasses import fields
from pathlib import Path

from gunicorn.config import Config

from service.api import bodies, queries, schemas
from service.api.app import build
from service.api.ask import KEY_PATTERN
from service.apps import decks, deliveries, webhooks
from service.games import shapes
from service.games.mamie import options, revisions
from service.matches import changing, commands, hints, host, lobby, reading, tickets, verification
from service.settings import DAY, Settings, variable
from service.store import commit
from workers.webhooks import sending

ROOT = Path(__file__).parents[2]
HOUR = 3600
ROWS = {
    what: (limit, setting)
    for what, limit, _, setting in re.findall(
        r"^\| ([^*|]+) \| (\d[^|]*) \| ([^|]+) \|([^|]*)\|$",
        (ROOT / "docs/limits.md").read_text("utf-8"),
        re.MULTILINE,
    )
}


def in_the_server(name):
    """Read as text, since importing that module would patch this process for gevent."""
    source = (ROOT / "service/api/server.py").read_text("utf-8")
    return int(re.search(rf'{name}(?: =|":) (\d+)', source)[1])


def in_the_contract(schema, field, keyword):
    return int(re.search(rf'"{keyword}": (\d+)', json.dumps(schema["properties"][field]))[1])


def figures():
    named, default, http = (
        json.loads(build()[1].text)["components"]["schemas"],
        Settings(),
        Config(),
    )
    longest_key = max(n for n in range(1000) if re.fullmatch(KEY_PATTERN, "k" * n))
    sandbox = named["MacaryoshkaSandboxInput"]
    return {
        "Request line": [http.limit_request_line],
        "Headers": [http.limit_request_fields, http.limit_request_field_size],
        "JSON body, chunked or not": [bodies.MAX_JSON_BYTES / 1024],
        "JSON depth": [reading.MAX_DEPTH],
        "Silence in the middle of a body": [in_the_server("STALL_SECONDS")],
        "Idle connection": [in_the_server("keepalive")],
        "`Idempotency-Key`": [longest_key, commit.RECEIPT_MS / 1000 / HOUR],
        "Errors reported in a 422": [schemas.MAX_ERRORS],
        "`wait`": [queries.MAX_WAIT_SECONDS],
        "`after`, `at`": [queries.MAX_VERSION],
        "Events in one answer": [queries.MAX_EVENTS],
        "Items on a page": [queries.MAX_PAGE],
        "A ticket's life": [tickets.LIFE_MS / 60_000],
        "Silence on a stream": [default.heartbeat_seconds],
        "A stream that is not read": [2 * default.heartbeat_seconds],
        "Seats": [shapes.MAX_SEATS],
        "A name": [schemas.MAX_NAME],
        "A `player_id`": [schemas.MAX_PLAYER_ID],
        "A turn or a phase": [
            in_the_contract(named["MamieOptionsInput"], "write_seconds", "maximum") / DAY
        ],
        "Rounds": [options.MAX_ROUNDS],
        "An answer": [in_the_contract(named["WriteAction"], "answers", "maxLength")],
        "A challenge, defence or appeal": [
            in_the_contract(named["DefendAction"], "text", "maxLength")
        ],
        "Drafts, changed ballots and rewritten defences": [
            revisions.MAX_REVISIONS,
            revisions.MAX_CHARACTERS,
        ],
        "Joins, hints, new tokens and clock moves": [host.MAX_CHORES],
        "A sandbox's `seed`": [in_the_contract(sandbox, "seed", "maxLength")],
        "A sandbox's `draws`": [in_the_contract(sandbox, "draws", "maxItems")],
        "One clock move": [commands.MAX_ADVANCE_SECONDS / DAY],
        "Thinking time for a `hard` bot or a hint": [default.bot_seconds],
        "A quiet lobby": [default.waiting_seconds / HOUR],
        "A quiet match with no deadline": [default.idle_seconds / DAY],
        "An ended match": [default.finished_seconds / DAY],
        "A file for `parlour verify`": [verification.MAX_EXPORT_BYTES / 2**20],
        "Decks": [decks.MAX_DECKS],
        "Webhooks": [webhooks.MAX_WEBHOOKS],
        "A webhook's `url` and `events`": [schemas.MAX_URL, schemas.MAX_WEBHOOK_EVENTS],
        "A receiver's time to answer": [sending.TIMEOUT_SECONDS],
        "Attempts at a delivery": [len(default.webhook_retry_seconds) + 1],
        "The delivery log": [commit.DELIVERY_MS / 1000 / DAY, deliveries.KEPT_ATTEMPTS],
        "Requests with one app's key": [default.app_rate],
        "Requests with one seat's token": [default.seat_rate],
        "Other requests from one address": [default.address_rate],
        "Wrong join codes": [default.guess_rate, default.guess_rate * lobby._APP_GUESSES],
        "Hints for one seat": [default.hint_rate],
        "Hints on one position": [hints.ON_ONE_POSITION],
        "Requests in hand": [default.max_requests],
        "Streams and long-polls": [default.max_streams],
        "Waiting for Redis": [default.redis_timeout],
        "Retrying a change that others keep beating": [changing._PATIENCE_SECONDS],
    }


def test_every_figure_is_the_codes():
    stated = {
        what: [float(each.replace(",", "")) for each in re.findall(r"\d+(?:[,.]\d+)*", limit)]
        for what, (limit, _) in ROWS.items()
    }
    assert stated == figures()


def test_every_setting_exists_and_every_rate_is_there():
    named = {name for _, setting in ROWS.values() for name in re.findall("`(.*)`", setting)}
    variables = {variable(each.name) for each in fields(Settings)}
    assert {name for name in variables if re.search("_RATE|_MAX_", name)} <= named <= variables


def test_no_maximum_is_left_off_the_page():
    here = Path(__file__).read_text("utf-8")
    for file in (ROOT / "service").rglob("*.py"):
        if file.parent.name != "decks":
            for line in re.findall(r"^(MAX_[\w, ]+) =", file.read_text("utf-8"), re.MULTILINE):
                assert all(f"{file.stem}.{name}" in here for name in line.split(", ")), line
