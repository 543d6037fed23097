"""Explains a livelock: the steps that repeat for ever."""

from tjvm.explore.report import advice
from tjvm.explore.report.case import Case, Explanation
from tjvm.explore.report.document import Block, Paragraph, Section, Stack, counted, listed, name, say


def explain(case: Case) -> Explanation:
    execution = case.execution
    start = execution.cycle_start or 0
    cycle = [event for event in case.events if event.step > start]
    threads = list(dict.fromkeys(event.thread for event in cycle)) or [each.id for each in case.unfinished()]
    blocks: list[Block] = []
    methods: dict[str, None] = {}
    for thread in threads:
        frames = dict.fromkeys(event.frame for event in cycle if event.thread == thread and event.frame)
        state = case.threads.get(thread)
        stack = (
            Stack([*map(case.place, sorted(frames)[:10])])
            if frames
            else case.stack(state.stack if state else ())
        )
        methods |= dict.fromkeys(place.method for place in stack.places if place.frame)
        blocks += [Paragraph(say("{} goes round these lines:", case.thread(thread))), stack]
    length = counted(execution.steps - start, "step")
    blocks.append(
        Paragraph(say("Every {}, all is as it was, though each thread that could run has run.", length))
    )
    inside = say(" in {}", listed(map(name, methods), 3)) if methods else ()
    who = listed(map(case.thread, threads))
    if stale := next((event for event in cycle if event.stale), None):
        template = "{} may spin for ever{}: nothing makes it see that {} has changed."
        headline = say(template, case.thread(stale.thread), inside, name(case.variable(stale)))
        remedy = advice.STALE_READ
    elif len(threads) == 1:
        headline = say("{} spins for ever{}, waiting for something that no thread will do.", who, inside)
        remedy = advice.SPINNING
    else:
        headline = say("{} keep running{}, but can repeat the same steps for ever.", who, inside)
        remedy = advice.SYMMETRY
    return Explanation("Livelock", headline, [Section("What repeats", blocks)], threads, [], remedy)
