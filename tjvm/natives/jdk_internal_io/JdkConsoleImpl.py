"""jdk.internal.io.JdkConsoleImpl."""

import termios
from typing import TYPE_CHECKING

from tjvm.natives.host.calls import io_native
from tjvm.natives.host.host import host_of

if TYPE_CHECKING:
    from tjvm.threads.thread import JavaThread

_LOCAL_MODES = 3


@io_native("echo")
def set_echo(thread: JavaThread, on: bool) -> bool:
    """Gives the setting that it replaces."""
    terminal = host_of(thread).file(0).fileno()
    try:
        settings = termios.tcgetattr(terminal)
        modes = settings[_LOCAL_MODES]
        settings[_LOCAL_MODES] = modes | termios.ECHO if on else modes & ~termios.ECHO
        termios.tcsetattr(terminal, termios.TCSANOW, settings)
    except termios.error as error:
        raise OSError(*error.args) from None
    return bool(modes & termios.ECHO)
