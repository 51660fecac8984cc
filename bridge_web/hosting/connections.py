"""Letting connections in, as far as this system has room for them."""

import socket

from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.iostream import IOStream


class LimitedServer(HTTPServer):
    """Tornado's own accepts every connection. Past its limit, this one lets them wait."""

    def open_door(self, listener: socket.socket, most_connections: int) -> None:
        self.listener = listener
        self.most_connections = most_connections
        self.connection_count = 0
        self.is_door_closed = False
        self._watch_listener()

    def close_door(self) -> None:
        # Those that are waiting have sent their requests, and closing the listener would lose them.
        self._let_in()
        self.is_door_closed = True
        IOLoop.current().remove_handler(self.listener)
        self.listener.close()

    @property
    def is_full(self) -> bool:
        return self.connection_count >= self.most_connections

    @property
    def wants_connections_back(self) -> bool:
        """Whether a client should close its connection once it has its answer."""
        return self.is_door_closed or self.connection_count > self.most_connections / 2

    def on_close(self, server_conn: object) -> None:
        super().on_close(server_conn)
        was_full = self.is_full
        self.connection_count -= 1
        if was_full and not self.is_door_closed:
            self._watch_listener()

    def _watch_listener(self) -> None:
        IOLoop.current().add_handler(self.listener, lambda *_: self._let_in(), IOLoop.READ)

    def _let_in(self) -> None:
        while not self.is_full:
            try:
                connection, address = self.listener.accept()
            except (BlockingIOError, ConnectionError):
                return
            self.connection_count += 1
            stream = IOStream(
                connection,
                max_buffer_size=self.max_buffer_size,
                read_chunk_size=self.read_chunk_size,
            )
            self.handle_stream(stream, address)
        IOLoop.current().remove_handler(self.listener)
