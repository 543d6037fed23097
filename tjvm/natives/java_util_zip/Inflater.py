"""java.util.zip.Inflater."""

from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.natives.host.host import host_of
from tjvm.natives.host.zstream import (
    COMMON_NATIVES,
    DATA_ERROR,
    NEED_DICTIONARY,
    STREAM_END,
    ZStream,
    in_array,
    in_memory,
    stream_at,
)
from tjvm.natives.registry import NATIVES, native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

_SYNC_FLUSH = 2


@native("init")
def begin(thread: JavaThread, raw: bool) -> int:
    return host_of(thread).add(ZStream.inflater(raw))


@native("inflateBytesBytes")
def array_to_array(
    thread: JavaThread,
    this: JavaObject,
    number: int,
    source: JavaObject,
    start: int,
    count: int,
    target: JavaObject,
    at: int,
    room: int,
) -> int:
    return _inflate(thread, this, number, in_array(source, start, count), in_array(target, at, room))


@native("inflateBytesBuffer")
def array_to_buffer(
    thread: JavaThread,
    this: JavaObject,
    number: int,
    source: JavaObject,
    start: int,
    count: int,
    target: int,
    room: int,
) -> int:
    return _inflate(thread, this, number, in_array(source, start, count), in_memory(target, room))


@native("inflateBufferBytes")
def buffer_to_array(
    thread: JavaThread,
    this: JavaObject,
    number: int,
    source: int,
    count: int,
    target: JavaObject,
    at: int,
    room: int,
) -> int:
    return _inflate(thread, this, number, in_memory(source, count), in_array(target, at, room))


@native("inflateBufferBuffer")
def buffer_to_buffer(
    thread: JavaThread, this: JavaObject, number: int, source: int, count: int, target: int, room: int
) -> int:
    return _inflate(thread, this, number, in_memory(source, count), in_memory(target, room))


def _inflate(thread: JavaThread, inflater: JavaObject, number: int, source: range, target: range) -> int:
    stream = stream_at(thread, number)
    status, read, written = stream.run(thread.vm.region.base, source, target, "", _SYNC_FLUSH)
    if status == DATA_ERROR:
        inflater["inputConsumed"], inflater["outputConsumed"] = read, written
        raise JavaError("java/util/zip/DataFormatException", stream.message)
    return read | written << 31 | (status == STREAM_END) << 62 | -(status == NEED_DICTIONARY) << 63


NATIVES[__name__] |= COMMON_NATIVES
