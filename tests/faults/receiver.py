"""A webhook receiver on loopback, which notes each event that it is sent."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, delivered):
        super().__init__(("127.0.0.1", 0), _Delivery)
        self.delivered, self.url = delivered, f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A sender that is killed leaves half a request, and its delivery is still owed."""


class _Delivery(BaseHTTPRequestHandler):
    def do_POST(self):
        data = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["data"]
        if "event" in data:
            self.server.delivered.setdefault(data["match_id"], []).append(data["event"])
        self.send_response_only(204)
        self.end_headers()
