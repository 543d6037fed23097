"""zlib's streams. Python's own module hides what the library needs: counts, late dictionaries, checksums."""

import ctypes
from collections.abc import Callable
from ctypes import byref, c_char_p, c_int, c_uint, c_ulong, c_void_p
from typing import TYPE_CHECKING, Any, Self

from tjvm.classes.errors import JavaError
from tjvm.heap.layout import ArrayHeader
from tjvm.natives.host.host import host_of
from tjvm.natives.host.resources import Resource

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

OK, STREAM_END, NEED_DICTIONARY, DATA_ERROR, MEMORY_ERROR, BUFFER_ERROR = 0, 1, 2, -3, -4, -5
_DEFLATED, _WINDOW_BITS, _MEMORY_LEVEL = 8, 15, 8

_zlib = ctypes.CDLL("libz.so.1")
_zlib.zlibVersion.restype = c_char_p


class _State(ctypes.Structure):
    _fields_ = (
        *(("next_in", c_void_p), ("avail_in", c_uint), ("total_in", c_ulong)),
        *(("next_out", c_void_p), ("avail_out", c_uint), ("total_out", c_ulong)),
        *(("msg", c_char_p), ("internals", c_void_p * 4), ("data_type", c_int)),
        *(("adler", c_ulong), ("reserved", c_ulong)),
    )


class ZStream(Resource):
    def __init__(self, direction: str) -> None:
        self._direction = direction  # "inflate" or "deflate", which begins the names of zlib's functions
        self._state = _State()
        self._end = _zlib[f"{direction}End"]

    def __del__(self) -> None:
        self._end(byref(self._state))

    @classmethod
    def inflater(cls, raw: bool) -> Self:
        return cls("inflate")._begin(-_WINDOW_BITS if raw else _WINDOW_BITS)

    @classmethod
    def deflater(cls, level: int, strategy: int, raw: bool) -> Self:
        window = -_WINDOW_BITS if raw else _WINDOW_BITS
        return cls("deflate")._begin(level, _DEFLATED, window, _MEMORY_LEVEL, strategy)

    def _begin(self, *settings: int) -> Self:
        self.require("Init2_", *settings, _zlib.zlibVersion(), ctypes.sizeof(_State))
        return self

    def copy(self) -> Self:
        twin = type(self)(self._direction)
        twin.require("Copy", byref(self._state))
        return twin

    def call(self, operation: str, *arguments: object) -> int:
        status: int = getattr(_zlib, self._direction + operation)(byref(self._state), *arguments)
        if status == MEMORY_ERROR:
            raise JavaError("java/lang/OutOfMemoryError")
        return status

    def require(self, operation: str, *arguments: object) -> None:
        if self.call(operation, *arguments) != OK:
            raise JavaError("java/lang/IllegalArgumentException", self.message)

    @property
    def message(self) -> str | None:
        return self._state.msg.decode() if self._state.msg else None

    @property
    def checksum(self) -> int:
        return c_int(self._state.adler).value

    def run(
        self, base: int, source: range, target: range, operation: str, *arguments: int
    ) -> tuple[int, int, int]:
        """The ranges are offsets from `base`. Gives zlib's status and the counts read and written."""
        state = self._state
        state.next_in, state.avail_in = base + source.start, len(source)
        state.next_out, state.avail_out = base + target.start, len(target)
        status = self.call(operation, *arguments)
        return status, len(source) - state.avail_in, len(target) - state.avail_out


def stream_at(thread: JavaThread, number: int) -> ZStream:
    return host_of(thread).get(number, ZStream)


def in_array(array: JavaObject, start: int, count: int) -> range:
    array.data(start, count)  # checks the bounds
    return in_memory(array.address + ArrayHeader.SIZE + start, count)


def in_memory(address: int, count: int) -> range:
    return range(address, address + count)


def _set_dictionary(thread: JavaThread, number: int, array: JavaObject, start: int, count: int) -> None:
    stream_at(thread, number).require("SetDictionary", bytes(array.data(start, count)), count)


def _set_dictionary_from_buffer(thread: JavaThread, number: int, address: int, count: int) -> None:
    stream_at(thread, number).require("SetDictionary", thread.vm.region.read(address, count), count)


def _checksum(thread: JavaThread, number: int) -> int:
    return stream_at(thread, number).checksum


def _reset(thread: JavaThread, number: int) -> None:
    stream_at(thread, number).require("Reset")


def _end(thread: JavaThread, number: int) -> None:
    host_of(thread).close(number)


# Deflater and Inflater both declare these.
COMMON_NATIVES: dict[str, Callable[..., Any]] = {
    "setDictionary": _set_dictionary,
    "setDictionaryBuffer": _set_dictionary_from_buffer,
    "getAdler": _checksum,
    "reset": _reset,
    "end": _end,
}
