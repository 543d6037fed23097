"""Records as msgpack, for workers and witnesses."""

import importlib
from collections.abc import Iterator
from typing import IO, Any

import msgpack

from tjvm.explore.plain import from_plain, to_plain

_LONE_SURROGATES = "surrogatepass"  # a Java string may hold them


def pack(plain: Any) -> bytes:
    packed: bytes = msgpack.packb(plain, unicode_errors=_LONE_SURROGATES)
    return packed


def unpack(packed: bytes) -> Any:
    return msgpack.unpackb(packed, unicode_errors=_LONE_SURROGATES)


def messages(stream: IO[bytes]) -> Iterator[Any]:
    """What arrives on an unbuffered stream, until it is closed."""
    unpacker: Iterator[Any] = msgpack.Unpacker(stream, unicode_errors=_LONE_SURROGATES, max_buffer_size=0)
    return unpacker


def label(record: object) -> list[Any]:
    """A record with the name of its type, for a reader that does not know what to expect."""
    shape = type(record)
    return [shape.__module__.removeprefix(f"{__package__}."), shape.__name__, to_plain(record)]


def from_label(labelled: list[Any]) -> Any:
    module, name, plain = labelled
    return from_plain(getattr(importlib.import_module(f"{__package__}.{module}"), name), plain)
