"""An answer goes out in as few sends as it can, and whole."""

import socket
import threading

from service.http.coalescing import CoalescingSocket


def test_the_head_goes_with_the_first_of_the_body():
    near, far = socket.socketpair(type=socket.SOCK_DGRAM)
    with near, far:
        client = CoalescingSocket(near)
        for part in (b"head ", b"first", b"second"):
            client.sendall(part)
        client.flush()
        near.send(b"end")
        assert [far.recv(99) for _ in range(3)] == [b"head first", b"second", b"end"]


def test_a_body_that_is_larger_than_the_buffer_arrives_whole():
    body, (near, far) = bytes(range(256)) * 20_000, socket.socketpair()
    near.settimeout(60)

    def answer():
        with near:
            client = CoalescingSocket(near)
            client.sendall(b"head")
            client.sendall(body)

    threading.Thread(target=answer).start()
    with far, far.makefile("rb") as reader:
        assert reader.read() == b"head" + body
