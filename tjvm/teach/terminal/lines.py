"""The line mode, for scripts and screen readers: a command a line, and plain text in answer."""

import sys
from collections.abc import Iterable, Iterator

from rich.text import Text

from tjvm.teach.activity import Activity, Desk
from tjvm.teach.text import line

_REFUSED = 2


def run_lines(activity: Activity) -> int:
    """The status tells a script whether every command was carried out."""
    sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
    sys.stdout.reconfigure(errors="replace", line_buffering=True)  # type: ignore[union-attr]
    desk, status = Desk(activity, keyed=False), 0
    try:
        _introduce(activity)
        for typed in _commands():
            reply = desk.do(typed)
            show([*(reply.page.lines if reply.page else ()), *reply.lines])
            if reply.refused and not sys.stdin.isatty():
                status = _REFUSED
            if reply.leave:
                break
            if reply.then:
                _introduce(reply.then)
    finally:
        desk.activity.close()
    return status


def show(lines: Iterable[Text]) -> None:
    for each in lines:
        print(each.plain.rstrip())


def _introduce(activity: Activity) -> None:
    show([*activity.heading(), *activity.page().lines, *activity.greeting()])


def _commands() -> Iterator[str]:
    """A script's commands are echoed, so that its output reads like a conversation."""
    while True:
        if sys.stdin.isatty():
            print("> ", end="", flush=True)
        if not (read := sys.stdin.readline()):
            return
        typed = read.lstrip("\ufeff").strip()
        if typed and not typed.startswith("#"):
            if not sys.stdin.isatty():
                show([line("> ", typed)])
            yield typed
