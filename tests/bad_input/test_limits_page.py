"""The figures in docs/limits.md are the code's."""

import json
import re
from dataclasses import fields
from pathlib import Path

from gunicorn.config import Config

from service import decoding
from service.archive import service as archive_service
from service.auth import idempotency, player_tokens
from service.chat import schemas as chat_schemas
from service.chat import service as chat_service
from service.decks import reading
from service.decks import repository as deck_repository
from service.edits import service
from service.events import schemas as event_schemas
from service.exports import verification
from service.games import shapes
from service.games.decks import (
    archive,
    deck,
    draft,
    findings,
    from_grid,
    from_workbook,
    literals,
    rows,
)
from service.games.mamie import options, revisions, votes
from service.hints.service import ON_ONE_POSITION
from service.http import parser, problems
from service.http.context import KEY_PATTERN
from service.lobby.guesses import APP_GUESSES
from service.matches import orders, schemas, tickets, transaction
from service.matches.engine import commands, referee
from service.matchmaking import schemas as seek_schemas
from service.matchmaking import service as seek_service
from service.party import routes as party_routes
from service.players import following
from service.players import schemas as player_schemas
from service.players import service as player_service
from service.ratings import routes as ratings_routes
from service.results import recording
from service.rulings import routes as rulings_routes
from service.settings import DAY, Settings, variable
from service.storage.sql import database
from service.tournaments import pairing, rounds
from service.tournaments import service as tournament_service
from service.webhooks import repository, routes
from tests.support.app import contract_text
from workers.webhooks import attempts, sending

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
    source = (ROOT / "service/http/server.py").read_text("utf-8")
    return int(re.search(rf'{name}(?: =|":) (\d+)', source)[1])


def in_the_contract(schema, field, keyword):
    return int(re.search(rf'"{keyword}": (\d+)', json.dumps(schema["properties"][field]))[1])


