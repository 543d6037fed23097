"""The C library, for the calls that `os` lacks. It lacks more in conda's and uv's builds of Python."""

import ctypes
import os

libc = ctypes.CDLL(None, use_errno=True)

_MFD_CLOEXEC = 1
_SYS_PIDFD_OPEN = 434  # on every architecture but alpha


def memory_file(name: str) -> int:
    return checked(libc.memfd_create(name.encode(), _MFD_CLOEXEC))


def process_file(pid: int) -> int:
    """A descriptor that becomes readable when the process ends."""
    return checked(libc.syscall(*map(ctypes.c_long, (_SYS_PIDFD_OPEN, pid, 0))))


def checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
