"""The line that shows how a search is going, and the Ctrl-C that ends it early."""

import os
import signal
import sys
import threading
from types import FrameType
from typing import TYPE_CHECKING, Self

from tjvm.cli.messages import complain

if TYPE_CHECKING:
    from tjvm.explore.search import Search

_QUIET_SECONDS = 0.3  # a search that ends sooner needs no progress line
_ERASE = "\r\x1b[K"


class Progress:
    def __init__(self) -> None:
        self._live = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._shown = self._interrupted = self._searching = False
        self._writing = threading.Lock()

    def __enter__(self) -> Self:
        self._handler = signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, *exception: object) -> None:
        signal.signal(signal.SIGINT, self._handler)
        self._draw("")

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        """The first ends the search in good order. Before it has begun, or the second time, just leave."""
        if self._interrupted or not self._searching:
            (self._handler if callable(self._handler) else signal.default_int_handler)(number, frame)
        self._interrupted = True

    def __call__(self, search: Search) -> None:
        self._searching = True
        if self._interrupted:
            search.stop()
        coverage = search.coverage
        if self._live and coverage.seconds > _QUIET_SECONDS:
            parts = [f"{coverage.schedules:,} schedules", f"{coverage.schedules / coverage.seconds:,.0f}/s"]
            parts += [f"{search.crew.size} processes"] * (search.crew.size > 1)
            if search.plan.seconds is not None:
                parts.append(f"{search.seconds_left:.0f} s left")
            doing = "Found a data race; looking for worse" if search.race else "Searching"
            self._draw(f"{doing}: {', '.join(parts)}. Ctrl-C stops.")

    def warn(self, message: str) -> None:
        self._draw("")
        complain(message)

    def _draw(self, line: str) -> None:
        with self._writing:
            if line or self._shown:
                columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
                print(_ERASE + line[: columns - 1], end="", file=sys.stderr, flush=True)
            self._shown = bool(line)