def figures():
    named, default, http = (
        json.loads(contract_text())["components"]["schemas"],
        Settings(),
        Config(),
    )
    longest_key = max(n for n in range(1000) if re.fullmatch(KEY_PATTERN, "k" * n))
    sandbox = named["MacaryoshkaSandboxInput"]
    return {
        "Request line": [http.limit_request_line],
        "Headers": [http.limit_request_fields, http.limit_request_field_size],
        "JSON body, chunked or not": [parser.MAX_JSON_BYTES / 1024],
        "JSON depth": [decoding.MAX_DEPTH],
        "Silence in the middle of a body": [in_the_server("STALL_SECONDS")],
        "Idle connection": [default.keepalive_seconds],
        "`Idempotency-Key`": [longest_key, idempotency.RECEIPT_MS / 1000 / HOUR],
        "Errors reported in a 422": [problems.MAX_ERRORS],
        "`wait`": [schemas.MAX_WAIT_SECONDS],
        "A long-poll": [default.longest_wait_seconds],
        "`after`, `at`": [schemas.MAX_VERSION],
        "Events in one answer": [event_schemas.MAX_EVENTS],
        "Items on a page": [schemas.MAX_PAGE],
        "A ticket's life": [tickets.LIFE_MS / 60_000],
        "Silence on a stream": [default.heartbeat_seconds],
        "A stream that is not read": [2 * default.heartbeat_seconds],
        "Seats": [shapes.MAX_SEATS],
        "A name": [schemas.MAX_NAME],
        "A `player_id`": [schemas.MAX_PLAYER_ID],
        "`metadata`": [schemas.MAX_METADATA, schemas.MAX_METADATA_NAME, schemas.MAX_METADATA_VALUE],
        "`expires_in`": [schemas.MAX_EXPIRES_IN / DAY],
        "Edits of names, options, code, metadata and hiding": [
            transaction.MAX_EDITS,
            transaction.MAX_EDITS_BY_PLAYERS,
        ],
        "Other decks that a lobby changes to": [service.MAX_LATER_DECKS],
        "`remind_seconds`": [
            in_the_contract(named["WebhookRequest"], "remind_seconds", "maximum") / DAY
        ],
        "A turn or a phase": [
            in_the_contract(named["MamieOptionsInput"], "write_seconds", "maximum") / DAY
        ],
        "Rounds": [options.MAX_ROUNDS],
        "An answer": [in_the_contract(named["WriteAction"], "answers", "maxLength")],
        "A challenge, defence or appeal": [
            in_the_contract(named["DefendAction"], "text", "maxLength")
        ],
        "An app's reason for a ruling": [rulings_routes.MAX_RULING_TEXT],
        "Closed motions to merge that an entry keeps": [votes.MAX_MOTIONS_KEPT],
        "Drafts, changed ballots and rewritten defences": [
            revisions.MAX_REVISIONS,
            revisions.MAX_CHARACTERS,
        ],
        "Joins, hints, new tokens and clock moves": [referee.MAX_ADMIN_COMMANDS],
        "A sandbox's `seed`": [in_the_contract(sandbox, "seed", "maxLength")],
        "A sandbox's `draws`": [in_the_contract(sandbox, "draws", "maxItems")],
        "One clock move": [commands.MAX_ADVANCE_SECONDS / DAY],
        "Thinking time for a `hard` bot or a hint": [default.bot_seconds],
        "A quiet lobby": [default.waiting_seconds / HOUR],
        "A quiet match with no deadline": [default.idle_seconds / DAY],
        "An ended match": [default.finished_seconds / DAY],
        "A file for `parlour verify`": [verification.MAX_EXPORT_BYTES / 2**20],
        "A deck's file": [deck.MAX_DECK_BYTES / 2**20],
        "Cards": [deck.MIN_CARDS, deck.MAX_CARDS],
        "A category": [deck.MAX_CATEGORY_LENGTH],
        "A category's answers": [deck.MAX_ANSWERS, deck.MAX_ANSWER_LENGTH],
        "A deck's `name` and `language`": [deck.MAX_NAME_LENGTH, deck.MAX_LANGUAGE_LENGTH],
        "Faces of the die": [deck.MAX_LETTERS, deck.MAX_FACE_LENGTH],
        "A table or a text": [draft.MAX_ROWS, rows.MAX_COLUMNS],
        "A table with no header": [from_grid.MAX_UNHEADED_CELLS],
        "Nested lists and objects": [literals.MAX_NESTING],
        "A workbook, unpacked": [archive.MAX_UNPACKED_BYTES / 2**20, archive.MAX_PARTS],
        "A workbook's sheets": [from_workbook.MAX_SHEETS, archive.MAX_CELLS],
        "Reading a workbook or a large file": [
            reading.MAX_READING_SECONDS,
            reading.MAX_READING_BYTES / 2**30,
        ],
        "A deck's errors and notices": [findings.MAX_ERRORS, findings.MAX_NOTICES],
        "A `handle`, and a token's `device`": [schemas.MAX_HANDLE, player_schemas.MAX_DEVICE],
        "A player's tokens": [player_tokens.MAX_TOKENS],
        "`after`, for a player's events": [player_schemas.MAX_EVENT_ID],
        "What a player's stream catches up on": [following.MAX_CAUGHT_UP],
        "Each list on a page of a player's export": [player_schemas.MAX_EXPORTED],
        "Rated matches a day that the same people arrange": [recording.MAX_RATED_A_DAY],
        "Requests with one player's token": [default.player_rate],
        "Matches that one player creates": [orders.MAX_CREATIONS_BY_A_PLAYER],
        "New players from one address, with no key": [player_service.MAX_SIGN_UPS],
        "QR codes for one address": [party_routes.MAX_QR_CODES],
        "A QR code's text": [party_routes.MAX_QR_TEXT],
        "Voids by one app": [ratings_routes.MAX_VOIDS],
        "One app's matches brought back from the archive": [archive_service.MAX_RESTORES],
        "Waiting for the database": [default.database_timeout],
        "Requests that wait for the database": [database.MAX_WAITING],
        "A seek's `avoid`": [seek_schemas.MAX_AVOIDED],
        "A seek's `expires_in` and `bot_after`": [seek_schemas.MAX_WAITING_SECONDS / DAY],
        "Seeks by one player": [seek_service.MAX_SEEKS_A_MINUTE],
        "Entrants": [*tournament_service.MAX_ENTRANTS.values()],
        "Rounds of a Swiss": [pairing.MAX_SWISS_ROUNDS],
        "Tournaments that wait or are in play": [
            tournament_service.MAX_LIVE,
            tournament_service.MAX_LIVE_BY_A_HOST,
        ],
        "Bots in a tournament, entered without a key": [tournament_service.MAX_BOTS_BY_A_HOST],
        "A tournament that has not started": [rounds.MAX_WAIT_MS / 1000 / DAY],
        "A message or a set phrase": [chat_schemas.MAX_TEXT],
        "A seat's messages": [chat_service.MAX_MESSAGES_A_MINUTE, chat_service.MAX_MESSAGES_A_SEAT],
        "Messages in one answer": [chat_schemas.MAX_MESSAGES_A_PAGE],
        "Set phrases": [chat_schemas.MAX_PHRASES],
        "Decks": [deck_repository.MAX_DECKS],
        "Webhooks": [repository.MAX_WEBHOOKS],
        "A webhook's `url` and `events`": [routes.MAX_URL, routes.MAX_WEBHOOK_EVENTS],
        "A receiver's time to answer": [sending.TIMEOUT_SECONDS],
        "Attempts at a delivery": [len(default.webhook_retry_seconds) + 1],
        "A receiver's `Retry-After`": [attempts.LONGEST_RETRY_AFTER / HOUR],
        "The delivery log": [repository.DELIVERY_MS / 1000 / DAY, attempts.KEPT_ATTEMPTS],
        "Requests with one app's key": [default.app_rate],
        "Requests with one seat's token": [default.seat_rate],
        "Other requests from one address": [default.address_rate],
        "Wrong join codes": [default.guess_rate, default.guess_rate * APP_GUESSES],
        "Wrong join codes at once": [default.guess_burst, default.guess_burst * APP_GUESSES],
        "Hints for one seat": [default.hint_rate],
        "Hints on one position": [ON_ONE_POSITION],
        "Requests in hand": [default.max_requests],
        "One app's large uploads in hand": [
            reading.MOST_IN_HAND,
            reading.LARGEST_IN_PROCESS / 1024,
        ],
        "Streams and long-polls": [default.max_streams],
        "Waiting for Redis": [default.redis_timeout],
        "Retrying a change that others keep beating": [transaction.RETRY_SECONDS],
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
        for line in re.findall(r"^(MAX_[\w, ]+) =", file.read_text("utf-8"), re.MULTILINE):
            assert all(f"{file.stem}.{name}" in here for name in line.split(", ")), line
