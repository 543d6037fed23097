"""Explains a stale read: which write it saw, which it missed, and what would have ordered the two."""

from tjvm.explore.model import Event, Kind
from tjvm.explore.report import advice
from tjvm.explore.report.case import Case
from tjvm.explore.report.document import Block, Paragraph, Text, name, say

_WRITING = (Kind.WRITE, Kind.UPDATE)
_RELEASING, _ACQUIRING = ("release", "volatile"), ("acquire", "volatile")


def explain(case: Case, read: Event) -> tuple[list[Block], list[Event], str]:
    """The paragraphs, the events that they rest on, and the remedy."""
    assert read.stale
    seen, missed = (_write_at(case, read, step) for step in read.stale)
    origin = say("which {} wrote{}", case.thread(seen.thread), case.where(seen.frame)) if seen else ()
    text = say(
        "{} read {} and got the stale value {}, {}.",
        *(case.thread(read.thread), _variable(case, read), case.value(read.value)),
        origin or "which it had from the start",
    )
    blocks: list[Block] = [Paragraph(text), case.stack_of(read)]
    if not missed:
        return blocks, [read], advice.STALE_READ
    template = "It missed the newer value {}, which {} had written:"
    blocks += [Paragraph(say(template, case.value(missed.value), case.thread(missed.thread)))]
    ordering, links, remedy = _missing_order(case, missed, read)
    return [*blocks, case.stack_of(missed), Paragraph(ordering)], [missed, *links, read], remedy


def _variable(case: Case, access: Event) -> Text:
    if access.call.startswith("java.util.concurrent.atomic."):
        return name(case.short(access.receiver) + access.field * access.field.startswith("["))
    return name(case.variable(access))


def _same_variable(one: Event, other: Event) -> bool:
    return bool(one.field) and (one.subject, one.field) == (other.subject, other.field)


def _write_at(case: Case, read: Event, step: int) -> Event | None:
    """A step of 0 stands for what the variable held before any access to it could be stale."""
    writes = [
        e for e in case.events if e.kind in _WRITING and e.step <= read.step and _same_variable(e, read)
    ]
    if step:
        return next((write for write in writes if write.step == step), None)
    earlier = [write for write in writes if read.stale and write.step <= read.stale.missed]
    return next((write for write in reversed(earlier) if write.value == read.value), None)


def _missing_order(case: Case, missed: Event, read: Event) -> tuple[Text, list[Event], str]:
    writer, reader = case.thread(missed.thread), case.thread(read.thread)
    if link := _message(case, missed, read):
        sent, received = link
        faults = [say("the write was {} where it takes a release", sent.order)] * (
            sent.order not in _RELEASING
        )
        faults += [say("the read was {} where it takes an acquire", received.order)] * (
            received.order not in _ACQUIRING
        )
        text = say(
            "{} had seen {}'s later write of {}, but that orders nothing: {}.",
            *(reader, writer, _variable(case, sent), say(", and ".join(["{}"] * len(faults)), *faults)),
        )
        return text, [sent, received], advice.UNORDERED_MESSAGE
    if own := _buffered(case, missed, read):
        template = (
            "Each of the two wrote one variable and then read the other's: {} wrote {}. Only volatile "
            "accesses, or a full fence between them, keep a read after an earlier write; this read was {}."
        )
        return say(template, reader, _variable(case, own), read.order), [own], advice.BUFFERED_STORE
    template = "Nothing orders that {} write before this {} read: no lock, volatile variable, start or join."
    return say(template, missed.order, read.order), [], advice.STALE_READ


def _between(case: Case, first: Event, last: Event) -> tuple[Event, ...]:
    return case.events[case.events.index(first) + 1 : case.events.index(last)]


def _message(case: Case, missed: Event, read: Event) -> tuple[Event, Event] | None:
    """A later write by the same thread that the reader did see, by accesses too weak to order anything."""
    latest: dict[tuple[str, str], Event] = {}
    for event in _between(case, missed, read):
        sent = latest.get((event.subject, event.field))
        if event.kind in _WRITING and event.thread == missed.thread:
            latest[event.subject, event.field] = event
        elif sent and event.thread == read.thread and event.kind == Kind.READ and event.value == sent.value:
            is_ordered = sent.order in _RELEASING and event.order in _ACQUIRING
            if not (is_ordered or event.stale or _same_variable(event, read)):
                return sent, event
    return None


def _buffered(case: Case, missed: Event, read: Event) -> Event | None:
    """An earlier write by the reader, of a variable that the other thread read after its own write."""
    later = case.events[case.events.index(missed) + 1 :]
    looks = {(e.subject, e.field) for e in later if e.thread == missed.thread and e.kind == Kind.READ}
    looks.discard((read.subject, read.field))
    own = (e for e in reversed(case.events) if e.thread == read.thread and e.step <= read.step)
    return next((e for e in own if e.kind in _WRITING and (e.subject, e.field) in looks), None)
