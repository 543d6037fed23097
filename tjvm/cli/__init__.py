"""The `tjvm` command. Each subcommand is the attribute `command` of the module named after it."""

import gc
import os
import signal
import sys

lazy from tjvm.cli.group import tjvm

SUPPORTED_MACHINES = ("x86_64", "aarch64")


def main() -> None:
    if problem := unsupported_platform():
        print(f"tjvm: {problem}", file=sys.stderr)
        sys.exit(2)
    _occupy_standard_streams()
    # Starting up makes many objects and little garbage, so the default pace only wastes time.
    gc.set_threshold(250_000)
    interrupts = []

    def interrupt(number: int, _frame: object) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        tjvm(prog_name="tjvm")
    except BaseException as error:  # in the middle of an import, Ctrl-C can turn into any error
        if interrupts and not isinstance(error, SystemExit):
            sys.exit(128 + signal.SIGINT)
        raise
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
