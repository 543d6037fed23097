"""A few words for each event, as they stand under a source line in the schedule."""

import re
from collections.abc import Iterator, Sequence

from tjvm.explore.model import HALF_INITIALIZED, Event, Kind
from tjvm.explore.report.case import Case
from tjvm.explore.report.document import Text, alarm, clipped, faint, name, say

_ACCESSES = (Kind.READ, Kind.WRITE, Kind.UPDATE)
_COMPILERS_FIELD = re.compile(r"(^|\.)(\$assertionsDisabled|\$VALUES|\$SwitchMap\$.*|this\$\d+|val\$.*)$")
_SEEN_THROUGH_CALLS = (Kind.START, Kind.INITIALIZE, Kind.INITIALIZED, Kind.THROW, Kind.INTERRUPT, Kind.EXIT)
_SPEAK_FOR_THEIR_CALL = {
    Kind.START: "start",
    Kind.WAIT: "wait",
    Kind.NOTIFY: "notify",
    Kind.NOTIFY_ALL: "notifyAll",
    Kind.SLEEP: "sleep",
    Kind.INTERRUPT: "interrupt",
    Kind.EXIT: "exit",
}


def own_event(case: Case, event: Event) -> Text:
    """Of an event in the program's own code. Empty if it would only be noise."""
    subject, other = case.thing(event.subject), case.thread(event.other)
    match event.kind:
        case Kind.READ | Kind.WRITE | Kind.UPDATE:
            return access(case, event)
        case Kind.LOCK | Kind.UNLOCK:
            return say("{}s {}", event.kind.value, subject)
        case Kind.START | Kind.INTERRUPT:
            return say("{}s {}", event.kind.value, other)
        case Kind.WAIT:
            return say("waits on {}", subject)
        case Kind.NOTIFY | Kind.NOTIFY_ALL:
            woken = say(", waking {}", other) if event.other else ", but nobody is waiting"
            return say("notifies {}{}", subject, woken if event.kind == Kind.NOTIFY or event.other else "")
        case Kind.BLOCK:
            return _blocked(case, event)
        case Kind.WAKE:
            return say("times out") if event.detail == "timeout" else ()
        case Kind.INITIALIZE:
            return (
                ()
                if event.detail == "main class"
                else say("initialises {} {}", subject, faint(f"({event.detail})"))
            )
        case Kind.INITIALIZED if event.detail:
            return say("{} {}", alarm("fails to initialise"), subject)
        case Kind.INITIALIZED:
            began = case.initializations.get(event.subject)
            return () if began and began.detail == "main class" else say("has initialised {}", subject)
        case Kind.THROW:
            failure = case.execution.failure
            return alarm(f"throws {case.short(failure.chain[0].class_name) if failure else 'an exception'}")
    return (
        say(words)
        if (words := {Kind.SLEEP: "sleeps", Kind.EXIT: "exits", Kind.END: "ends"}.get(event.kind))
        else ()
    )


def _blocked(case: Case, event: Event) -> Text:
    doing = "is initialising" if event.subject in case.initializations else "holds"
    if not event.other:
        return say("{} on {}", alarm("blocks"), case.thing(event.subject))
    return say("{}: {} {} {}", alarm("blocks"), case.thread(event.other), doing, case.thing(event.subject))


def access(case: Case, event: Event) -> Text:
    variable, value = case.variable(event), case.value(event.value)
    if _COMPILERS_FIELD.search(event.field):
        return ()
    if value == variable:  # the object is named after this field
        return say("sets {}", name(variable)) if event.kind != Kind.READ else ()
    if event.kind == Kind.UPDATE:
        return say("updates {} from {} to {}", name(variable), case.value(event.previous), value)
    flaw = "half initialised" if event.detail == HALF_INITIALIZED else "stale" * bool(event.stale)
    return say("{}s {} = {}{}", event.kind.value, name(variable), value, alarm(f" ({flaw})") if flaw else "")


def library_call(case: Case, events: Sequence[Event], key: set[Event], resumed: bool) -> Iterator[Text]:
    """Of the events within one call to the library, which are folded away unless they matter."""
    first = events[0]
    method = first.call.rpartition(".")[2]
    if any(_SPEAK_FOR_THEIR_CALL.get(event.kind) == method for event in events):
        yield from (own_event(case, event) for event in events if event.kind in _SPEAK_FOR_THEIR_CALL)
        return
    if not first.call.startswith("java.io.PrintStream.") or key.intersection(events):
        yield say(
            "{} {}{}", "goes on in" if resumed else "calls", name(case.called(first)), _outcome(case, events)
        )
    racing = {side for race in case.execution.races for side in (race.earlier, race.later)}
    for event in events:
        if event.kind in _SEEN_THROUGH_CALLS or (event in key and event in racing):
            yield own_event(case, event)
    last = events[-1]
    if last.kind == Kind.BLOCK:
        yield _blocked(case, last)
    elif last.kind in (Kind.PARK, Kind.WAIT):
        yield say("waits")
    if any(event.kind == Kind.WAKE and event.detail == "timeout" for event in events):
        yield say("times out")


def _outcome(case: Case, events: Sequence[Event]) -> str:
    """An atomic variable's own access says what the call did."""
    accesses = [event for event in events if event.kind in _ACCESSES and event.order not in ("", "plain")]
    if not events[0].call.startswith("java.util.concurrent.atomic.") or not accesses:
        return ""
    last, value = accesses[-1], clipped(case.value(accesses[-1].value), 40)
    if last.kind == Kind.UPDATE:
        return (
            f": {case.value(last.previous)} → {value}" if last.previous != last.value else f": stays {value}"
        )
    return f" = {value}{' (stale)' * bool(last.stale)}" if last.kind == Kind.READ else f": now {value}"
