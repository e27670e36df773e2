"""Whatever is sent gets a plain refusal, from a process with little memory to spare."""

import json
from itertools import chain, repeat

import pytest
from gunicorn.config import Config

from service.decoding import MAX_DEPTH
from service.http.parser import MAX_JSON_BYTES
from tests.bad_input.wire import exchange, head
from tests.support.client import MAMIE, ok, people, refusal, wrong_fields
from tests.support.word_tables import writing

MEGABYTE = b" " * 2**20
UNREADABLE, INVALID, TOO_LARGE = (400, "unreadable"), (422, "invalid_request"), (413, "too_large")
ORDER = {"game": "macaryoshka", "seats": people(2)}


def post_head(client, path, *headers):
    return head(f"POST {path} HTTP/1.1", f"Authorization: Bearer {client.token}", *headers)


@pytest.mark.parametrize("path", ["/v1/matches", "/v1/decks"])
def test_a_100_mb_body_is_too_large(capped, path):
    start = post_head(capped, path, f"Content-Length: {100 * len(MEGABYTE)}")
    assert exchange(capped, [start, *repeat(MEGABYTE, 100)]) == TOO_LARGE


def test_a_declared_length_is_refused_before_the_body_comes(capped):
    start = post_head(capped, "/v1/matches", f"Content-Length: {10**15}")
    assert exchange(capped, [start]) == TOO_LARGE


@pytest.mark.parametrize("path", ["/v1/matches", "/v1/decks"])
@pytest.mark.parametrize("chunks", [1, 100])
def test_a_chunked_100_mb_body_is_too_large(capped, path, chunks):
    size = 100 // chunks
    chunk = [b"%x\r\n" % (size * len(MEGABYTE)), *repeat(MEGABYTE, size), b"\r\n"]
    start = post_head(capped, path, "Transfer-Encoding: chunked")
    assert exchange(capped, chain([start], *repeat(chunk, chunks), [b"0\r\n\r\n"])) == TOO_LARGE


def test_a_body_may_be_as_long_as_the_limit_and_no_longer(capped):
    padded = json.dumps(ORDER).encode().ljust(MAX_JSON_BYTES)
    ok(capped.post("/v1/matches", data=padded), 201)
    ok(capped.post("/v1/matches", data=iter([padded[:9], padded[9:]])), 201)
    assert refusal(capped.post("/v1/matches", data=padded + b" ")) == TOO_LARGE


@pytest.mark.parametrize(
    "deep",
    [b"[" * 100_000 + b"]" * 100_000, b"[" * 100_000, b'{"":' * 50_000 + b"1" + b"}" * 50_000],
    ids=["lists", "unclosed", "objects"],
)
def test_json_nested_100_000_deep_is_refused(capped, deep):
    assert refusal(capped.post("/v1/matches", data=deep)) == UNREADABLE
    assert refusal(capped.post("/v1/decks", data=b'{"cards":' + deep + b"}")) == INVALID


@pytest.mark.parametrize(("depth", "told"), [(MAX_DEPTH, INVALID), (MAX_DEPTH + 1, UNREADABLE)])
def test_json_may_be_as_deep_as_the_limit_and_no_deeper(capped, depth, told):
    body = '{"game":' + "[" * (depth - 1) + "]" * (depth - 1) + "}"
    assert refusal(capped.post("/v1/matches", data=body)) == told


NUMBERS = {
    "NaN": UNREADABLE,
    "Infinity": UNREADABLE,
    "-Infinity": UNREADABLE,
    "1e999": UNREADABLE,
    "1e999999999999": UNREADABLE,
    "9" * 100_000: UNREADABLE,
    "9" * 400: INVALID,
    "-" + "9" * 400: INVALID,
    str(2**64): INVALID,
    "1e308": INVALID,
    "true": INVALID,
    '"1"': INVALID,
}


