"""Says where a replay stopped doing what its witness did."""

import itertools
from collections.abc import Iterator

from tjvm.explore.model import Event, Execution
from tjvm.explore.report import notes
from tjvm.explore.report.case import Case
from tjvm.explore.report.document import Block, Paragraph, Section, Text, counted, name, say
from tjvm.explore.witness import Witness


def first_difference(then: Execution, now: Execution) -> int | None:
    """The index of the first event that differs. Lines and steps may shift without making a difference."""
    pairs = itertools.zip_longest(map(_gist, then.events), map(_gist, now.events))
    return next((index for index, (old, new) in enumerate(pairs) if old != new), None)


def _gist(event: Event) -> tuple[str, ...]:
    return event.thread, event.kind, event.call, event.subject, event.field, event.value, event.other


def section(then: Witness, now: Witness, index: int) -> Section:
    same = f"After {counted(index, 'event')} that went as recorded" if index else "From the start"
    blocks: list[Block] = [Paragraph(say("{}, this run diverged from the witness.", same))]
    for witness, opening in ((then, "In the witness"), (now, "Now")):
        blocks += _what_came_next(Case(witness.execution, witness.sources), index, opening)
    return Section("Where it diverged", blocks)


def _what_came_next(case: Case, index: int, opening: str) -> Iterator[Block]:
    if index >= len(case.events):
        yield Paragraph(say("{}, the run is over.", opening))
        return
    event = case.events[index]
    yield Paragraph(say("{}, {} {}.", opening, case.thread(event.thread), _does(case, event)))
    yield case.stack_of(event)


def _does(case: Case, event: Event) -> Text:
    if event.call:
        return say("is in {}", name(case.called(event)))
    return notes.own_event(case, event) or (
        say("uses {}", name(case.variable(event))) if event.field else say("runs")
    )
