"""A TCP proxy on loopback that can lose the reply to a chosen request."""

import socket
import threading
from contextlib import suppress


class LossyProxy:
    def __init__(self, target_port):
        self._target = ("127.0.0.1", target_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._trap = None
        self.lost = 0
        self.requests = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def lose_reply_to(self, marker, meanwhile=lambda: None):
        """The next request with these bytes is carried out, but its sender is hung up on."""
        self._trap = marker, meanwhile

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far, sprung = socket.create_connection(self._target), []
                for pump in (self._pass_requests, self._pass_replies):
                    threading.Thread(target=pump, args=(near, far, sprung), daemon=True).start()

    def _pass_requests(self, near, far, sprung):
        with suppress(OSError):
            while data := near.recv(1 << 16):
                self.requests += 1
                if self._trap and self._trap[0] in data:
                    sprung.append(self._trap[1])
                    self._trap = None
                far.sendall(data)
            far.shutdown(socket.SHUT_RDWR)

    def _pass_replies(self, near, far, sprung):
        with suppress(OSError), near, far:
            while (data := far.recv(1 << 16)) and not sprung:
                near.sendall(data)
            for meanwhile in sprung:
                meanwhile()
                self.lost += 1
            near.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
