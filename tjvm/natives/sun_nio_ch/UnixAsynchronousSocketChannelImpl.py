"""sun.nio.ch.UnixAsynchronousSocketChannelImpl."""

from typing import TYPE_CHECKING

from tjvm.natives.host.sockets import raise_pending_error, socket_at, socket_native

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread


@socket_native("checkConnect")
def check_connection(thread: JavaThread, number: int) -> None:
    raise_pending_error(socket_at(thread, number))
