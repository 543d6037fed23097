"""java.util.zip.Deflater."""

from typing import TYPE_CHECKING

from tjvm.natives.host.host import host_of
from tjvm.natives.host.zstream import (
    BUFFER_ERROR,
    COMMON_NATIVES,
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


@native("init")
def begin(thread: JavaThread, level: int, strategy: int, raw: bool) -> int:
    return host_of(thread).add(ZStream.deflater(level, strategy, raw))


@native("deflateBytesBytes")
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
    flush: int,
    change: int,
) -> int:
    return _deflate(thread, number, in_array(source, start, count), in_array(target, at, room), flush, change)


@native("deflateBytesBuffer")
def array_to_buffer(
    thread: JavaThread,
    this: JavaObject,
    number: int,
    source: JavaObject,
    start: int,
    count: int,
    target: int,
    room: int,
    flush: int,
    change: int,
) -> int:
    return _deflate(thread, number, in_array(source, start, count), in_memory(target, room), flush, change)


@native("deflateBufferBytes")
def buffer_to_array(
    thread: JavaThread,
    this: JavaObject,
    number: int,
    source: int,
    count: int,
    target: JavaObject,
    at: int,
    room: int,
    flush: int,
    change: int,
) -> int:
    return _deflate(thread, number, in_memory(source, count), in_array(target, at, room), flush, change)


@native("deflateBufferBuffer")
def buffer_to_buffer(
    thread: JavaThread,
    this: JavaObject,
    number: int,
    source: int,
    count: int,
    target: int,
    room: int,
    flush: int,
    change: int,
) -> int:
    return _deflate(thread, number, in_memory(source, count), in_memory(target, room), flush, change)


def _deflate(thread: JavaThread, number: int, source: range, target: range, flush: int, change: int) -> int:
    """`change` packs a new level and strategy. The result's top bit asks for it to be sent again."""
    stream, base = stream_at(thread, number), thread.vm.region.base
    if change:
        status, read, written = stream.run(base, source, target, "Params", change >> 3, change >> 1 & 3)
    else:
        status, read, written = stream.run(base, source, target, "", flush)
    unchanged = bool(change) and status == BUFFER_ERROR
    return read | written << 31 | (status == STREAM_END) << 62 | -unchanged << 63


NATIVES[__name__] |= COMMON_NATIVES
