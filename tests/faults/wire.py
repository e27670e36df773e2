"""A TCP relay on loopback that can cut a connection just as an answer comes back."""

import socket
import socketserver
import threading
from contextlib import suppress
from select import POLLIN, poll


class Wire(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 256

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.far_port, self.port = port, self.server_address[1]
        self.traps = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def cut(self, asked, answered):
        """Lose the next answer that begins with `answered`, to a request that holds `asked`.

        Gives an event that is set once that has happened.
        """
        sprung = threading.Event()
        self.traps.append((asked, answered, sprung))
        return sprung

    def springs(self, request, answer):
        for trap in self.traps:
            asked, answered, sprung = trap
            if asked in request and answer.startswith(answered):
                with suppress(ValueError):
                    self.traps.remove(trap)
                    sprung.set()
                    return True
        return False


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", self.server.far_port)) as far,
        ):
            self._relay(self.request, far)

    def _relay(self, near, far):
        ends, request = poll(), b""
        for end in (near, far):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            ends.register(end, POLLIN)
        while True:
            outward = ends.poll()[0][0] == near.fileno()
            data = (near if outward else far).recv(65536)
            if not data or (not outward and self.server.springs(request, data)):
                return
            request = request + data if outward else b""
            (far if outward else near).sendall(data)
