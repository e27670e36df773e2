"""A webhook receiver on loopback, which checks signatures with the Standard Webhooks library."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from tests.support.client import ok
from tests.support.servers import eventually


class Receiver(ThreadingHTTPServer):
    """`answer` gives the status for each request, and may take its time."""

    def __init__(self, answer=lambda: 204, headers=()):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.headers, self.requests = answer, dict(headers), []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def subscribe(self, app, *events, **more):
        body = {"url": f"{self.url}/hook", **({"events": events} if events else {}), **more}
        self.webhook = ok(app.post("/v1/webhooks", body), 201)
        self.log = f"/v1/webhooks/{self.webhook['id']}/deliveries"
        return self

    def messages(self, count=0):
        eventually(lambda: len(self.requests) >= count)
        verifier = Webhook(self.webhook["secret"])
        return [verifier.verify(body, headers) for _, headers, body in list(self.requests)]

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.path, dict(self.headers), body))
        self.send_response(self.server.answer())
        self.send_header("Location", f"{self.server.url}/elsewhere")
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass
