"""A TCP proxy on loopback, before a Redis, that can lose replies, be slow, or lead elsewhere."""

import socket
import threading
import time
from contextlib import suppress


class _Connection:
    def __init__(self, near, far):
        self.near, self.far = near, far
        self.first_requests = b""
        self.silent = False
        self.before_hanging_up = None


class LossyProxy:
    def __init__(self, target_port, bytes_per_second=float("inf")):
        self.target_port = target_port  # for new connections, as if a name had changed
        self.bytes_per_second = bytes_per_second
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"
        self._connections = []
        self._trap = None
        self.lost = self.requests = self.reply_bytes = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def lose_reply_to(self, marker, meanwhile=lambda: None):
        """The next request with these bytes is carried out, but its sender is hung up on."""
        self._trap = marker, meanwhile

    def silence(self, marker):
        """Connections that began with these bytes stay open, but get no more replies."""
        for connection in self._connections:
            connection.silent |= marker in connection.first_requests

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self.target_port))
                self._connections.append(connection := _Connection(near, far))
                for pump in (self._pass_requests, self._pass_replies):
                    threading.Thread(target=pump, args=(connection,), daemon=True).start()

    def _pass_requests(self, connection):
        with suppress(OSError):
            while data := connection.near.recv(1 << 16):
                self.requests += 1
                connection.first_requests = (connection.first_requests + data)[:4096]
                if self._trap and self._trap[0] in data:
                    connection.before_hanging_up, self._trap = self._trap[1], None
                self._send(connection.far, data)
            connection.far.shutdown(socket.SHUT_RDWR)

    def _pass_replies(self, connection):
        with suppress(OSError), connection.near, connection.far:
            while (data := connection.far.recv(1 << 16)) and not connection.before_hanging_up:
                self.reply_bytes += len(data)
                if not connection.silent:
                    self._send(connection.near, data)
            if connection.before_hanging_up:
                connection.before_hanging_up()
                self.lost += 1
            connection.near.shutdown(socket.SHUT_RDWR)

    def _send(self, end, data):
        time.sleep(len(data) / self.bytes_per_second)
        end.sendall(data)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
