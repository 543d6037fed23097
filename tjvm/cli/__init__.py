"""The `tjvm` command. Each subcommand is the attribute `command` of the module named after it."""

import gc
import os
import sys

from tjvm.cli.interrupts import ending_on_ctrl_c
lazy from tjvm.cli.group import tjvm

SUPPORTED_MACHINES = ("x86_64", "aarch64")


def main() -> None:
    if problem := unsupported_platform():
        print(f"tjvm: {problem}", file=sys.stderr)
        sys.exit(2)
    _occupy_standard_streams()
    # Starting up makes many objects and little garbage, so the default pace only wastes time.
    gc.set_threshold(250_000)
    try:
        with ending_on_ctrl_c():
            tjvm(prog_name="tjvm")
    finally:
        gc.freeze()  # spares the interpreter a last walk over everything


def unsupported_platform() -> str | None:
    if sys.platform != "linux":
        return f"runs on Linux only, and this is {sys.platform}; use WSL 2 or a Linux container"
    machine = os.uname().machine
    if machine not in SUPPORTED_MACHINES or sys.maxsize < 1 << 32:
        return f"needs a 64-bit Python on {' or '.join(SUPPORTED_MACHINES)}, and this is {machine}"
    return None


def _occupy_standard_streams() -> None:
    """If one was closed, the next file opened would get its number, and with it the program's output."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
        setattr(sys, ("stdin", "stdout", "stderr")[descriptor], os.fdopen(descriptor, "rww"[descriptor]))
    os.close(descriptor)
