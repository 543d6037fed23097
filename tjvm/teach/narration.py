"""What the stepper says after a command."""

import itertools
import re
from collections.abc import Sequence

from rich.text import Text

from tjvm.explore.model import Ending, Event, Execution, Verdict
from tjvm.explore.moves import Stop
from tjvm.explore.report.case import location
from tjvm.explore.report.document import clipped, counted
from tjvm.teach.panes.history import deeds
from tjvm.teach.panes.threads import doing
from tjvm.teach.scene import Scene
from tjvm.teach.text import ALARM, FAINT, GOOD, faint, joined, line

_WAITING = re.compile(r"waits$|blocks\b")  # `stopping` says it better
_STOPS = {
    Stop.BREAKPOINT: " has come to a breakpoint.",
    Stop.SPINNING: " is spinning: it loops until another thread changes something.",
}


def story(scene: Scene, events: Sequence[Event], most: int) -> list[Text]:
    """A sentence for each thread's turn, of the last few deeds."""
    told = [deed for deed in deeds(scene, events) if not _WAITING.match(deed[1].plain)]
    return [
        line(("… " * (not number and len(told) > most), FAINT), scene.thread(thread), " ", words, ".")
        for number, (thread, turn) in enumerate(itertools.groupby(told[-most:], lambda deed: deed[0].thread))
        for words in [joined(", ", (text for _, text in turn))]
    ]


def differences(scene: Scene, outcomes: Sequence[Sequence[Text]]) -> list[Text]:
    """Of each list of the selected thread's deeds, the first in which the lists differ."""
    alongside = list(itertools.zip_longest(*outcomes, fillvalue=line("goes on")))
    telling = (each for each in alongside if len({deed.plain for deed in each}) > 1)
    chosen = next(telling, alongside[-1] if alongside else [line("goes on")] * len(outcomes))
    return [line(scene.thread(scene.selected.id), " ", deed) for deed in chosen]


def stopping(scene: Scene, stop: Stop | None) -> list[Text]:
    """Why the selected thread went no further, if that is worth saying."""
    actor = scene.selected
    if stop in _STOPS:
        return [line(scene.thread(actor.id), _STOPS[stop])]
    return [state(scene)] if scene.states[actor.id].wait else []


def state(scene: Scene) -> Text:
    return line(scene.thread(scene.selected.id), " ", doing(scene, scene.selected), ".")


def whereabouts(scene: Scene) -> Text:
    actor = scene.selected
    if not (place := scene.place(actor)):
        return state(scene)
    if place.line < 0 or not place.file:
        return line(scene.thread(actor.id), f" is in {scene.case.method(place)}.")
    code = scene.code_at(place)
    return line(scene.thread(actor.id), " is at ", (location(place), FAINT), f": {code}" if code else ".")


def outcome(scene: Scene, result: Execution) -> Text:
    """In one line. The report says the rest."""
    if result.failure:
        thrown = result.failure.chain[0]
        message = f": {clipped(thrown.message, 120)}" if thrown.message else ""
        name = scene.case.short(thrown.class_name)
        return line(scene.thread(result.failure.thread), " throws ", (name, ALARM), message)
    match result.verdict:
        case Verdict.DEADLOCK | Verdict.CLINIT_DEADLOCK:
            return line(("Deadlock: ", ALARM), "the waiting threads will wait for ever.")
        case Verdict.LIVELOCK:
            return line(
                ("Livelock: ", ALARM), "the threads have come round to where they were, and can for ever."
            )
        case Verdict.DATA_RACE:
            fields = ", ".join(dict.fromkeys(scene.case.short(race.field) for race in result.races))
            return line("The program has ended, but there was a ", ("data race", ALARM), f" on {fields}.")
    if result.ending == Ending.FINISHED:
        return line(("The program has ended", GOOD), ", and nothing failed.")
    if result.ending == Ending.EXITED:
        return line(f"The program has exited with status {result.exit_status}.")
    if result.ending == Ending.ABANDONED:
        return line("The move was given up before it had ended. Go back, or restart.")
    return faint(f"The program was cut off after {counted(result.steps, 'step')}.")
