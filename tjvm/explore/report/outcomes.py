"""Lists a program's distinct outcomes."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tjvm.explore.model import Execution
from tjvm.explore.options import Options
from tjvm.explore.report.coverage import limits, remarks, seconds
from tjvm.explore.report.document import (
    Block,
    Document,
    Paragraph,
    Quote,
    Section,
    alarm,
    clipped,
    counted,
    name,
    say,
)
from tjvm.explore.search import Coverage

_MOST_OUTCOMES, _MOST_LINES = 40, 12


class Row(NamedTuple):
    execution: Execution
    schedules: int
    path: Path | None


def document(
    rows: Sequence[Row],
    coverage: Coverage,
    options: Options,
    worst: Execution | None,
    path: Path | None,
    whole: bool,
) -> Document:
    """`worst` is the failure or race that gives the verdict, and `path` is where its witness is."""
    effort = counted(coverage.schedules, "schedule"), seconds(coverage.seconds)
    if coverage.exhaustive:
        headline = say("every schedule was checked, by running {} in {}.", *effort)
    else:
        headline = say("seen in {} and {}; there may be more.", *effort)
    texts = [*limits(coverage, options.max_steps, options.races), *remarks(coverage)]
    if worst and not worst.failed:
        texts.insert(0, say("{} on {}.", alarm("There is a data race"), name(worst.races[0].field)))
    if path:
        texts.append(say("See the bug: {}", name(f"tjvm replay {shlex.quote(str(path))}")))
    shown = rows if whole else rows[:_MOST_OUTCOMES]
    if rest := len(rows) - len(shown):
        texts.insert(0, say("{} lists the other {}.", name("--full"), f"{rest:,}"))
    sections = [*_sections(shown, whole), *[Section("", [*map(Paragraph, texts)])] * bool(texts)]
    return Document(counted(len(rows), "outcome"), headline, sections, alarming=bool(worst))


def _sections(rows: Sequence[Row], whole: bool) -> Iterator[Section]:
    for number, (execution, count, path) in enumerate(rows, 1):
        blocks: list[Block] = [_output(execution.output, whole)]
        if ending := _ending(execution):
            blocks.append(Paragraph(alarm(f"It ends in {ending}")))
        if path:
            blocks.append(Paragraph(say("Witness: {}", name(str(path)))))
        yield Section(f"Outcome {number} ({counted(count, 'schedule')})", blocks)


def _ending(execution: Execution) -> str:
    """Empty for the usual one."""
    if execution.failure:
        thrown = execution.failure.chain[0]
        return thrown.class_name + (f": {clipped(thrown.message, 200)}" if thrown.message else "")
    if execution.failed:
        return execution.verdict.value
    return f"exit status {execution.exit_status}" if execution.exit_status else ""


def _output(text: str, whole: bool) -> Block:
    if not text:
        return Paragraph(say("No output."))
    lines = text.removesuffix("\n").split("\n")
    if not whole and (hidden := len(lines) - _MOST_LINES) > 1:
        lines[_MOST_LINES // 2 : -_MOST_LINES // 2] = [f"… {hidden:,} more lines"]
    return Quote([line if whole else clipped(line.expandtabs(4), 300) for line in lines])
