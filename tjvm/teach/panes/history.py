"""What the threads have done so far, and what they have printed."""

import itertools
from collections.abc import Iterator, Sequence

from rich.text import Text

from tjvm.explore.model import Event
from tjvm.explore.report import notes
from tjvm.explore.report.case import location
from tjvm.teach.scene import Scene
from tjvm.teach.text import FAINT, Pane, faint, line, table

_EVENTS_SHOWN = 80
_LINES_OF_OUTPUT = 200
_LONGEST_LINE = 500


def deeds(scene: Scene, events: Sequence[Event]) -> Iterator[tuple[Event, Text]]:
    """In words that complete "the thread ...". What goes on inside one library call is folded together."""
    for (_, _, call, _), group in itertools.groupby(
        events, lambda e: (e.thread, e.frame, e.call, e.receiver)
    ):
        stretch = list(group)
        if call:
            told = [
                (stretch[0], each) for each in notes.library_call(scene.case, stretch, set(), resumed=False)
            ]
        else:
            told = [(event, notes.own_event(scene.case, event)) for event in stretch]
        yield from ((event, scene.text(spans)) for event, spans in told if spans)


def history(scene: Scene) -> Pane:
    rows = [
        [scene.thread(event.thread), line((location(event.frame) if event.frame else "", FAINT)), text]
        for event, text in deeds(scene, scene.events[-_EVENTS_SHOWN:])
    ]
    return Pane("History", table(rows) or [faint("Nothing has happened yet.")], max(len(rows) - 1, 0), False)


def output(scene: Scene) -> Pane:
    if not (output := scene.live.output):
        return Pane("Output", [faint("The program has printed nothing.")])
    printed = (
        output[-_LINES_OF_OUTPUT * _LONGEST_LINE :]
        .removesuffix("\n")
        .rsplit("\n", _LINES_OF_OUTPUT)[-_LINES_OF_OUTPUT:]
    )
    lines = [line(each[:_LONGEST_LINE].removesuffix("\r").expandtabs()) for each in printed]
    return Pane("Output", lines, len(lines) - 1)
