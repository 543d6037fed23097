"""What a complete search assumed, and what kept it from being complete."""

from collections.abc import Collection
from enum import StrEnum

from tjvm.explore.options import Options


class Caveat(StrEnum):
    STOPPED = "stopped"
    BOUND = "bound"
    CUT = "cut"
    COLLECTION = "collection"
    CROWD = "crowd"
    THREAD_STATE = "thread state"
    RACING_COPY = "racing copy"
    HISTORY = "history"
    OUTSIDE = "outside"
    TIMEOUT = "timeout"
    CLOCK = "clock"
    WAITING = "waiting"
    RELAXED = "relaxed"


GAPS = {
    Caveat.CUT: "a schedule was too long to follow",
    Caveat.COLLECTION: "the garbage collector ran, which makes the race detector forget",
    Caveat.CROWD: "it starts more threads than the race detector can tell apart",
    Caveat.THREAD_STATE: "it asks for a thread's state, which changes between scheduling points",
    Caveat.RACING_COPY: "a copy of many array elements races, and a copy is one step here",
    Caveat.HISTORY: "a read had more old values to see than are offered",
    Caveat.OUTSIDE: "it uses a socket, a pipe or another process",
}
"""With any of these, schedules may have been missed."""

_ASSUMPTIONS = {
    Caveat.WAITING: "no thread wakes spuriously",
    Caveat.TIMEOUT: "a timeout or a long sleep ends only when no thread can run",
    Caveat.CLOCK: "the times that it read do not matter",
}


def gaps(caveats: Collection[Caveat]) -> list[str]:
    return [f"The program cannot be proved, because {why}." for gap, why in GAPS.items() if gap in caveats]


def assumptions(caveats: Collection[Caveat], options: Options) -> str:
    assumed = ["the input, random numbers and hashes are the ones used here"]
    assumed += [text for caveat, text in _ASSUMPTIONS.items() if caveat in caveats]
    assumed.append(
        "the class library is right, and is shared only as it allows (its collections are checked)"
    )
    if options.memory == "weak":
        assumed.append("no read sees a write that comes later in the schedule")
    elif Caveat.RELAXED in caveats:
        assumed.append("each read sees the latest write, which here it need not (try --memory weak)")
    return f"That assumes that {'; that '.join(assumed[:-1])}; and that {assumed[-1]}."
