"""What natives that call the operating system share: declaring them, their arguments, and blocking."""

import errno
import functools
import stat
import sys
from collections.abc import Awaitable, Callable
from inspect import iscoroutinefunction
from select import POLLOUT
from typing import TYPE_CHECKING, Any, Protocol

from tjvm.classes.errors import JavaError
from tjvm.natives.host.host import host_of
from tjvm.natives.host.waiting import RETRY_MILLISECONDS, Parked
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.natives.host.resources import OpenFile
    from tjvm.threads.thread import JavaThread

Recovery = Callable[["JavaThread", OSError], Awaitable[Any]]

IO_EXCEPTION = "java/io/IOException"


class Declarer(Protocol):
    def __call__[Function: Callable[..., Any]](self, *names: str) -> Callable[[Function], Function]: ...


def natives_that(recover: Recovery) -> Declarer:
    """Like `native`, for functions that raise OSError: `recover` turns that into a result or a JavaError."""

    def declare[Function: Callable[..., Any]](*names: str) -> Callable[[Function], Function]:
        def register(function: Function) -> Function:
            waits = iscoroutinefunction(function)

            @functools.wraps(function)
            async def call(thread: JavaThread, *arguments: Any) -> Any:
                try:
                    return await function(thread, *arguments) if waits else function(thread, *arguments)
                except Parked:
                    return None
                except OSError as error:
                    return await recover(thread, error)
                finally:
                    host_of(thread).waiters.after_call(thread)

            native(*names)(call)
            return function

        return register

    return declare


def throw(class_name: str) -> Recovery:
    async def recover(thread: JavaThread, error: OSError) -> None:
        raise JavaError(class_name, error.strerror)

    return recover


def answer(result: object) -> Recovery:
    async def recover(thread: JavaThread, error: OSError) -> object:
        return result

    return recover


async def answer_errno(thread: JavaThread, error: OSError) -> int | None:
    return error.errno


io_native = natives_that(throw(IO_EXCEPTION))


def constants(module: str, **values: object) -> None:
    """Declare static natives of `module` that take nothing and always give the same answer."""
    for name, value in values.items():
        native(name)(_constant(module, value))


def _constant(module: str, value: object) -> Callable[[JavaThread], object]:
    def constant(thread: JavaThread) -> object:
        return value

    constant.__module__ = module
    return constant


def memory(thread: JavaThread, address: int, size: int) -> memoryview:
    return thread.vm.region.bytes[address : address + size]


def c_string(thread: JavaThread, address: int) -> bytes:
    mapping = thread.vm.region.mapping
    return mapping[address : mapping.find(b"\0", address)]


def encoded(text: str) -> bytes:
    return text.encode(sys.getfilesystemencoding(), "replace")


def decoded(name: bytes) -> str:
    return name.decode(sys.getfilesystemencoding(), "replace")


async def when_ready[Result](
    thread: JavaThread, number: int, events: int, attempt: Callable[[OpenFile], Result]
) -> Result:
    """Try the operation, and only if it would block give up the turn until it may not."""
    host = host_of(thread)
    while True:
        file = host.file(number)
        try:
            return attempt(file)
        except BlockingIOError:
            if not file.blocking:
                raise
        await host.waiters.wait(thread, (file,), events)


async def open_file(thread: JavaThread, path: bytes, flags: int, mode: int = 0o666) -> int:
    """Opening a named pipe for writing waits for its reader."""
    host = host_of(thread)
    while True:
        try:
            return host.open(path, flags, mode)
        except OSError as error:
            if error.errno != errno.ENXIO or not stat.S_ISFIFO(host.files.status(path).mode):
                raise
        await host.waiters.wait(thread, (), 0, RETRY_MILLISECONDS)


async def write_fully(thread: JavaThread, number: int, data: memoryview) -> None:
    def write_some(file: OpenFile) -> int:
        return file.write(data)

    while data:
        data = data[await when_ready(thread, number, POLLOUT, write_some) :]
