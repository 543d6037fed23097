"""sun.nio.ch.EPoll, behind selectors, asynchronous channels and virtual threads' sockets."""

import select
import struct
from select import POLLIN
from typing import TYPE_CHECKING

from tjvm.natives.host import channels
from tjvm.natives.host.calls import answer_errno, constants, io_native, natives_that
from tjvm.natives.host.channels import channel_native
from tjvm.natives.host.host import host_of
from tjvm.natives.host.resources import SystemFile

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_ADD, _REMOVE, _MODIFY = 1, 2, 3
_EVENT = struct.Struct("Ii")  # what happened, and to which of the program's descriptors

constants(__name__, eventSize=_EVENT.size, eventsOffset=0, dataOffset=4)


class EventPoll(SystemFile):
    def __init__(self) -> None:
        self.poller = select.epoll()
        self.numbers: dict[int, int] = {}  # the program's, by the process's
        super().__init__(self.poller.fileno())

    def close(self) -> None:
        self.descriptor = -1
        self.poller.close()


@io_native("create")
def create(thread: JavaThread) -> int:
    return host_of(thread).add(EventPoll())


@natives_that(answer_errno)("ctl")
def control(thread: JavaThread, poll: int, operation: int, number: int, events: int) -> int:
    host = host_of(thread)
    epoll, descriptor = host.get(poll, EventPoll), host.file(number).fileno()
    if operation == _REMOVE:
        epoll.poller.unregister(descriptor)
    else:
        (epoll.poller.register if operation == _ADD else epoll.poller.modify)(descriptor, events)
        epoll.numbers[descriptor] = number
    return 0


@channel_native("wait")
async def wait(thread: JavaThread, poll: int, address: int, room: int, milliseconds: int) -> int:
    """An event may be gone by the time this thread has its turn: that counts as an interruption."""
    epoll = host_of(thread).get(poll, EventPoll)
    events = epoll.poller.poll(0, room)
    if not events and milliseconds:
        timed_out = await host_of(thread).waiters.wait(thread, (epoll,), POLLIN, milliseconds)
        events = host_of(thread).get(poll, EventPoll).poller.poll(0, room)
        if not events and not timed_out:
            return channels.INTERRUPTED
    thread.vm.region.write(address, b"".join(_EVENT.pack(what, epoll.numbers[who]) for who, what in events))
    return len(events)
