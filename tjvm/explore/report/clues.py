"""Finds the known patterns that say why an execution failed: lost updates, stale checks and the like."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from tjvm.explore.model import HALF_INITIALIZED, Event, Kind
from tjvm.explore.report import advice, staleness
from tjvm.explore.report.case import Case
from tjvm.explore.report.document import Block, Paragraph, Text, name, say

_MOST_OF_A_KIND, _MOST_WEIGHED = 2, 20
_ACCESSES = (Kind.READ, Kind.WRITE, Kind.UPDATE)
_ATOMICS = "java.util.concurrent.atomic."
_NOT_DATA = ("java.io.PrintStream.", "java.lang.Thread.", "java.util.concurrent.locks.")


class Clue(NamedTuple):
    blocks: list[Block]
    events: list[Event]
    remedy: str
    certain: bool = True  # or only likely to be the cause


def find_clues(case: Case) -> list[Clue]:
    certain = [*itertools.islice(_half_initialized(case), _MOST_OF_A_KIND)]
    certain += itertools.islice(_stale_reads(case), 2 * _MOST_OF_A_KIND)
    likely = list(itertools.islice(() if certain else _interferences(case), _MOST_WEIGHED))
    return certain or sorted(likely, key=lambda clue: clue.remedy != advice.ABA)[:1]


def _half_initialized(case: Case) -> Iterator[Clue]:
    reads = {event.field: event for event in reversed(case.events) if event.detail == HALF_INITIALIZED}
    for read in reversed(reads.values()):
        owner = read.field.rpartition(".")[0]
        text = say(
            "{} read {} while {} was only half initialised, and got {}: it had yet to be assigned.",
            *(case.thread(read.thread), name(case.variable(read)), case.thing(owner), case.value(read.value)),
        )
        blocks: list[Block] = [Paragraph(text), case.stack_of(read)]
        began = _initializing(case, read)
        for event in began:
            why = say("{}, {}", case.where(event.frame), case.why_initialized(event))
            blocks.append(
                Paragraph(say("It began to initialise {}{}.", case.thing(event.subject), why), True)
            )
        remedy = advice.HALF_INITIALISED
        yield Clue(blocks, [*began, read], remedy)


def _initializing(case: Case, moment: Event) -> list[Event]:
    """The initialisations that an event's thread was in the middle of."""
    begun: dict[str, Event] = {}
    for event in itertools.takewhile(lambda each: each is not moment, case.events):
        if event.thread == moment.thread and event.kind == Kind.INITIALIZE:
            begun[event.subject] = event
        elif event.kind == Kind.INITIALIZED:
            begun.pop(event.subject, None)
    return list(begun.values())


def _stale_reads(case: Case) -> Iterator[Clue]:
    reads = {read.frame: read for read in reversed(case.events) if read.stale}
    return (Clue(*staleness.explain(case, read)) for read in reversed(reads.values()))


def _datum(case: Case, event: Event) -> str:
    """What the program would say that an access is to: its own variable, or the object that it called."""
    if event.kind not in (*_ACCESSES, Kind.LOCK) or not event.frame or event.call.startswith(_NOT_DATA):
        return ""
    if event.call:
        return case.short(event.receiver)
    return case.variable(event) if event.kind != Kind.LOCK else ""


def _changes(event: Event) -> bool:
    return event.kind == Kind.WRITE or (event.kind == Kind.UPDATE and event.value != event.previous)


def _is_one_variable(event: Event) -> bool:
    """If so, reading it again brings a thread up to date."""
    return not event.call or event.call.startswith(_ATOMICS)


def _interferences(case: Case) -> Iterator[Clue]:
    """A thread looked at something, another changed it, and the first went on by what it had seen.

    Those that end in a write come first. A lock that was let go of in between does not excuse it."""
    looked: dict[str, dict[str, Event]] = {}  # by datum and thread
    overtaken: dict[tuple[str, str], tuple[Event, list[Event]]] = {}
    unused: list[Clue] = []
    for event in case.events:
        if not (datum := _datum(case, event)):
            continue
        if (event.thread, datum) in overtaken and (_changes(event) or _is_one_variable(event)):
            look, changes = overtaken.pop((event.thread, datum))
            if _changes(event):
                yield _overtaken(case, datum, look, changes, event)
        if _changes(event):
            looked.get(datum, {}).pop(event.thread, None)
            for thread, look in looked.get(datum, {}).items():
                overtaken.setdefault((thread, datum), (look, []))[1].append(event)
        elif event.kind == Kind.READ and (event.thread, datum) not in overtaken:
            looked.setdefault(datum, {})[event.thread] = event
    for (thread, datum), (look, changes) in overtaken.items():
        later = (each for each in case.events if each.thread == thread and each.step > changes[0].step)
        act = next((each for each in later if _datum(case, each) and _changes(each)), None)
        if act and act.frame and look.frame and act.frame[:2] == look.frame[:2]:
            unused.append(_overtaken(case, datum, look, changes, act))
    yield from unused


def _overtaken(case: Case, datum: str, look: Event, changes: list[Event], act: Event) -> Clue:
    victim, change = case.thread(look.thread), changes[-1]
    remedy = advice.NOT_ATOMIC
    if (
        act.call.startswith(_ATOMICS)
        and act.kind == Kind.UPDATE
        and look.value == act.previous
        and len(changes) > 1
    ):
        summary = say(
            "{} changed and changed back, so {} could not tell (the ABA problem).", name(datum), victim
        )
        remedy = advice.ABA
    elif act.kind == Kind.WRITE and not act.call and _datum(case, act) == datum:
        summary = say("{} overwrote a change to {} that it never saw (a lost update).", victim, name(datum))
    else:
        summary = say(
            "{} acted on what it had seen of {}, which was no longer so (check-then-act).",
            victim,
            name(datum),
        )
    steps = [say("{}. {}", number, _did(case, each)) for number, each in enumerate((look, change, act), 1)]
    return Clue(
        [Paragraph(summary), *(Paragraph(step, True) for step in steps)], [look, change, act], remedy, False
    )


def _did(case: Case, event: Event) -> Text:
    if not _is_one_variable(event):
        action = say("called {}", name(case.called(event)))
    elif event.kind == Kind.READ:
        action = say("read {} and got {}", name(_datum(case, event)), case.value(event.value))
    else:
        action = say("set {} to {}", name(_datum(case, event)), case.value(event.value))
    return say("{} {}{}", case.thread(event.thread), action, case.where(event.frame))
