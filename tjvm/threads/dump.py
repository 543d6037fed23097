"""Thread dumps, and the report of a run that can go no further."""

from itertools import islice
from typing import TYPE_CHECKING

from tjvm.threads.waits import cycles, describe, runs_application_code, wait_of

if TYPE_CHECKING:
    from tjvm.threads.runtime import Runtime
    from tjvm.threads.thread import JavaThread

_FRAMES_SHOWN, _THREADS_SHOWN = 32, 20


def printable(text: str) -> str:
    """A program chooses its threads' names, and they must not steer the terminal."""
    return "".join(each if each.isprintable() or each == "\n" else ascii(each)[1:-1] for each in text)


def _account(thread: JavaThread) -> str:
    lines = [f"{thread}{' (daemon)' * thread.daemon} {wait_of(thread).text}"]
    visible = (frame for frame in thread.frames() if not frame.is_hidden)
    lines += (f"    at {frame}" for frame in islice(visible, _FRAMES_SHOWN))
    if rest := sum(1 for _ in visible):
        lines.append(f"    ... {rest} more")
    lines += (f"    holds the monitor of {describe(monitor)}" for monitor in thread.held_monitors())
    return "\n".join(lines)


def _cycles(threads: list[JavaThread]) -> tuple[list[str], list[JavaThread]]:
    found = list(cycles({thread: wait_of(thread).owner for thread in threads}))
    texts = [
        "\n".join(["Wait cycle:", *(f"    {each} {wait_of(each).text}" for each in cycle)]) for cycle in found
    ]
    return texts, [thread for cycle in found for thread in cycle]


def thread_dump(vm: Runtime) -> str:
    threads = list(vm.threads)
    return printable("\n\n".join(["Full thread dump tjvm:", *map(_account, threads), *_cycles(threads)[0]]))


def deadlock_report(vm: Runtime) -> str:
    threads = [thread for thread in vm.threads if not thread.service or runs_application_code(thread)]
    texts, culprits = _cycles(threads)
    ordered = list(dict.fromkeys([*culprits, *threads]))
    accounts = [_account(thread) for thread in ordered[:_THREADS_SHOWN]]
    if len(ordered) > _THREADS_SHOWN:
        accounts.append(f"... and {len(ordered) - _THREADS_SHOWN} more blocked threads")
    return printable("\n\n".join(["tjvm: deadlock: no thread can ever proceed.", *texts, *accounts]))
