"""java.lang.ProcessImpl."""

import contextlib
import os
from typing import TYPE_CHECKING

from tjvm.classes.errors import JavaError
from tjvm.natives.host.calls import IO_EXCEPTION, constants, decoded
from tjvm.natives.host.children import Child
from tjvm.natives.host.host import SUBPROCESSES, host_of
from tjvm.natives.host.resources import SystemFile
from tjvm.natives.host.status import Refusal
from tjvm.natives.registry import native

if TYPE_CHECKING:
    from tjvm.classes.objects import JavaObject
    from tjvm.threads.thread import JavaThread

constants(__name__, init=None)


def _strings(block: bytes, count: int) -> list[bytes]:
    return block.split(b"\0")[:count]


@native("forkAndExec")
def start(
    thread: JavaThread,
    this: JavaObject,
    mechanism: int,
    helper: JavaObject | None,
    program: bytes,
    arguments: bytes,
    argument_count: int,
    variables: bytes | None,
    variable_count: int,
    directory: bytes | None,
    numbers: JavaObject,
    merge_errors: bool,
) -> int:
    """`numbers` has the child's streams, with -1 to ask for a pipe. It comes back with our ends of those."""
    host = host_of(thread)
    words = _strings(program, 1) + _strings(arguments, argument_count)
    if variables is None:
        environment = {os.fsencode(name): os.fsencode(value) for name, value in host.environment.items()}
    else:
        environment = dict(each.partition(b"=")[::2] for each in _strings(variables, variable_count))
    try:
        host.permit(SUBPROCESSES, f"run {decoded(words[0])}")
        with contextlib.ExitStack() as theirs, contextlib.ExitStack() as ours:
            ends, files = [-1] * 3, []
            for index, number in enumerate(numbers.elements()):
                if number != -1:
                    files.append(host.file(number))
                    continue
                reader, writer = map(SystemFile, os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC))
                ends[index] = host.add(reader if index else writer)
                ours.callback(host.close, ends[index])
                files.append(theirs.enter_context(contextlib.closing(writer if index else reader)))
            files[2] = files[1 if merge_errors else 2]
            child = Child(host, words, environment, directory and directory[:-1], files)
            ours.pop_all()
    except Refusal as refusal:
        raise JavaError(IO_EXCEPTION, refusal.strerror) from None
    except OSError as error:
        raise JavaError(IO_EXCEPTION, f"Exec failed, error: {error.errno} ({error.strerror}) ") from None
    for index, number in enumerate(ends):
        numbers[index] = number
    host.children[child.process.pid] = child
    return child.process.pid
