"""The floor: the least that Flask and Redis can do for a durable move, on Parlour's gunicorn."""

# First, so that gevent patches the standard library before anything else imports it.
from service.http.server import Server  # isort: skip

import hashlib
import socket

import redis
from flask import Flask, Response, request

from service.settings import Settings
from service.storage.servers import OneServer

_COMMIT = """
if (redis.call('HGET', KEYS[1], 'version') or '0') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'version', ARGV[1] + 1, 'state', ARGV[2])
return 1
"""
_SHA = hashlib.sha1(_COMMIT.encode(), usedforsecurity=False).hexdigest()


def application(settings):
    app = Flask("floor")
    client = redis.Redis.from_url(settings.redis_url, protocol=2)
    client.script_load(_COMMIT)
    connections = OneServer(settings.redis_url, 60).server_for("")

    def act(send, match_id):
        """The request says how large Parlour's state and answer were, after the same action."""
        request.get_data()
        state_bytes, answer_bytes = map(int, request.environ["HTTP_SIZES"].split())
        version, state = send("HMGET", match_id, "version", "state")
        state = (state or b"").ljust(state_bytes)[:state_bytes]
        committed = send("EVALSHA", _SHA, 1, match_id, version or 0, state)
        status = 200 if committed == 1 else 409
        return Response(b" " * answer_bytes, status, content_type="application/json")

    @app.post("/floor/<match_id>/actions")
    def through_the_client(match_id):
        return act(client.execute_command, match_id)

    @app.post("/lean/<match_id>/actions")
    def on_bare_connections(match_id):
        return act(lambda *command: connections.exchange([command])[0], match_id)

    @app.get("/healthz")
    def health():
        return "ok"

    return app


class Floor(Server):
    def load(self):
        """With no `Runtime`, whose heartbeat the floor should not pay for."""
        return application(Settings.from_environment())


if __name__ == "__main__":
    given = Settings.from_environment()
    Floor(given, socket.create_server(("127.0.0.1", given.port), backlog=4096).detach()).run()