@pytest.mark.parametrize("number", NUMBERS, ids=lambda number: f"{number[:12]}:{len(number)}")
def test_a_number_out_of_all_range_is_refused_wherever_it_is(capped, number):
    match = writing(capped)
    for path, body in {
        "/v1/matches": ORDER | {"options": {"turn_seconds": "?"}},
        f"{match.path}/clock": {"advance": "?"},
        f"{match.path}/actions": {"type": "write", "answers": {}, "sequence": "?"},
    }.items():
        text, seat = json.dumps(body).replace('"?"', number), 0 if "type" in body else None
        assert refusal(capped.post(path, data=text, key="k", seat=seat)) == NUMBERS[number]


def test_a_credential_is_asked_for_before_anything_else_is_judged(capped):
    for token, code in [(None, "unauthorized"), ("junk", "invalid_token")]:
        assert refusal(capped.delete("/v1/matches/gone", token=token)) == (401, code)
        assert refusal(capped.post("/v1/webhooks", data="{", token=token, key="k")) == (401, code)


def test_an_integer_may_be_written_with_a_point(capped):
    assert capped.create(options={"turn_seconds": 60.0}).created["options"]["turn_seconds"] == 60
    order = ORDER | {"options": {"turn_seconds": 60.5}}
    assert wrong_fields(capped.post("/v1/matches", order)) == ["options.turn_seconds"]


@pytest.mark.parametrize("name", ["wait", "after", "at"])
def test_a_number_out_of_all_range_is_refused_in_a_query(capped, name):
    match = capped.create()
    for number in ("nan", "inf", "1e999", "9" * 3000, "-1", "٣", "1_0", " 1", "\0", ""):
        assert wrong_fields(capped.get(match.path, params={name: number})) == [name], number


def test_a_number_out_of_all_range_is_refused_in_a_path_or_a_header(capped):
    match, huge = capped.create(), "9" * 3000
    assert refusal(capped.delete(f"{match.path}/seats/{huge}"))[0] == 404
    assert refusal(capped.post(f"{match.path}/seats/{huge}/token")) == INVALID
    assert refusal(capped.get(f"{match.path}/hints/{huge}", seat=0))[0] == 404
    assert refusal(capped.get(match.path, seat=huge)) == INVALID
    assert refusal(capped.get(f"{match.path}/events", headers={"Last-Event-ID": huge})) == INVALID
    assert refusal(match.send(0, {"type": "draw"}, headers={"If-Match": huge}))[0] == 412


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (rb"\ud800", UNREADABLE),
        (rb"\udc00x", UNREADABLE),
        (b"\xed\xa0\x80", UNREADABLE),
        (b"\xff", UNREADABLE),
        (b"\0", UNREADABLE),
        (rb"\u0000", INVALID),
    ],
)
def test_a_lone_surrogate_or_a_nul_is_refused_in_any_text(capped, text, told):
    match = writing(capped)
    version = match.view()["version"]
    for path, body in [
        ("/v1/matches", ORDER | {"seats": [{"name": "A?"}, {"open": True}]}),
        ("/v1/matches", ORDER | {"seats": [{"name": "A", "player_id": "?"}, {"open": True}]}),
        ("/v1/matches", ORDER | {"sandbox": {"seed": "?"}}),
        ("/v1/matches", ORDER | {"game": MAMIE, "options": {"deck": "?"}}),
        ("/v1/matches", ORDER | {"game": MAMIE, "sandbox": {"letters": "?"}}),
        ("/v1/matches", ORDER | {"?": 1}),
        ("/v1/joins", {"code": "?", "name": "Ada"}),
        (f"{match.path}/actions", {"type": "write", "answers": {"1": "M?"}}),
        (f"{match.path}/actions", {"type": "lock", "?": 1}),
    ]:
        data, seat = json.dumps(body).encode().replace(b"?", text), 0 if "type" in body else None
        assert refusal(capped.post(path, data=data, key="k", seat=seat)) == told, body
    assert match.view()["version"] == version


