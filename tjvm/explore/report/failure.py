"""Explains an uncaught exception, down to its first cause."""

from collections.abc import Iterator

from tjvm.explore.model import Event, Failure, Kind, Thrown
from tjvm.explore.report import advice
from tjvm.explore.report.case import Case, Explanation, own_frame
from tjvm.explore.report.document import Block, Paragraph, Quote, Section, Text, clipped, name, say

_ASSERTIONS = ("AssertionError", "AssertionFailedError", "ComparisonFailure")
_MOST_CAUSES = 6


def explain(case: Case, failure: Failure) -> Explanation:
    thrown, who = failure.chain[0], case.thread(failure.thread)
    frame = own_frame(thrown.stack)
    where = say(" in {}{}", name(case.method(frame)), case.where(frame)) if frame else ()
    message = say(": {}", clipped(thrown.message.partition("\n")[0], 200)) if thrown.message else say(".")
    if thrown.class_name.endswith(_ASSERTIONS):
        title, headline = "Failed assertion", say("a check by {}{} did not hold{}", who, where, message)
    else:
        title = "Uncaught exception"
        headline = say("{} threw {}{}{}", who, case.thing(thrown.class_name), where, message)
    blocks = list(_chain(case, failure))
    key = [event for event in case.events if event.kind == Kind.THROW]
    remedy = ""
    if failed := _failed_initialization(case, failure):
        blocks += _first_cause(case, failed, thrown.class_name.endswith("NoClassDefFoundError"))
        key.append(failed)
        remedy = advice.FAILED_INITIALISER
    elif woken := _woke_and_failed(case, failure):
        key.append(woken)
        remedy = advice.WAIT_IN_A_LOOP
    threads = [failure.thread, *(event.thread for event in key)]
    return Explanation(title, headline, [Section("The exception", blocks)], threads, key, remedy)


def _chain(case: Case, failure: Failure) -> Iterator[Block]:
    chain = failure.chain
    for number, thrown in enumerate(chain if len(chain) <= _MOST_CAUSES else chain[:2] + chain[-3:]):
        first, *more = (thrown.message or "").split("\n")
        yield Paragraph(say("{}{}", "Caused by " if number else "", _title(thrown, first)))
        if more:
            yield Quote([clipped(line, 300) for line in more[:20]])
        if thrown.stack:
            yield case.stack(thrown.stack)


def _title(thrown: Thrown, message: str) -> Text:
    return say("{}{}", name(thrown.class_name), f": {clipped(message, 2000)}" if message else "")


def _failed_initialization(case: Case, failure: Failure) -> Event | None:
    if not any(
        each.class_name.endswith(("NoClassDefFoundError", "InitializerError")) for each in failure.chain
    ):
        return None
    failed = [event for event in case.events if event.kind == Kind.INITIALIZED and event.detail]
    named = [each for each in failed if (failure.chain[0].message or "").endswith(each.subject)]
    return next(iter(named or failed), None)


def _first_cause(case: Case, failed: Event, earlier: bool) -> Iterator[Block]:
    klass, began = case.thing(failed.subject), case.initializations.get(failed.subject)
    why = say("{}, {}", case.where(began.frame), case.why_initialized(began)) if began else ()
    text = say(
        "{} began to initialise {}{}, and the initialiser threw {}.",
        case.thread(failed.thread),
        klass,
        why,
        case.thing(clipped(failed.detail, 200)),
    )
    after = " The class is not missing: after that failure, every use of it throws NoClassDefFoundError."
    yield Paragraph(say("The first cause: {}{}", text, after * earlier))


def _woke_and_failed(case: Case, failure: Failure) -> Event | None:
    """Its last wait, if it failed in that method without reading anything on the lines before the wait."""
    mine = [event for event in case.events if event.thread == failure.thread and event.frame]
    waits = [index for index, event in enumerate(mine) if event.kind == Kind.WAIT]
    failed_in = own_frame(failure.chain[0].stack)
    if not waits or not failed_in or not (waited := mine[waits[-1]].frame) or waited[:2] != failed_in[:2]:
        return None
    after = [event for event in mine[waits[-1] :] if event.frame and event.frame[:2] == waited[:2]]
    looped = any(each.kind == Kind.READ and each.frame and each.frame.line < waited.line for each in after)
    joins = mine[waits[-1]].call.endswith(".join")
    return None if looped or joins else mine[waits[-1]]
