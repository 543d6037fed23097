"""The msgpack messages between the first process and a carrier.

carrier: the key of its kernel's source, once, when it has started
home:    [a thread's address, the mapped files or nil if they are as before]
carrier: an Answer
"""

import os
import select
import socket
import time
from typing import Any, NamedTuple

import msgpack

# A minor collection is over sooner than a sleeping core wakes up, so a reader looks for a while first.
_SPIN_SECONDS = 200e-6
_CHUNK = 1 << 16


class Answer(NamedTuple):
    trap: int
    seconds: float  # of CPU
    tlab_refills: int
    allocation_retries: int


class Channel:
    """Raises EOFError or ConnectionError when the other side has gone."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self._pack = msgpack.Packer().pack
        self._unpacker = msgpack.Unpacker(strict_map_key=False, max_buffer_size=0)
        self._readable = select.poll()
        self._readable.register(connection, select.POLLIN)

    def send(self, message: Any) -> None:
        self.connection.sendall(self._pack(message), socket.MSG_NOSIGNAL)

    def receive(self) -> Any:
        """The two sides take turns, so no second message is ever left in the buffer."""
        deadline = time.monotonic() + _SPIN_SECONDS
        while not self._readable.poll(0) and time.monotonic() < deadline:
            os.sched_yield()
        while data := self.connection.recv(_CHUNK):
            self._unpacker.feed(data)
            for message in self._unpacker:
                return message
        raise EOFError