@pytest.mark.parametrize("text", ["%00", "%ED%A0%80", "%FF", "%0A", "%7B%7D", "x" * 3000], ids=len)
def test_an_id_that_is_not_text_finds_nothing(capped, text):
    for path in ("matches", "decks", "webhooks"):
        assert refusal(capped.get(f"/v1/{path}/{text}")) == (404, "not_found")
    inbox = capped.get(f"/v1/players/{text}/inbox")
    assert inbox.status_code == 404 or ok(inbox)["turns"] == []


@pytest.mark.parametrize("seat", [{"open": True}, {}, 0], ids=str)
def test_a_huge_list_of_seats_gets_one_short_error(capped, seat):
    count = MAX_JSON_BYTES // len(json.dumps(seat) + ", ") - 100
    answer = capped.post("/v1/matches", ORDER | {"seats": [seat] * count})
    assert wrong_fields(answer) == ["seats"]


def test_thousands_of_unknown_fields_get_a_short_answer(capped):
    answer = capped.post("/v1/matches", ORDER | {f"{n:x}": 0 for n in range(20_000)})
    assert refusal(answer) == INVALID and len(answer.content) < 4000
    answer = capped.post("/v1/matches", ORDER | {"options": {"x" * 200_000: 0}})
    assert refusal(answer) == INVALID and len(answer.content) < 4000


@pytest.mark.parametrize(("more", "status"), [(0, 404), (1, 400)])
def test_a_head_may_be_as_large_as_the_limits_and_no_larger(capped, more, status):
    limits, get = Config(), "GET /nowhere HTTP/1.1"
    line = "GET /".ljust(limits.limit_request_line + more - 9, "a") + " HTTP/1.1"
    many = [f"X{n}: a" for n in range(1, limits.limit_request_fields + more)]
    long = "X: ".ljust(limits.limit_request_field_size + more - len("\r\n"), "a")
    heads = head(line), head(get, *many), head(get, long)
    assert [exchange(capped, [each])[0] for each in heads] == [status] * 3


POST, CHUNKED = "POST /v1/joins HTTP/1.1", "Transfer-Encoding: chunked"
MALFORMED = {
    "not http": [b"\x16\x03\x01\x02\x00\x01\r\n\r\n"],
    "no version": [b"GET /healthz\r\n\r\n"],
    "a version to come": [head("GET /healthz HTTP/9.9")],
    "a long line": [head(f"GET /{'a' * 10_000} HTTP/1.1")],
    "a line without end": [b"GET /", *repeat(b"a" * 2**20, 100)],
    "a long header": [head("GET /healthz HTTP/1.1", f"X: {'a' * 10_000}")],
    "a header without end": [b"GET /healthz HTTP/1.1\r\nX: ", *repeat(b"a" * 2**20, 100)],
    "too many headers": [head("GET /healthz HTTP/1.1", *(f"X{n}: a" for n in range(1000)))],
    "no colon": [head("GET /healthz HTTP/1.1", "Authorization Bearer")],
    "a nul in a header": [head("GET /healthz HTTP/1.1", "X: a\0b")],
    "a negative length": [head(POST, "Content-Length: -1")],
    "a length in words": [head(POST, "Content-Length: ten")],
    "two lengths": [head(POST, "Content-Length: 2", "Content-Length: 3"), b"{} "],
    "a length and chunks": [head(POST, "Content-Length: 2", CHUNKED), b"{}"],
    "a body cut short": [head(POST, "Content-Length: 20"), b"{}"],
    "a chunk of no size": [head(POST, CHUNKED), b"zz\r\n{}\r\n0\r\n\r\n"],
    "a chunk cut short": [head(POST, CHUNKED), b"ff\r\n{}"],
    "a chunk size without end": [head(POST, CHUNKED), *repeat(b"0" * 2**20, 100)],
    "a trailer without end": [head(POST, CHUNKED), b"0\r\nX: ", *repeat(b"a" * 2**20, 100)],
    "a query that is not UTF-8": [head("GET /v1/games?%ff=1 HTTP/1.1")],
}


@pytest.mark.parametrize("name", MALFORMED)
def test_malformed_http_gets_a_problem(capped, name):
    assert exchange(capped, MALFORMED[name], hang_up=True) == UNREADABLE
