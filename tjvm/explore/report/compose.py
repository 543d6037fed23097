"""Puts a report together: what went wrong, why, the schedule, and what to do."""

from collections.abc import Sequence

from tjvm.explore.model import Ending, Execution, Verdict
from tjvm.explore.report import deadlock, failure, livelock, races, timeline
from tjvm.explore.report.case import Case, Explanation
from tjvm.explore.report.clues import find_clues
from tjvm.explore.report.coverage import refusals
from tjvm.explore.report.document import Document, Paragraph, Quote, Section, Text, clipped, counted, say
from tjvm.explore.witness import Witness

_LINES_OF_OUTPUT = 8


def compose(witness: Witness, closing: Sequence[Text] = (), whole: bool = False) -> Document:
    """With `whole`, no line of the schedule is left out."""
    execution = witness.execution
    case = Case(execution, witness.sources)
    title, headline, sections, threads, key, advice = _explain(case)
    if execution.verdict in (Verdict.EXCEPTION, Verdict.DATA_RACE) or any(each.stale for each in case.events):
        if clues := find_clues(case):
            sections.append(Section("What led to it", [block for clue in clues for block in clue.blocks]))
            key += (event for clue in clues for event in clue.events)
        if execution.verdict == Verdict.EXCEPTION and execution.races and witness.options.races:
            sections.append(races.section(case))
            key += races.sides(case)
            advice = advice or ("" if clues else races.remedy(case))
        advice = clues[0].remedy if clues and (not advice or clues[0].certain) else advice
    table, preemptions = timeline.build(case, threads, key, whole)
    if table.lanes:
        sections.append(Section(f"The schedule{_how_rare(execution, preemptions)}", [table]))
    for stream, text in (("output", execution.output), ("error output", execution.errors)):
        if text.strip() and (stream == "output" or not execution.failure):
            sections.append(Section(f"The program's {stream}", [_tail(text)]))
    if advice:
        sections.append(Section("How to fix it", [Paragraph(say("{}", advice))]))
    if texts := [*refusals(execution.refusals), *closing]:
        sections.append(Section("", [*map(Paragraph, dict.fromkeys(texts))]))
    return Document(title, headline, sections, execution.verdict != Verdict.OK, list(table.lanes))


def _explain(case: Case) -> Explanation:
    execution = case.execution
    match execution.verdict:
        case Verdict.DEADLOCK | Verdict.CLINIT_DEADLOCK:
            return deadlock.explain(case)
        case Verdict.EXCEPTION if execution.failure:
            return failure.explain(case, execution.failure)
        case Verdict.DATA_RACE:
            return races.explain(case)
        case Verdict.LIVELOCK:
            return livelock.explain(case)
    endings = {
        Ending.FINISHED: "the program ran to its end.",
        Ending.EXITED: f"the program exited with status {execution.exit_status}.",
    }
    ending = endings.get(
        execution.ending, f"the program was cut off after {counted(execution.steps, 'step')}."
    )
    return Explanation("No failure", say("under this schedule, {}", ending), [], [], [], "")


def _how_rare(execution: Execution, preemptions: int) -> str:
    switches = max(0, len(execution.schedule.turns) - 1)
    if not switches:
        return ""
    forced = f"{preemptions or 'none'} while a thread could have gone on"
    return f" ({counted(switches, 'switch', 'switches')}; {forced})"


def _tail(text: str) -> Quote:
    lines = text.rstrip().split("\n")
    if (earlier := len(lines) - _LINES_OF_OUTPUT) > 1:
        lines[:earlier] = [f"… {earlier:,} earlier lines"]
    return Quote([clipped(line.removesuffix("\r").expandtabs(4), 300) for line in lines])
