"""The app is plain Flask: hooks, extensions, the test client and a stock gunicorn all work."""

import json
import re
import subprocess
import sys
from pathlib import Path

import flask
import flask_smorest
import pytest
import requests
from marshmallow import Schema, fields
from openapi_spec_validator import validate
from opentelemetry.instrumentation.flask import FlaskInstrumentor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from service.app import create_app
from tests.formats.playing import play_out
from tests.support.client import MAMIE, Client, people
from tests.support.servers import Process, environment, free_port

NEW_MATCH = {"game": "macaryoshka", "seats": people(2)}


@pytest.fixture
def app(shared, monkeypatch):
    for name, value in environment(**shared.house.settings).items():
        monkeypatch.setenv(name, value)
    made = create_app()
    yield made
    made.extensions["parlour"].stop()


def test_it_is_a_plain_flask_with_its_settings_from_the_environment(app, shared):
    assert type(app) is flask.Flask
    assert "wsgi_app" not in vars(app)
    assert app.extensions["parlour"].settings.redis_url == shared.house.settings["redis_url"]


def test_a_hook_that_refuses_everything_stops_every_route(app):
    app.before_request(lambda: ("Refused by the hook.", 418))
    calls = [
        (method, re.sub(r"<[^>]+>", "1", rule.rule))
        for rule in app.url_map.iter_rules()
        for method in rule.methods
    ]
    client = app.test_client()
    assert {client.open(path, method=method).status_code for method, path in calls} == {418}
    assert ("POST", "/v1/matches/1/actions") in calls


def test_hooks_see_an_action_before_and_after(app):
    seen = []
    app.before_request(lambda: seen.append(flask.request.get_json()))
    app.after_request(lambda answer: seen.append(answer.json["status"]) or answer)
    client = app.test_client()
    view = client.post("/v1/matches", json=NEW_MATCH).json
    path, token = f"/v1/matches/{view['id']}/actions", view["tokens"][0]
    client.post(path, json={"type": "resign"}, headers={"Authorization": f"Bearer {token}"})
    assert seen == [NEW_MATCH, "active", {"type": "resign"}, "finished"]


def test_the_test_client_plays_a_match_to_its_end_and_reads_its_stream(app):
    client = app.test_client()
    view = client.post("/v1/matches", json=NEW_MATCH).json
    path, tokens = f"/v1/matches/{view['id']}", view["tokens"]
    while view["status"] == "active":
        headers = {"Authorization": f"Bearer {tokens[view['waiting_for'][0]]}"}
        action = client.get(path, headers=headers).json["legal_actions"][0]
        view = client.post(f"{path}/actions", json=action, headers=headers).json
    stream = client.get(f"{path}/events", headers={"Accept": "text/event-stream"}).text
    assert stream.endswith('event: end\ndata: {"reason":"match_over"}\n\n')
    assert client.get(path).json["result"]["winners"]


def test_open_mode_is_for_loopback_alone_unless_it_is_asked_for(app):
    from_afar = {"REMOTE_ADDR": "203.0.113.9"}
    answer = app.test_client().post("/v1/matches", json=NEW_MATCH, environ_base=from_afar)
    assert answer.json["code"] == "unauthorized"


def test_opentelemetry_traces_an_operation(app):
    spans, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(spans))
    FlaskInstrumentor.instrument_app(app, tracer_provider=provider)
    client = app.test_client()
    match_id = client.post("/v1/matches", json=NEW_MATCH).json["id"]
    assert client.get(f"/v1/matches/{match_id}").status_code == 200
    names = [span.name for span in spans.get_finished_spans()]
    assert names == ["POST /v1/matches", "GET /v1/matches/<match_id>"]


WITH_SENTRY = """
import json, sentry_sdk
from sentry_sdk.integrations.flask import FlaskIntegration
from sentry_sdk.transport import Transport
from service.app import create_app
from service.games.registry import GAMES

events = []

class InMemory(Transport):
    def capture_envelope(self, envelope):
        events.extend(filter(None, [envelope.get_event()]))

sentry_sdk.init("http://key@127.0.0.1/1", transport=InMemory, integrations=[FlaskIntegration()])
client = create_app().test_client()
refused = client.get("/v1/players/secret-id/inbox")
GAMES["broken"] = None
failed = client.get("/v1/games")
print(json.dumps([refused.status_code, failed.json["code"], events], default=str))
"""


def test_sentry_hears_of_a_fault_and_not_of_a_refusal(shared):
    """In a process of its own, since Sentry patches Flask for good."""
    env = environment(**shared.house.settings)
    done = subprocess.run([sys.executable, "-c", WITH_SENTRY], env=env, capture_output=True)
    refused, failed, (event,) = json.loads(done.stdout)
    assert (refused, failed) == (401, "internal_error")
    assert event["request"]["url"].endswith("/v1/games")
    (error,) = event["exception"]["values"]
    assert (error["type"], error["mechanism"]["type"]) == ("AttributeError", "flask")
    assert b'"A request failed."' in done.stderr
    assert b"/v1/" not in re.sub(rb'"error":".*', b"", done.stderr)


class Greeting(Schema):
    name = fields.String(required=True)


def test_a_stock_blueprint_is_served_checked_and_documented(app):
    blp = flask_smorest.Blueprint("greetings", __name__, description="Saying hello.")

    @blp.post("/greetings")
    @blp.arguments(Greeting)
    @blp.response(201, Greeting)
    def greet(greeting):
        if greeting["name"] == "Nobody":
            flask_smorest.abort(404, message="There is no such person.")
        return greeting

    app.extensions["parlour.api"].register_blueprint(blp)
    client = app.test_client()
    made, wrong, missing = (
        client.post("/greetings", json=body) for body in ({"name": "Ada"}, {}, {"name": "Nobody"})
    )
    assert (made.status_code, made.json) == (201, {"name": "Ada"})
    assert (wrong.json["code"], list(wrong.json["errors"])) == ("invalid_request", ["name"])
    assert (missing.status_code, missing.json["detail"]) == (404, "There is no such person.")
    contract = client.get("/openapi.json").json
    validate(contract)
    assert {"201", "422"} <= set(contract["paths"]["/greetings"]["post"]["responses"])


def test_a_stock_gunicorn_serves_both_games_and_a_stream(shared, house):
    url = f"http://127.0.0.1:{free_port()}"
    gunicorn = Path(sys.executable).with_name("gunicorn")
    command = [gunicorn, "-k", "gevent", "-b", url[7:], "service.app:create_app()"]
    env = environment(**shared.house.settings) | {"HOME": str(house.folder)}
    server = house.keep(Process(command, house.folder / "log", env, house.folder))
    server.wait_until(lambda: requests.get(f"{url}/readyz", timeout=30).ok)
    for game, options in (("macaryoshka", {}), (MAMIE, {"rounds": 1})):
        match = Client(url).create(game, [*people(1), {"bot": "easy"}], options=options)
        with match.stream(0) as stream:
            play_out(match)
            assert stream.next("end") == {"reason": "match_over"}
